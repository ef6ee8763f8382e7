//! Preferring a call that meets a situation which the scenario has not been in.

use std::hash::{Hash, Hasher};

use nio_selector_model::{Call, KeyId, Object, SelectorId};
use rustc_hash::FxHasher;

use super::{Author, Dice};
use crate::scenario::Verb;

/// How many of a selector's keys count towards its situation.
const TELLING_KEYS: usize = 3;

#[derive(Default)]
pub(super) struct Experience {
    /// A bit for each situation that has been met.
    situations: [u64; 32],
    /// The latest call that was more than a question.
    last_deed: Option<Verb>,
}

impl Experience {
    pub(super) fn note(&mut self, call: Call) {
        if !call.is_question() {
            self.last_deed = Some(Verb::of(call));
        }
    }

    /// Remembers the situation, and says whether it is new.
    fn meets(&mut self, situation: u64) -> bool {
        let (word, bit) = (situation as usize / 64 % self.situations.len(), 1 << (situation % 64));
        let known = self.situations[word];
        self.situations[word] |= bit;
        known & bit == 0
    }
}

impl<D: Dice> Author<'_, D> {
    /// A legal call of the temperament's, and most likely a novel one.
    pub(super) fn draw_novel(&mut self) -> Option<Call> {
        (0..12).find_map(|_| {
            let verb = self.temperament.verb(self.dice);
            let call = self.draw(verb, self.temperament.focus)?;
            let wanted =
                self.state.permits(call).is_ok() && (self.is_novel(call) || self.dice.chance(15));
            wanted.then_some(call)
        })
    }

    /// Whether the verb is new to the condition of the objects that the call names. While they are
    /// in use, what was done last is part of that, since a fault may have left a trace unseen.
    pub(super) fn is_novel(&mut self, call: Call) -> bool {
        let mut situation = FxHasher::default();
        Verb::of(call).hash(&mut situation);
        let named = || Verb::objects(call).skip(usize::from(matches!(call, Call::Register(_))));
        if named().all(|object| self.is_in_use(object)) {
            self.experience.last_deed.hash(&mut situation);
        }
        for object in named() {
            match object {
                Object::Selector(s) => self.describe_selector(s, &mut situation),
                Object::Channel(c) => self.state.channel(c).hash(&mut situation),
                Object::Key(k) => self.describe_key(k, &mut situation),
            }
        }
        self.experience.meets(situation.finish())
    }

    fn describe_selector(&self, s: SelectorId, situation: &mut FxHasher) {
        let Some(selector) = self.state.selector(s) else { return };
        (selector.open, selector.wakeup, selector.interrupted, selector.activity()).hash(situation);
        selector.keys.iter().take(TELLING_KEYS).for_each(|&k| self.describe_key(k, situation));
    }

    fn describe_key(&self, k: KeyId, situation: &mut FxHasher) {
        let Some(key) = self.state.key(k) else { return };
        let selector = self.state.selector(key.selector);
        selector.map(|s| (s.open, s.activity(), s.selected.contains(&k))).hash(situation);
        if key.valid {
            (key.interest, key.ready, self.state.channel(key.channel)).hash(situation);
        }
    }
}
