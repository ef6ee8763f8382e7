//! The objects of a scenario, and which of them are in focus.

use nio_selector_model::{Answer, Call, ChannelId, KeyId, Registration, SelectorId, State};

/// The objects that a scenario has so far, and those that its latest steps were about.
#[derive(Default)]
pub(super) struct Cast {
    pub(super) selectors: u32,
    pub(super) channels: u32,
    pub(super) keys: u32,
    pub(super) selector: Option<SelectorId>,
    pub(super) channel: Option<ChannelId>,
    pub(super) key: Option<KeyId>,
}

impl Cast {
    pub(super) fn note(&mut self, call: Call, answer: &Answer, state: &State) {
        match (call, answer) {
            (Call::OpenSelector(s), _) => (self.selectors, self.selector) = (s.0 + 1, Some(s)),
            (Call::OpenChannel(c, _), _) => (self.channels, self.channel) = (c.0 + 1, Some(c)),
            (Call::Register(_), &Answer::Key(Some(k))) | (Call::Key(k, _), _) => {
                self.turn_to(k, state)
            }
            (Call::Register(call), _) => {
                self.turn_to_pair(call.channel, Some(call.selector), state)
            }
            (Call::Selector(s, _), _) => self.selector = Some(s),
            (Call::Channel(c, _) | Call::World(c, _), _) => {
                self.turn_to_pair(c, self.selector, state)
            }
        }
    }

    pub(super) fn turn_to(&mut self, k: KeyId, state: &State) {
        let Some(key) = state.key(k) else { return };
        self.keys = self.keys.max(k.0 + 1);
        (self.key, self.channel, self.selector) = (Some(k), Some(key.channel), Some(key.selector));
    }

    fn turn_to_pair(&mut self, c: ChannelId, s: Option<SelectorId>, state: &State) {
        (self.channel, self.selector) = (Some(c), s);
        let keys = state.channel(c).map(|channel| &channel.keys);
        if let Some(&k) = keys.and_then(|keys| keys.get(&s?).or(keys.values().next())) {
            self.key = Some(k);
        }
    }

    /// The same call, with an unused name for the key if it is a registration.
    pub(super) fn with_fresh_key(&self, call: Call) -> Call {
        match call {
            Call::Register(call) => Call::Register(Registration { key: KeyId(self.keys), ..call }),
            other => other,
        }
    }
}
