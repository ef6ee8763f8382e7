//! A scenario step by step: the answer, the rules applied, the three sets and each key.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use nio_selector_model::{Activity, Answer, Key, Object, Profile, Rule, Selector};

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
            shown: BTreeMap::new(),
            rules: Vec::new(),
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
        let applied: HashSet<_> = trace.rules.into_iter().collect();
        Rule::all().filter(|rule| applied.contains(rule)).try_for_each(|rule| {
            let options =
                textwrap::Options::new(100).initial_indent("  ").subsequent_indent("      ");
            writeln!(f, "{}", textwrap::fill(&format!("{rule}: {}", rule.sentence()), options))
        })
    })
}

struct Trace<'a> {
    names: &'a Names,
    judge: Judge,
    /// What was last said of each selector and key. Only changes are shown.
    shown: BTreeMap<Object, Snapshot>,
    rules: Vec<Rule>,
}

#[derive(PartialEq)]
enum Snapshot {
    Selector(String),
    Key(Key),
}

impl Trace<'_> {
    fn step(&mut self, f: &mut Formatter, step: &Step, expected: &[Answer]) -> fmt::Result {
        let names = self.names;
        let allowed = match step {
            Step::Call(call) => self.judge.allowed(*call, expected.first()),
            Step::Race(_) => vec![follow(&mut self.judge.state().clone(), step)],
        };
        let answer =
            allowed.iter().find(|answer| expected.contains(answer)).unwrap_or(&allowed[0]).clone();
        let heard = self.judge.hear(step, &answer);
        match (step, &answer) {
            (Step::Race(race), Answer::History(history)) => {
                writeln!(f, "{}\n    one way that it can go:", step.show(names))?;
                writeln!(f, "{}", textwrap::indent(&columns(race, history, names), "    "))?;
            }
            _ => {
                writeln!(f, "{} => {}", step.show(names), answer.show(names))?;
                if allowed.len() > 1 {
                    writeln!(f, "    open choice: {}", allowed.show(names))?;
                }
                if !expected.is_empty() && !expected.contains(&answer) {
                    writeln!(
                        f,
                        "    the file expects {}, which the model does not allow",
                        expected.show(names)
                    )?;
                }
                let rules = heard
                    .into_iter()
                    .chain(self.judge.state().applied().iter().copied())
                    .unique()
                    .collect_vec();
                writeln!(f, "    by {}", rules.iter().format(", "))?;
                self.rules.extend(rules);
            }
        }
        let state = self.judge.state();
        let selectors = state.selectors().map(|(s, selector)| {
            (s.into(), Snapshot::Selector(describe_selector(selector, names)))
        });
        let keys = state.keys().map(|(k, key)| (k.into(), Snapshot::Key(key.clone())));
        for (object, snapshot) in selectors.chain(keys) {
            if self.shown.get(&object) != Some(&snapshot) {
                match &snapshot {
                    Snapshot::Selector(text) => writeln!(f, "    {}: {text}", names.of(object))?,
                    Snapshot::Key(key) => {
                        writeln!(f, "    {}: {}", names.of(object), describe_key(key, names))?
                    }
                }
                self.shown.insert(object, snapshot);
            }
        }
        Ok(())
    }
}

fn describe_selector(selector: &Selector, names: &Names) -> String {
    let sets = [
        ("keys", &selector.keys),
        ("selected", &selector.selected),
        ("cancelled", &selector.cancelled),
    ]
    .map(|(label, keys)| format!("{label} {}", Answer::keys(keys.iter().copied()).show(names)));
    let activity = selector.activity();
    let flags = [
        (!selector.open, "closed"),
        (selector.wakeup, "wakeup pending"),
        (selector.interrupted, "thread interrupted"),
        (activity == Activity::Blocked, "selection blocked"),
        (activity == Activity::Ended, "selection ended"),
        (activity == Activity::InCallback, "inside a callback"),
    ];
    sets.iter()
        .map(String::as_str)
        .chain(flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag))
        .join(", ")
}

fn describe_key(key: &Key, names: &Names) -> String {
    let mut parts = vec![
        format!("interest {}", key.interest.show(names)),
        format!("ready {}", key.ready.show(names)),
    ];
    parts.extend(key.attachment.map(|attachment| format!("attachment {}", attachment.0)));
    parts.extend((!key.valid).then(|| "invalid".to_owned()));
    parts.join(", ")
}
