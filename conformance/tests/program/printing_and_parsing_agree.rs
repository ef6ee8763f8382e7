//! What is printed reads back as the same scenario.

use itertools::Itertools;
use nio_conformance::judge::{Exchange, Mode, play};
use nio_conformance::model::Profile;
use nio_conformance::scenario::{Line, Scenario, built_in};
use nio_conformance::source::{Genre, Scenarios};
use nio_conformance::subject::ModelSubject;

#[test]
fn for_the_built_in_scenarios() {
    for file in built_in() {
        assert_eq!(file.scenario.to_string().parse().as_ref(), Ok(&file.scenario));
    }
}

#[test]
fn for_random_scenarios_with_their_answers() {
    for (genre, profile) in [(Genre::Sequence, Profile::Spec), (Genre::Race, Profile::Jdk)] {
        let scenarios = Scenarios { genre, profile, abilities: Default::default() };
        for index in 0..200 {
            let drawn = scenarios.nth(1, index);
            let played = play(&mut ModelSubject::new(profile), profile, &drawn, Mode::Loosely);
            let line = |Exchange { step, answer }| Line { step, expected: vec![answer] };
            let lines = played.unwrap().exchanges.into_iter().map(line).collect();
            let text = Scenario { lines, ..drawn }.to_string();

            // Parsing numbers the objects anew, and so may put a set in another order.
            let read: Scenario = text.parse().unwrap_or_else(|why| panic!("{why}\n{text}"));
            assert_eq!(words(&read.to_string()), words(&text));
            assert_eq!(read.to_string().parse(), Ok(read));
        }
    }
}

/// The words of each line, with those in a set sorted.
fn words(text: &str) -> Vec<(&str, Vec<&str>)> {
    let lines = text.lines().map(|line| line.split_once('{').unwrap_or((line, "")));
    lines.map(|(start, set)| (start, set.split([' ', '}']).sorted().collect())).collect()
}

#[test]
fn no_damaged_text_makes_the_parser_panic() {
    let debris = [
        "", " ", "\r", "#", "=>", "||", ";", "|", "{", "}", "@", "!", "-", ":", "é", "\u{feff}",
        "or",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for file in built_in().iter().filter(|file| file.text.len() < 1000).cycle().take(5000) {
        let mut text = file.text.to_string();
        let start = text.floor_char_boundary(random.usize(..text.len()));
        let end = text.floor_char_boundary(start + random.usize(..4));
        text.replace_range(start..end, random.choice(debris).unwrap());
        match text.parse::<Scenario>() {
            Ok(scenario) => assert_eq!(scenario.to_string().parse(), Ok(scenario), "{text}"),
            Err(error) => assert!(text.get(error.span).is_some(), "{text}"),
        }
    }
}
