//! Taking one scenario through one subject.

use nio_selector_model::{Answer, Call, Failure, Profile, Rule};

use super::{Coverage, Judge, Objection, Precedents, Stall, stall};
use crate::scenario::{Line, Scenario, Step};

use crate::subject::{Breakdown, Subject};

/// How a scenario is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// As a test file: its expectations must hold if they are for the subject's profile, and it
    /// ends at a step that an open choice has made illegal.
    AsWritten,
    /// As raw material: the model alone judges, and steps that are illegal or slow are passed over.
    Loosely,
    /// For its answers: it goes on to the end even after a wrong one.
    Recording,
}

/// A step that was taken, and the subject's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    /// The step.
    pub step: Step,
    /// The answer.
    pub answer: Answer,
}

/// What came of a scenario.
#[derive(Clone, Debug)]
pub struct Played {
    /// The steps that were taken.
    pub exchanges: Vec<Exchange>,
    /// How it ended.
    pub ending: Ending,
    /// The rules that its right answers applied.
    pub coverage: Coverage,
}

/// How a scenario ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every answer was right.
    Passed,
    /// The subject lacks the last step that was tried.
    Skipped,
    /// At the last step that was taken, the possible states became too many to follow.
    Unjudged,
    /// An answer was wrong.
    Violated(Violation),
}

/// A wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The index of its exchange. One past the last stands for the `reset` after the scenario.
    pub at: usize,
    /// What the subject answered.
    pub seen: Answer,
    /// The rule, and what it allows.
    pub objection: Objection,
    /// Whether the model allows the answer, and only the file's expectation does not.
    pub only_unexpected: bool,
}

impl Violation {
    /// Whether it is the answer to the `reset` that came after `exchanges`.
    pub(crate) fn is_at_reset(&self, exchanges: &[Exchange]) -> bool {
        self.at == exchanges.len()
    }
}

impl Played {
    /// The wrong answer, if there was one.
    pub fn violation(&self) -> Option<&Violation> {
        match &self.ending {
            Ending::Violated(violation) => Some(violation),
            _ => None,
        }
    }
}

/// Plays `scenario` on a subject of the given profile, and resets the subject.
///
/// This waits for as long as the subject does. A [`Runner`](crate::campaign::Runner) adds a watchdog.
pub fn play(
    subject: &mut dyn Subject,
    profile: Profile,
    scenario: &Scenario,
    mode: Mode,
) -> Result<Played, Breakdown> {
    play_with(&mut Precedents::default(), subject, profile, scenario, mode)
}

/// As [`play`], remembering the rulings on races.
pub(crate) fn play_with(
    precedents: &mut Precedents,
    subject: &mut dyn Subject,
    profile: Profile,
    scenario: &Scenario,
    mode: Mode,
) -> Result<Played, Breakdown> {
    let exchanges = Vec::with_capacity(scenario.lines.len());
    let played = Played { exchanges, ending: Ending::Passed, coverage: Coverage::default() };
    let binding = mode == Mode::AsWritten && scenario.profile == profile;
    let mut table = Table { subject, precedents, judge: Judge::new(profile.into()), played };
    table.subject.prepare(&scenario.names, profile);

    for Line { step, expected } in &scenario.lines {
        let expected = if binding { &expected[..] } else { &[] };
        match &table.played.ending {
            Ending::Passed if table.may_take(step, expected, mode) => table.take(step, expected)?,
            Ending::Passed if mode == Mode::Loosely => {}
            Ending::Violated(_) if mode == Mode::Recording && !table.is_stuck() => {
                drop(table.ask(step)?)
            }
            _ => break,
        }
        if table.judge.overwhelmed && table.played.ending == Ending::Passed {
            table.played.ending = Ending::Unjudged;
        }
    }
    table.finish()
}

struct Table<'a> {
    subject: &'a mut dyn Subject,
    precedents: &'a mut Precedents,
    judge: Judge,
    played: Played,
}

impl Table<'_> {
    fn may_take(&self, step: &Step, expected: &[Answer], mode: Mode) -> bool {
        let bearable = |call| match stall(self.judge.state(), call) {
            None => true,
            Some(Stall::ForSeconds) => mode != Mode::Loosely,
            Some(Stall::ForEver) => !expected.is_empty() || mode == Mode::Recording,
        };
        self.judge.permits(step).is_ok() && step.calls().all(bearable)
    }

    fn ask(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        let answer = self.subject.step(step)?;
        self.played.exchanges.push(Exchange { step: step.clone(), answer: answer.clone() });
        Ok(answer)
    }

    fn take(&mut self, step: &Step, expected: &[Answer]) -> Result<(), Breakdown> {
        let at = self.played.exchanges.len();
        let seen = self.ask(step)?;
        if is_unsupported(&seen) {
            self.played.ending = Ending::Skipped;
            return Ok(());
        }
        let (objection, only_unexpected) = match self.precedents.hear(&mut self.judge, step, &seen)
        {
            Ok(_) if expected.is_empty() || expected.contains(&seen) => {
                self.played.coverage.record(self.judge.state().applied());
                return Ok(());
            }
            Ok(rule) => (Objection { rule, allowed: expected.to_vec(), call: None }, true),
            Err(objection) => match step {
                Step::Call(call) => (self.cross_examine(*call, &seen, objection)?, false),
                Step::Race(_) => (objection, false),
            },
        };
        self.played.ending = Ending::Violated(Violation { at, seen, objection, only_unexpected });
        Ok(())
    }

    /// Traces a wrong answer to the rule at its root, by questions that change nothing.
    fn cross_examine(
        &mut self,
        call: Call,
        seen: &Answer,
        objection: Objection,
    ) -> Result<Objection, Breakdown> {
        let state = self.judge.state();
        for (question, right) in state.cross_examination(call, seen) {
            match self.subject.step(&Step::Call(question))? {
                Answer::Failed(_) => break,
                answer if answer == right.answer => {}
                answer => {
                    return Ok(Objection {
                        rule: state.blame(question, &right, &answer),
                        ..objection
                    });
                }
            }
        }
        Ok(objection)
    }

    fn is_stuck(&self) -> bool {
        self.played.exchanges.last().is_some_and(|last| last.answer == Failure::Hang.into())
    }

    fn finish(mut self) -> Result<Played, Breakdown> {
        let seen = self.subject.reset()?;
        if self.played.ending == Ending::Passed && !self.is_stuck() {
            if seen == Answer::Ok {
                self.played.coverage.record(&[Rule::of_reset()]);
            } else {
                let objection =
                    Objection { rule: Rule::of_reset(), allowed: vec![Answer::Ok], call: None };
                let at = self.played.exchanges.len();
                self.played.ending =
                    Ending::Violated(Violation { at, seen, objection, only_unexpected: false });
            }
        }
        Ok(self.played)
    }
}

fn is_unsupported(answer: &Answer) -> bool {
    match answer {
        Answer::History(history) => {
            history.0.iter().flatten().any(|span| is_unsupported(&span.answer))
        }
        _ => *answer == Failure::Unsupported.into(),
    }
}
