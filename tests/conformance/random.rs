//! Random scenarios. Each run draws a new seed, unless `NIO_CONFORM_SEED` gives one.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::{env, fs};

use nio_conformance::campaign::{Plan, check};
use nio_conformance::model::{Profile, Rule, State};
use nio_conformance::report::regression_text;
use nio_conformance::scenario::Step;
use nio_conformance::source::{Genre, Scenarios};
use nio_conformance::subject::Launcher;
use proptest::prelude::*;
use rstest::rstest;

use super::{PATIENCE, assert_conforms};

fn plan(genre: Genre, cases: u64) -> Plan {
    let seed = match env::var("NIO_CONFORM_SEED") {
        Ok(seed) => seed.parse().expect("NIO_CONFORM_SEED is a number"),
        Err(_) => RandomState::new().hash_one(()) >> 32,
    };
    Plan { genre, built_in: false, hang_after: PATIENCE, ..Plan::new(seed, cases) }
}

/// A failure is saved in `tests/regressions`, ready to be committed, unless `INSTA_UPDATE=no`.
/// cargo-mutants sets that: what one mutant left in its tree would fail all later ones.
#[rstest]
#[case::sequences(Genre::Sequence, 600)]
#[case::races(Genre::Race, 60)]
fn scenarios_find_nothing(
    #[case] genre: Genre,
    #[case] cases: u64,
    #[values(Launcher::epoll(), Launcher::poll())] subject: Launcher,
) {
    let summary = check(&subject, &plan(genre, cases)).unwrap();
    let may_save = !env::var("INSTA_UPDATE").is_ok_and(|update| update == "no");
    for finding in summary.findings.iter().filter(|_| may_save) {
        let name = format!("tests/regressions/{}-{}.scenario", finding.signature, summary.seed);
        fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(&name),
            regression_text(finding, &subject.name),
        )
        .unwrap();
        println!("saved {name}");
    }
    assert_conforms(&summary);
}

/// The model's habitual way must be among the ways that it allows.
#[rstest]
fn the_model_passes_its_own_judge(
    #[values(Genre::Sequence, Genre::Race)] genre: Genre,
    #[values(Profile::Spec, Profile::Jdk, Profile::Jdk8)] profile: Profile,
) {
    let cases = if genre == Genre::Race { 10 } else { 300 };
    assert_conforms(&check(&Launcher::model(profile), &plan(genre, cases)).unwrap());
}

#[test]
fn random_scenarios_alone_reach_every_rule() {
    let plan = Plan { built_in: false, ..Plan::new(1, 3000) };
    let summary = check(&Launcher::model(Profile::Spec), &plan).unwrap();
    assert_eq!(summary.unreached(), [] as [Rule; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_model_keeps_its_laws(
        scenario in prop_oneof![Scenarios::new(Profile::Spec), Scenarios::new(Profile::Jdk), Scenarios::new(Profile::Jdk8)]
    ) {
        let mut state = State::new(scenario.profile.into());
        // The laws are checked over all keys after each step, which is too slow for the widest.
        for call in scenario.steps().flat_map(Step::calls).take(400) {
            if state.permits(call).is_ok() {
                let (_, others) = state.outcomes(call, None);
                let mut states = others.iter().map(|other| &other.state).chain([&state]);
                prop_assert_eq!(states.find_map(State::broken_law), None, "\n{}", scenario);
            }
        }
    }
}
