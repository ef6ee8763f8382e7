//! The specification as a document: complete, true and current.

use std::collections::HashSet;

use nio_conformance::judge::{Ending, Mode, play, quirks_behind};
use nio_conformance::model::{Profile, Rule};
use nio_conformance::report::specification_page;
use nio_conformance::scenario::{built_in_named, example_of};
use nio_conformance::subject::ModelSubject;
use rstest::rstest;

#[test]
fn rule_ids_are_unique() {
    assert_eq!(Rule::all().map(Rule::id).collect::<HashSet<_>>().len(), Rule::all().count());
}

#[test]
fn each_rule_has_an_example_that_applies_it() {
    for rule in Rule::all() {
        let scenario =
            &example_of(rule).unwrap_or_else(|| panic!("{rule} has no example")).scenario;
        let played =
            play(&mut ModelSubject::new(Profile::Spec), Profile::Spec, scenario, Mode::AsWritten)
                .unwrap();
        assert_eq!(
            (played.ending, played.exchanges.len()),
            (Ending::Passed, scenario.lines.len()),
            "{rule}"
        );
        assert!(played.coverage.count(rule) > 0, "the example of {rule} does not apply it");
    }
}

#[rstest]
fn each_example_of_a_quirk_is_explained_by_it(#[values(Profile::Jdk, Profile::Jdk8)] jdk: Profile) {
    for (quirk, file) in
        jdk.quirks().iter().filter_map(|&quirk| Some((quirk, built_in_named("jdk-quirks", quirk)?)))
    {
        let played =
            play(&mut ModelSubject::new(jdk), jdk, &file.scenario, Mode::AsWritten).unwrap();
        assert!(quirks_behind(Profile::Spec, &played.exchanges).contains(&quirk), "{quirk}");
    }
}

#[test]
fn the_page_is_current() {
    let committed = include_str!("../../docs/specification.md");
    assert!(
        committed == specification_page(),
        "run `cargo run -- rules --markdown > docs/specification.md`"
    );
}
