//! Looking for a planted fault, with random scenarios alone.

use std::time::Duration;

use nio_conformance::campaign::{Plan, Runner, Stop, Summary, check_with_progress};
use nio_conformance::judge::Mode;
use nio_conformance::scenario::Scenario;
use nio_conformance::subject::Launcher;

/// So long that only a real hang meets it, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// At most `cases` random scenarios, up to the first finding.
pub(crate) fn plan(seed: u64, cases: u64) -> Plan {
    Plan { built_in: false, fail_fast: true, hang_after: PATIENCE, ..Plan::new(seed, cases) }
}

/// Runs `check`, and calls `after_each` scenario, before a failure in it is shrunk.
pub(crate) fn hunt(subject: &Launcher, plan: &Plan, after_each: impl Fn() + Sync) -> Summary {
    let summary = check_with_progress(subject, plan, &|_, _| after_each()).unwrap();
    assert_eq!(summary.breakdown, None, "{}", subject.name);
    summary
}

/// The first of the lines at `places` without which the scenario still fails.
pub(crate) fn needless_line(
    subject: &Launcher,
    scenario: &Scenario,
    places: impl IntoIterator<Item = usize>,
) -> Option<usize> {
    let mut runner = Runner::new(subject, PATIENCE, Stop::default());
    places.into_iter().find(|&place| {
        let mut shorter = scenario.clone();
        shorter.lines.remove(place);
        runner.play(&shorter, Mode::Loosely).unwrap().violation().is_some()
    })
}
