//! Each kept counterexample with its `explain` trace, so that a change in the model's reasoning
//! shows up in review. `corpus` runs the same files on the subjects.

use std::path::PathBuf;

use nio_conformance::report::explain;
use nio_conformance::scenario::ScenarioFile;
use rstest::rstest;

#[rstest]
fn trace_is_unchanged(#[files("tests/regressions/*.scenario")] file: PathBuf) {
    let scenario = ScenarioFile::read(&file).unwrap().scenario;
    let name = file.file_stem().unwrap().to_str().unwrap();
    insta::with_settings!({ snapshot_path => "../regressions", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, explain(&scenario, scenario.profile));
    });
}
