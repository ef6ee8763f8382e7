//! Results as JUnit XML: a suite for each run, and a case for each rule or, in `run`, each file.

use std::time::Duration;

use itertools::Itertools;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::results::{FindingResult, Mark, Results};

/// The XML document. A case succeeds only if its rule applied and held.
pub fn junit(runs: &[Results]) -> String {
    let mut report = Report::new("nio-conform");
    report.add_test_suites(runs.iter().map(suite));
    let xml = report.to_string().expect("writing to memory cannot fail");
    // The two characters that XML forbids and the library lets through.
    xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn suite(run: &Results) -> TestSuite {
    let name = format!("{} {}", run.command, run.subject);
    let mut cases: Vec<_> = match &run.files[..] {
        [] => {
            let rules = run.rules.iter();
            rules.map(|rule| case(&rule.id, rule.status, run.findings_of(&rule.id))).collect()
        }
        files => {
            let finding = |index: Option<usize>| run.findings.get(index?);
            let files = files.iter();
            files
                .map(|file| case(&file.path, file.status, finding(file.finding).into_iter()))
                .collect()
        }
    };
    let problem = |name: &str, kind, message: &str| {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(message);
        TestCase::new(name, status)
    };
    if !run.stale.is_empty() {
        cases.push(problem("known failures", NonSuccessKind::Failure, &run.stale.join("\n")));
    }
    cases.extend(run.trouble.iter().map(|why| problem("verdict", NonSuccessKind::Error, why)));
    for case in &mut cases {
        case.set_classname(&name);
    }

    let mut suite = TestSuite::new(&name);
    suite
        .set_time(Duration::try_from_secs_f64(run.seconds).unwrap_or_default())
        .add_property(("profile", &*run.profile))
        .add_test_cases(cases);
    if let Some(seed) = run.seed {
        suite.add_property(("seed", &*seed.to_string()));
    }
    suite
}

fn case<'a>(name: &str, mark: Mark, findings: impl Iterator<Item = &'a FindingResult>) -> TestCase {
    let findings = findings.filter(|finding| Mark::from(finding.standing) == mark).collect_vec();
    let (mut status, message) = match mark {
        Mark::Passed => return TestCase::new(name, TestCaseStatus::success()),
        Mark::Failed => (
            TestCaseStatus::non_success(NonSuccessKind::Failure),
            findings.iter().map(|finding| &finding.contrast).join("; "),
        ),
        _ => (TestCaseStatus::skipped(), mark.meaning().to_owned()),
    };
    status.set_message(message);
    if !findings.is_empty() {
        let show = |it: &&FindingResult| format!("{}\nreplay: {}", it.trace, it.replay);
        status.set_description(findings.iter().map(show).join("\n\n"));
    }
    TestCase::new(name, status)
}
