//! Scenarios on one line, with commas between their steps.

use nio_conformance::judge::Judge;
use nio_conformance::scenario::{Line, Names, Scenario, Step};
use nio_selector_model::{Answer, Call, State};

/// A selector `s` with a key `k` that waits for input on `c`.
pub(crate) const READER: &str = "selector s, channel c tcp, register k c s READ";
/// A selector `s` with a key `k` that is ready, since `c` is writable.
pub(crate) const WRITER: &str = "selector s, channel c tcp, register k c s WRITE";
/// A second key `j` that is ready, of a channel `d`.
pub(crate) const SECOND: &str = "channel d tcp, register j d s WRITE";

pub(crate) fn parse(script: &str) -> Scenario {
    script.replace(", ", "\n").parse().unwrap_or_else(|error| panic!("{script}: {error}"))
}

pub(crate) fn call_of(line: &Line) -> Call {
    line.step.calls().next().unwrap()
}

/// A judge who has heard each line's expectation, or else its habitual answer.
pub(crate) fn hear(scenario: &Scenario, lines: &[Line]) -> (Judge, Vec<(Call, Answer)>) {
    let mut judge = Judge::new(scenario.profile.into());
    let mut take = |line: &Line| {
        assert_eq!(judge.permits(&line.step), Ok(()), "\n{scenario}");
        let habit = || judge.state().clone().follow(call_of(line)).answer;
        let answer = line.expected.first().cloned().unwrap_or_else(habit);
        judge.hear(&line.step, &answer).unwrap_or_else(|why| panic!("{why:?} in\n{scenario}"));
        (call_of(line), answer)
    };
    let history = lines.iter().map(&mut take).collect();
    (judge, history)
}

pub(crate) fn state_after(script: &str) -> State {
    let scenario = parse(script);
    hear(&scenario, &scenario.lines).0.state().clone()
}

/// A script that has run up to its last line, which is the one in question.
pub(crate) struct Case {
    pub(crate) judge: Judge,
    pub(crate) history: Vec<(Call, Answer)>,
    pub(crate) step: Step,
    pub(crate) expected: Vec<Answer>,
    pub(crate) names: Names,
}

impl Case {
    pub(crate) fn of(script: &str) -> Self {
        let mut scenario = parse(script);
        let Line { step, expected } = scenario.lines.pop().unwrap();
        let (judge, history) = hear(&scenario, &scenario.lines);
        Self { judge, history, step, expected, names: scenario.names }
    }

    pub(crate) fn call(&self) -> Call {
        self.step.calls().next().unwrap()
    }
}
