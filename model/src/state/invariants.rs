//! Laws that hold between any two steps, under every profile. The rules never consult them.

use super::{Activity, State};

impl State {
    /// The first law that this state breaks. A right model has none.
    pub fn broken_law(&self) -> Option<&'static str> {
        let selector_laws = self.selectors().flat_map(|(_, s)| {
            let blocked = s.activity() == Activity::Blocked;
            [
                (s.selected.is_subset(&s.keys), "the selected set is a subset of the key set"),
                (s.cancelled.is_subset(&s.keys), "the cancelled set is a subset of the key set"),
                (s.open || s.keys.is_empty(), "a closed selector has no keys"),
                (!blocked || !s.wakeup, "no selection sleeps through a wakeup"),
                (!blocked || !s.interrupted, "no selection sleeps through an interrupt"),
                (!blocked || s.open, "no selection sleeps on a closed selector"),
            ]
        });
        let key_laws = self.keys().flat_map(|(id, key)| {
            let (selector, channel) = (&self.selectors[key.selector], &self.channels[key.channel]);
            let registered = selector.keys.contains(&id);
            let live = registered && !selector.cancelled.contains(&id);
            let known_to_channel = channel.keys.get(&key.selector) == Some(&id);
            let in_range = channel.kind().valid_ops().contains(key.interest | key.ready);
            [
                (key.valid == live, "a key is valid while it is registered and not cancelled"),
                (registered == known_to_channel, "channel and selector agree on their key"),
                (!key.valid || channel.open, "a closed channel has no valid key"),
                (!key.valid || !channel.blocking, "a blocking channel has no valid key"),
                (in_range, "a key has only operations that are valid for its channel"),
            ]
        });
        selector_laws.chain(key_laws).find(|(holds, _)| !holds).map(|(_, law)| law)
    }
}
