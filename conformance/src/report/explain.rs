//! A scenario step by step: the answer, the rules applied, the three sets and each key.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use nio_selector_model::{Answer, Call, Profile, Rule, Verdict};

use super::changes::Changes;
use super::columns::columns;
use crate::judge::Judge;
use crate::scenario::{Line, Names, Scenario, Show, Step};
use crate::subject::follow;

/// Traces `scenario` through the model. An open choice goes the way that the scenario expects.
pub fn explain(scenario: &Scenario, profile: Profile) -> impl Display {
    fmt::from_fn(move |f| {
        let mut trace = Trace {
            names: &scenario.names,
            judge: Judge::new(profile.into()),
            rules: HashSet::new(),
            changes: Changes::default(),
        };
        let binding = scenario.profile == profile;
        for Line { step, expected } in &scenario.lines {
            if let Err(illegal) = trace.judge.permits(step) {
                let culprit =
                    illegal.culprit().map(|object| format!("`{}` ", trace.names.of(object)));
                writeln!(
                    f,
                    "{}\n    ends here: {}{illegal}",
                    step.show(trace.names),
                    culprit.unwrap_or_default()
                )?;
                break;
            }
            trace.step(f, step, if binding { expected } else { &[] })?;
        }
        writeln!(f, "\nRules applied, under profile {profile}:")?;
        Rule::all().filter(|rule| trace.rules.contains(rule)).try_for_each(|rule| {
            let options =
                textwrap::Options::new(100).initial_indent("  ").subsequent_indent("      ");
            writeln!(f, "{}", textwrap::fill(&format!("{rule}: {}", rule.sentence()), options))
        })
    })
}

struct Trace<'a> {
    names: &'a Names,
    judge: Judge,
    rules: HashSet<Rule>,
    changes: Changes,
}

impl Trace<'_> {
    fn step(&mut self, f: &mut Formatter, step: &Step, expected: &[Answer]) -> fmt::Result {
        let names = self.names;
        match step {
            Step::Call(call) => self.call(f, *call, expected)?,
            Step::Race(race) => {
                let answer = follow(&mut self.judge.state().clone(), step);
                let _ = self.judge.hear(step, &answer);
                writeln!(f, "{}\n    one way that it can go:", step.show(names))?;
                if let Answer::History(history) = &answer {
                    writeln!(f, "{}", textwrap::indent(&columns(race, history, names), "    "))?;
                }
            }
        }
        self.changes.write(f, step, self.judge.state(), names)
    }

    fn call(&mut self, f: &mut Formatter, call: Call, expected: &[Answer]) -> fmt::Result {
        let names = self.names;
        let (Verdict { answer, rule }, allowed) = self.judge.steer(call, expected);
        writeln!(f, "{} => {}", call.show(names), answer.show(names))?;
        if allowed.len() > 1 {
            writeln!(f, "    open choice: {}", allowed.show(names))?;
        }
        if !expected.is_empty() && !expected.contains(&answer) {
            let expected = expected.show(names);
            writeln!(f, "    the file expects {expected}, which the model does not allow")?;
        }
        let rules = [rule].into_iter().chain(self.judge.state().applied().iter().copied());
        self.rules.extend(rules.clone());
        writeln!(f, "    by {}", rules.unique().format(", "))
    }
}
