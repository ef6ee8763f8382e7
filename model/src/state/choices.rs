//! How a rule says "either of these".
//!
//! A rule is written as plain code that asks [`Choices`] wherever several things may happen. The
//! first option is taken at once; each other one is noted as a [`Fork`] to be run later. A fork
//! repeats its silent step from the start, so a step must make its choices before it changes
//! anything.

use super::State;
use crate::{Answer, SelectorId, ThreadId};

/// Something that can take silent steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    Thread(ThreadId),
    Selection(SelectorId),
}

/// A road not yet taken.
pub(crate) struct Fork {
    pub(crate) state: State,
    pub(crate) actor: Actor,
    pub(crate) script: Vec<usize>,
}

/// Which of the allowed behaviours are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Only the first option of each choice.
    Habitual,
    /// All that a call can do while no other call runs.
    Alone,
    /// All that it can do in a race, where each key is handled at an instant of its own.
    Racing,
}

pub(crate) struct Choices<'a> {
    scope: Scope,
    /// The answer that the subject gave. It narrows the choices that are too many to list, such as
    /// the order of a thousand keys.
    pub(crate) foreseen: Option<&'a Answer>,
    pub(crate) forks: Vec<Fork>,
    /// How many more forks may be noted.
    allowance: usize,
    actor: Actor,
    script: Vec<usize>,
    made: usize,
}

impl<'a> Choices<'a> {
    pub(crate) fn new(scope: Scope, foreseen: Option<&'a Answer>) -> Self {
        let actor = Actor::Thread(ThreadId(0));
        let allowance = if scope == Scope::Alone { State::MOST_WAYS } else { usize::MAX };
        Self { scope, foreseen, forks: Vec::new(), allowance, actor, script: Vec::new(), made: 0 }
    }

    /// Starts a silent step whose first choices are dictated by `script`.
    pub(crate) fn begin(&mut self, actor: Actor, script: Vec<usize>) {
        (self.actor, self.script, self.made) = (actor, script, 0);
    }

    pub(crate) fn racing(&self) -> bool {
        self.scope == Scope::Racing
    }

    /// Any index below `options`.
    pub(crate) fn index(&mut self, state: &State, options: usize) -> usize {
        if options < 2 || self.scope == Scope::Habitual {
            return 0;
        }
        if self.made == self.script.len() {
            let noted = self.allowance.min(options - 1);
            self.allowance -= noted;
            self.forks.extend((1..=noted).map(|other| Fork {
                state: state.clone(),
                actor: self.actor,
                script: [&self.script[..], &[other]].concat(),
            }));
            self.script.push(0);
        }
        self.made += 1;
        self.script[self.made - 1]
    }

    /// Any of `options`, the first being the habitual one.
    pub(crate) fn any<T: Clone>(&mut self, state: &State, options: &[T]) -> T {
        options[self.index(state, options.len())].clone()
    }

    /// Yes or no.
    pub(crate) fn either(&mut self, state: &State, habit: bool) -> bool {
        self.any(state, &[habit, !habit])
    }

    /// Which of `pending` things are done in this instant: any one in a race, otherwise all.
    pub(crate) fn next_of(&mut self, state: &State, pending: usize) -> std::ops::Range<usize> {
        if !self.racing() || pending == 0 {
            return 0..pending;
        }
        let index = self.index(state, pending);
        index..index + 1
    }
}
