//! A test for each scenario file and subject.

use std::path::PathBuf;

use nio_conformance::judge::Ending;
use nio_conformance::model::Profile;
use nio_conformance::subject::Launcher;
use rstest::rstest;

use super::run_file;

/// The only file with steps that our selector lacks: its views have no such methods to call.
const BEYOND_OUR_API: &str = "sets.guarded.scenario";

#[rstest]
#[case::model(Launcher::model(Profile::Spec))]
#[case::epoll(Launcher::epoll())]
#[case::poll(Launcher::poll())]
fn passes(
    #[case] subject: Launcher,
    #[files("conformance/scenarios/*/*.scenario")]
    #[files("tests/recorded/*.scenario")]
    #[files("tests/regressions/*.scenario")]
    file: PathBuf,
) {
    let skipped = file.ends_with(BEYOND_OUR_API) && subject.name != "model";
    assert_eq!(run_file(&file, &subject), if skipped { Ending::Skipped } else { Ending::Passed });
}
