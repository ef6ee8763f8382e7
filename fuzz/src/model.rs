//! Bytes become a profile and a legal scenario, along which the model must keep its own laws.

use std::panic;

use nio_conformance::judge::Judge;
use nio_conformance::model::{Call, Outcome, Profile, State};
use nio_conformance::scenario::{Scenario, Step};
use nio_conformance::shrink::{Shrinker, renumber};
use nio_conformance::source::{ByteDice, Dice, Genre, compose};
use nio_conformance::subject::{Abilities, ModelSubject, Subject};

/// The laws are checked over all keys after each step, which is too slow for the longest scenarios.
const MAX_STEPS: usize = 200;
/// How many of the states that open choices lead to are followed at a time.
const MAX_STATES: usize = 4;

type Law = &'static str;

/// Panics if the model breaks a law.
pub fn check(bytes: &[u8]) {
    let scenario = draw(bytes);
    if let Err(law) = keeps_laws(&scenario) {
        panic!("\n{}", file_text(law, &scenario));
    }
}

/// The failure that `bytes` lead to, if any, shrunk and written as a scenario file.
pub fn shrink(bytes: &[u8]) -> Option<String> {
    let Scenario { profile, lines, .. } = draw(bytes);
    let broken_by = |steps: &[Step]| {
        let outcome = panic::catch_unwind(|| keeps_laws(&Scenario::of(profile, steps.to_vec())));
        outcome.unwrap_or(Err("a legal step never panics")).err()
    };
    let mut shrinker = Shrinker::new(lines.into_iter().map(|line| line.step).collect());
    let law = broken_by(shrinker.best())?;
    while let Some(steps) = shrinker.propose() {
        if steps != shrinker.best() && broken_by(&steps) == Some(law) {
            shrinker.accept(steps);
        }
    }
    Some(file_text(law, &Scenario::of(profile, renumber(shrinker.best()))))
}

fn file_text(law: Law, scenario: &Scenario) -> String {
    format!("# The model breaks its law that {law}.\n{scenario}")
}

fn draw(bytes: &[u8]) -> Scenario {
    let mut dice = ByteDice::new(bytes);
    let profile = dice.pick(&[Profile::Spec, Profile::Jdk, Profile::Jdk8]);
    let genre = if dice.chance(10) { Genre::Race } else { Genre::Sequence };
    let mut scenario = compose(genre, profile, &Abilities::default(), &mut dice);
    scenario.lines.truncate(MAX_STEPS);
    scenario
}

fn keeps_laws(scenario: &Scenario) -> Result<(), Law> {
    if scenario.has_race() { along_habits(scenario) } else { along_every_choice(scenario) }
}

/// Only the judge can take the model through a race, and it needs a history to go by.
fn along_habits(scenario: &Scenario) -> Result<(), Law> {
    let mut subject = ModelSubject::new(scenario.profile);
    let mut judge = Judge::new(scenario.profile.into());
    for step in scenario.steps() {
        if judge.permits(step).is_ok() {
            let answer = subject.step(step).expect("the model never breaks down");
            judge.hear(step, &answer).map_err(|_| "its habits are among the ways it allows")?;
            judge.state().broken_law().map_or(Ok(()), Err)?;
        }
    }
    Ok(())
}

fn along_every_choice(scenario: &Scenario) -> Result<(), Law> {
    let mut states = vec![State::new(scenario.profile.into())];
    for call in scenario.steps().flat_map(Step::calls) {
        let mut next = Vec::new();
        for before in states {
            for state in successors(before, call)? {
                if next.len() < MAX_STATES && !next.contains(&state) {
                    next.push(state);
                }
            }
        }
        states = next;
    }
    Ok(())
}

/// Where `call` may lead. A state in which it is illegal stays as it is.
fn successors(before: State, call: Call) -> Result<Vec<State>, Law> {
    if before.permits(call).is_err() {
        return Ok(vec![before]);
    }
    let mut state = before.clone();
    let (verdict, others) = state.outcomes(call, None);
    let lawful = |Outcome { verdict, state }| {
        let broken = state.broken_step_law(&before, call, &verdict.answer);
        broken.or_else(|| state.broken_law()).map_or(Ok(state), Err)
    };
    [Outcome { verdict, state }].into_iter().chain(others).map(lawful).collect()
}
