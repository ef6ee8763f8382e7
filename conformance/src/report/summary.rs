//! The closing lines of a campaign.

use std::fmt::Write;

use indicatif::HumanCount;
use itertools::Itertools;
use nio_selector_model::{Rule, State};

use crate::campaign::Summary;
use crate::scenario::{Step, example_of};
use crate::source::Genre;
use crate::subject::{Abilities, Feature, follow};

/// What was run, how fast, which rules it reached, and what the subject lacks.
pub fn render_summary(summary: &Summary) -> String {
    let total = summary.total();
    let seconds = summary.elapsed.as_secs_f64();
    let mut text = String::new();
    let mut row = |label: &str, value: String| {
        let indent = format!("{label:<11}");
        let options =
            textwrap::Options::new(100).initial_indent(&indent).subsequent_indent("           ");
        let _ = writeln!(
            text,
            "{}",
            textwrap::fill(&value, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        );
    };
    row(
        "subject",
        format!("{}, profile {}, seed {}", summary.subject, summary.profile, summary.seed),
    );
    row(
        "scenarios",
        format!(
            "{} ({} built-in, {} random): {} passed, {} failed, {} skipped",
            HumanCount(total.scenarios()),
            HumanCount(summary.built_in.scenarios()),
            HumanCount(summary.random.scenarios()),
            HumanCount(total.passed),
            HumanCount(total.failed),
            HumanCount(total.skipped),
        ),
    );
    let rate = HumanCount((total.steps as f64 / seconds) as u64);
    row("steps", format!("{} in {seconds:.1} s, {rate} steps a second", HumanCount(total.steps)));
    if summary.genre == Genre::Race {
        row(
            "histories",
            format!(
                "{}, of which {} had overlapping calls",
                HumanCount(total.histories),
                HumanCount(total.overlapping)
            ),
        );
    } else {
        let (missed, beyond): (Vec<_>, Vec<_>) = summary
            .unreached()
            .into_iter()
            .partition(|&rule| is_within_reach(rule, &summary.abilities));
        let reachable = Rule::all().count() - beyond.len();
        row("rules", format!("{} of {reachable} reached", reachable - missed.len()));
        if !missed.is_empty() {
            row("", format!("not reached: {}", missed.iter().format(", ")));
        }
        if !beyond.is_empty() {
            row(
                "",
                format!(
                    "skipped, as they need a step that the subject lacks: {}",
                    beyond.iter().format(", ")
                ),
            );
        }
    }
    let lacks = summary.abilities.lacks();
    if !lacks.is_empty() {
        row("lacks", lacks.join(", "));
    }
    text
}

/// Whether the subject has all that the rule's example uses.
pub(super) fn is_within_reach(rule: Rule, abilities: &Abilities) -> bool {
    example_of(rule).is_none_or(|example| {
        let mut state = State::new(example.scenario.profile.into());
        example.scenario.steps().map(|step| abilities.adapt(step)).all(|step: Step| {
            let supported = step.calls().all(|call| abilities.has(Feature::of(call, &state)));
            follow(&mut state, &step);
            supported
        })
    })
}
