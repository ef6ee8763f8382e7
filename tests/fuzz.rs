//! The fuzz targets on their committed seeds, with no fuzzer.

use std::fs;
use std::path::Path;

use nio_conformance::model::{Answer, Call};
use nio_conformance::scenario::{Scenario, Step};
use nio_conformance::subject::{Breakdown, Launcher, Subject};
use nio_selector_fuzz::{model, parser, replies, scenario};
use rstest::rstest;

/// The rest of a corpus is what the fuzzer has added on this machine.
fn seeds(target: &str) -> impl Iterator<Item = Vec<u8>> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/corpus").join(target);
    let mut files = Vec::from_iter(fs::read_dir(corpus).unwrap().map(|file| file.unwrap().path()));
    files.retain(|file| file.file_name().unwrap().as_encoded_bytes().starts_with(b"seed-"));
    files.sort();
    assert!(!files.is_empty(), "{target} has no seeds");
    files.into_iter().inspect(|file| println!("{}", file.display())).map(|f| fs::read(f).unwrap())
}

#[rstest]
#[case::scenario("scenario", scenario::check)]
#[case::model("model", model::check)]
#[case::parser("parser", parser::check)]
#[case::replies("replies", replies::check)]
fn seeds_show_no_fault(#[case] target: &str, #[case] check: fn(&[u8])) {
    check(&[]);
    seeds(target).for_each(|seed| check(&seed));
}

#[test]
fn a_crash_becomes_a_shrunk_scenario() {
    struct GivesNoKey(Box<dyn Subject>);

    impl Subject for GivesNoKey {
        fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
            match step {
                Step::Call(Call::Register(_)) => Ok(Answer::Key(None)),
                _ => self.0.step(step),
            }
        }

        fn reset(&mut self) -> Result<Answer, Breakdown> {
            self.0.reset()
        }
    }

    let faulty = [Launcher::epoll(), Launcher::poll()].map(|it| it.wrap("faulty", GivesNoKey));
    let mut subjects = scenario::Subjects::start(&faulty).unwrap();
    let file = seeds("scenario").find_map(|seed| subjects.shrink(&seed).unwrap());
    let file = file.expect("some seed registers a channel");
    assert_eq!(file.parse::<Scenario>().unwrap().lines.len(), 3, "{file}");
    assert!(file.contains("\nregister k1 c1 s1 "), "{file}");
}
