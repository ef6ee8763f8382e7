//! Our selector and the model, held against the scenario files and against each other.

mod corpus;
mod exploration;
mod jdk;
mod random;
mod regressions;
mod specification;

use std::path::Path;
use std::time::Duration;

use nio_conformance::campaign::{Finding, Origin, Runner, Stop, Summary};
use nio_conformance::judge::{Ending, Mode, vet};
use nio_conformance::report::{Excerpt, render_finding, render_summary};
use nio_conformance::scenario::ScenarioFile;
use nio_conformance::subject::Launcher;

/// So long that only a real hang meets it, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);
const RACE_RUNS: usize = 200;

/// Runs a file as `nio-conform run` does, and panics at a wrong answer.
fn run_file(path: &Path, subject: &Launcher) -> Ending {
    let file = ScenarioFile::read(path).and_then(|file| vet(&file).map(|()| file));
    let file = file.unwrap_or_else(|error| panic!("{error}"));
    let runs = if file.scenario.has_race() { RACE_RUNS } else { 1 };
    let mut runner = Runner::new(subject, PATIENCE, Stop::default());
    let played = runner.play_until_failure(&file.scenario, Mode::AsWritten, runs).unwrap();
    let (ending, profile) = (played.ending.clone(), subject.profile_for(file.scenario.profile));
    if let Some(finding) = Finding::of(played, profile, Origin::File(path.to_owned())) {
        panic!("\n{}", render_finding(&finding, &Excerpt::of_file(&file, &finding), None));
    }
    ending
}

/// Panics with the findings of a campaign that has any, or that broke down.
fn assert_conforms(summary: &Summary) {
    let show = |finding| render_finding(finding, &Excerpt::of_finding(finding), None) + "\n";
    let findings: String = summary.findings.iter().map(show).collect();
    assert!(findings.is_empty(), "\n{findings}{}", render_summary(summary));
    assert_eq!(summary.breakdown, None);
    assert!(summary.random.passed > 0, "nothing ran");
}
