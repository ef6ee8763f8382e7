//! Writing a random scenario, step by step, with the model alongside.
//!
//! `ramble.rs`, `routines.rs`, `crowd.rs` and `races.rs` each write one sort of scenario. They
//! choose calls with `operands.rs` and `novelty.rs`, attend to selections in progress with
//! `steering.rs`, and bring faults to light with `looking.rs`.

mod cast;
mod crowd;
mod looking;
mod novelty;
mod operands;
mod races;
mod ramble;
mod routines;
mod steering;

use nio_selector_model::{Answer, Call, Profile, State};

use self::cast::Cast;
use self::novelty::Experience;
use super::shape::Shape;
use super::temperament::Temperament;
use super::{Dice, Menu};
use crate::scenario::{Scenario, Step, Verb};
use crate::subject::Abilities;

/// What sort of scenario to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    /// One step after another.
    Sequence,
    /// A short opening, a race, and a look at what it left.
    Race,
}

/// Writes a scenario that is legal if the subject has the habits of `profile`.
pub fn compose(
    genre: Genre,
    profile: Profile,
    abilities: &Abilities,
    dice: &mut impl Dice,
) -> Scenario {
    compose_in(Shape::draw(dice), genre, profile, abilities, dice)
}

pub(super) fn compose_in(
    shape: Shape,
    genre: Genre,
    profile: Profile,
    abilities: &Abilities,
    dice: &mut impl Dice,
) -> Scenario {
    let mut author = Author {
        temperament: Temperament::draw(dice, abilities),
        state: State::new(profile.into()),
        steps: Vec::with_capacity(128),
        cast: Cast::default(),
        experience: Experience::default(),
        abilities,
        dice,
    };
    match (genre, shape) {
        (Genre::Race, _) => author.write_race(),
        (Genre::Sequence, Shape::Ramble) => author.write_ramble(),
        (Genre::Sequence, Shape::Marathon(turn)) => author.write_marathon(turn),
        (Genre::Sequence, Shape::Crowd(size)) => author.write_crowd(size),
    }
    Scenario::of(profile, author.steps)
}

struct Author<'a, D> {
    dice: &'a mut D,
    abilities: &'a Abilities,
    temperament: Temperament,
    state: State,
    steps: Vec<Step>,
    cast: Cast,
    experience: Experience,
}

impl<D: Dice> Author<'_, D> {
    fn menu(&self) -> Menu<'_> {
        Menu { state: &self.state, abilities: self.abilities }
    }

    /// Adds the call if it is on the menu, and gives the model's answer.
    fn write(&mut self, call: Call) -> Option<Answer> {
        if !self.menu().offers(call) {
            return None;
        }
        let answer = self.state.follow(call).answer;
        if answer == Answer::Timeout {
            self.temperament.expiries = self.temperament.expiries.saturating_sub(1);
        }
        self.cast.note(call, &answer, &self.state);
        self.experience.note(call);
        self.steps.push(Step::Call(call));
        Some(answer)
    }

    fn write_verb(&mut self, verb: Verb) -> Option<Answer> {
        self.draw(verb, self.temperament.focus).and_then(|call| self.write(call))
    }

    /// Writes `verb` on the objects of the latest steps.
    fn write_on_focus(&mut self, verb: Verb) -> Option<Answer> {
        self.draw(verb, 100).and_then(|call| self.write(call))
    }

    /// Writes any of `verbs` that the scenario uses, and says which, if a few tries find one.
    fn write_one_of(&mut self, verbs: &[Verb], focus: usize) -> Option<Verb> {
        (0..6).find_map(|_| {
            let verb = Some(self.dice.pick(verbs)).filter(|&verb| self.temperament.uses(verb))?;
            self.draw(verb, focus).and_then(|call| self.write(call)).map(|_| verb)
        })
    }

    /// Writes the first of `verbs` that the objects of the latest steps can take.
    fn write_first(&mut self, verbs: &[Verb]) -> Option<Answer> {
        verbs.iter().find_map(|&verb| self.write_on_focus(verb))
    }
}
