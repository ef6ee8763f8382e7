//! From a walk through merged states to calls on a subject's own objects.

use nio_selector_model::{Answer, Call, KeyId, Object, Profile, State};

use super::Universe;
use super::graph::Symmetry;
use crate::judge::Exchange;
use crate::scenario::{Operand, Step, Verb};

pub(super) struct Walker {
    state: State,
    pub(super) exchanges: Vec<Exchange>,
    /// The real selector and channel behind each name of the current merged state.
    real: Symmetry,
    /// The latest key of each real place.
    keys: Vec<KeyId>,
    next_key: KeyId,
}

impl Walker {
    pub(super) fn new(universe: &Universe, profile: Profile, identity: Symmetry) -> Self {
        let keys = vec![KeyId(0); universe.spare_key().into()];
        let mut walker = Self {
            state: State::new(profile.into()),
            exchanges: Vec::new(),
            real: identity,
            keys,
            next_key: KeyId(0),
        };
        universe.opening().for_each(|call| walker.make(call));
        walker
    }

    /// Makes a call of the merged state, which `symmetry` then turns into the next one.
    pub(super) fn take(&mut self, call: Call, symmetry: &Symmetry) {
        let Symmetry { selectors, channels } = &self.real;
        let width = selectors.len();
        self.make(Verb::rewrite(call, |operand| match operand {
            Operand::Object(object) => Operand::Object(match object {
                Object::Selector(s) => selectors[usize::from(s)].into(),
                Object::Channel(c) => channels[usize::from(c)].into(),
                Object::Key(k) => match channels.get(usize::from(k) / width) {
                    Some(&c) => self.keys
                        [usize::from(c) * width + usize::from(selectors[usize::from(k) % width])]
                    .into(),
                    None => self.next_key.into(),
                },
            }),
            other => other,
        }));
        permute(&mut self.real.selectors, &symmetry.selectors);
        permute(&mut self.real.channels, &symmetry.channels);
    }

    fn make(&mut self, call: Call) {
        let answer = self.state.follow(call).answer;
        if let Call::Register(call) = call
            && answer == Answer::Key(Some(call.key))
        {
            self.keys[usize::from(call.channel) * self.real.selectors.len()
                + usize::from(call.selector)] = call.key;
            self.next_key.0 += 1;
        }
        self.exchanges.push(Exchange { step: Step::Call(call), answer });
    }
}

/// Moves what was at `n` to `places[n]`.
fn permute<Id: Copy + Into<usize>>(items: &mut [Id], places: &[Id]) {
    let before = items.to_vec();
    for (item, &place) in before.into_iter().zip(places) {
        items[place.into()] = item;
    }
}
