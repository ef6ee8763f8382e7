//! What `check` and `race` print.

use indicatif::HumanCount;
use itertools::Itertools;
use nio_selector_model::Rule;

use super::output::{row, say};
use crate::campaign::{Finding, Standing, Summary};
use crate::report::results::{FindingResult, Mark, Results, Verdict};
use crate::report::{Excerpt, render_finding, render_summary};
use crate::subject::Breakdown;

/// The whole finding, if it fails the run.
pub(super) fn finding(finding: &Finding, standing: Standing, excerpt: &Excerpt, replay: &str) {
    if standing == Standing::New {
        say(render_finding(finding, excerpt, Some(replay)) + "\n\n");
    }
}

pub(super) fn summary(summary: &Summary, with_coverage: bool) {
    if with_coverage {
        let coverage = summary.total().coverage;
        let count = |rule| HumanCount(coverage.count(rule)).to_string();
        Rule::all().for_each(|rule| say(format!("{:>13}  {rule}\n", count(rule))));
    }
    say(render_summary(summary));
    if summary.breakdown == Some(Breakdown::Interrupted) {
        say(row("stopped", "by a signal, before its end"));
    }
}

/// A line for each finding that does not fail the run.
pub(super) fn excused(findings: &[FindingResult]) {
    for finding in findings.iter().filter(|finding| finding.standing != Standing::New) {
        let signature = [&finding.rule].into_iter().chain(&finding.quirks).join("+");
        say(row(Mark::from(finding.standing), format!("{signature}: {}", finding.contrast)));
    }
}

/// The last line, unless there is no verdict.
pub(super) fn verdict(results: &Results) {
    let count = |standing| results.findings.iter().filter(|it| it.standing == standing).count();
    let list = |counts: [(usize, &str); 2]| {
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        counts.map(|(n, noun)| format!("{n} {noun}{}", if n == 1 { "" } else { "s" })).join(" and ")
    };
    let wrong = [(count(Standing::New), "violation"), (results.stale.len(), "stale known failure")];
    let excused = [
        (count(Standing::Known), "known failure"),
        (count(Standing::Filtered), "filtered finding"),
    ];
    match (results.verdict, list(excused)) {
        (Verdict::NoVerdict, _) => {}
        (Verdict::Violation, _) if !results.stale.is_empty() => {
            say(row("result", list(wrong) + "; --update-known mends the file"));
        }
        (Verdict::Violation, _) => say(row("result", list(wrong))),
        (Verdict::Conforms, none) if none.is_empty() => say(row("result", "conforms")),
        (Verdict::Conforms, some) => say(row("result", format!("conforms, but for {some}"))),
    }
}
