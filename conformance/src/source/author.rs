//! Writing a random scenario, step by step, with the model alongside.

use arrayvec::ArrayVec;
use nio_selector_model::{Answer, Call, Profile, State};

use super::operands::Cast;
use super::temperament::Temperament;
use super::{Dice, Menu};
use crate::judge::{RELIABLE_TIMEOUT, own_time};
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
    let temperament = Temperament::draw(dice, abilities);
    let mut author = Author {
        state: State::new(profile.into()),
        steps: Vec::with_capacity(2 * temperament.length),
        cast: Cast::default(),
        situations: [0; 16],
        abilities,
        dice,
        temperament,
    };
    match genre {
        Genre::Sequence => author.write_sequence(),
        Genre::Race => author.write_race(),
    }
    Scenario::of(profile, author.steps)
}

pub(super) struct Author<'a, D> {
    pub(super) dice: &'a mut D,
    pub(super) abilities: &'a Abilities,
    pub(super) temperament: Temperament,
    pub(super) state: State,
    pub(super) steps: Vec<Step>,
    pub(super) cast: Cast,
    /// A bit for each situation that a step of this scenario has been taken in.
    pub(super) situations: [u64; 16],
}

impl<D: Dice> Author<'_, D> {
    fn write_sequence(&mut self) {
        self.open();
        let end = self.steps.len() + self.temperament.length;
        for _ in 0..4 * self.temperament.length {
            if self.steps.len() >= end || self.dice.is_spent() {
                break;
            }
            self.write_passage();
        }
        self.close();
    }

    /// Opens the selectors and channels, and registers most of them.
    pub(super) fn open(&mut self) {
        let wide = self.temperament.channels > 6;
        for _ in 0..if wide { 1 } else { self.temperament.selectors } {
            self.write_verb(Verb::OpenSelector);
        }
        let all_ready = wide && self.dice.chance(70);
        for _ in 0..self.temperament.channels {
            self.write_verb(Verb::OpenChannel);
            if all_ready {
                self.register_ready();
            } else if self.dice.chance(85) {
                self.write_on_focus(Verb::Register);
            }
        }
    }

    /// One step of the temperament's choosing, and perhaps more that follow from it.
    pub(super) fn write_passage(&mut self) {
        if self.steer() {
            return;
        }
        let Some(call) = self.draw_novel() else { return };
        self.write(call);
        if self.dice.chance(self.temperament.curiosity) {
            self.look_after(call);
        }
        if self.dice.chance(self.temperament.repetition) {
            self.repeat();
        } else if self.temperament.channels > 3 && self.dice.chance(8) {
            self.spread(call);
        }
    }

    /// Takes the last few steps again, several times.
    fn repeat(&mut self) {
        let period = self.dice.between(1, 4).min(self.steps.len());
        let times = if self.dice.chance(5) {
            self.dice.between(30, 300 / period.max(1))
        } else {
            self.dice.between(1, 12)
        };
        let calls: ArrayVec<_, 4> =
            self.steps[self.steps.len() - period..].iter().flat_map(Step::calls).collect();
        for &call in calls.iter().cycle().take(period * times) {
            self.write(self.cast.with_fresh_key(call));
        }
    }

    pub(super) fn menu(&self) -> Menu<'_> {
        Menu { state: &self.state, abilities: self.abilities }
    }

    pub(super) fn write_verb(&mut self, verb: Verb) -> Option<Answer> {
        self.draw(verb, self.temperament.focus).and_then(|call| self.write(call))
    }

    /// Writes `verb` on the objects of the latest steps.
    pub(super) fn write_on_focus(&mut self, verb: Verb) -> Option<Answer> {
        self.draw(verb, 100).and_then(|call| self.write(call))
    }

    /// Adds the call if it is on the menu, and gives the model's answer.
    pub(super) fn write(&mut self, call: Call) -> Option<Answer> {
        if !self.menu().offers(call) {
            return None;
        }
        if own_time(call).is_some_and(|time| time < RELIABLE_TIMEOUT) {
            self.temperament.expiries = self.temperament.expiries.checked_sub(1)?;
        }
        let answer = self.state.follow(call).answer;
        self.cast.note(call, &answer, &self.state);
        self.steps.push(Step::Call(call));
        Some(answer)
    }
}
