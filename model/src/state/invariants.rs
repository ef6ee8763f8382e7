//! Laws that hold between any two steps, under every profile. The rules never consult them.

#[cfg(test)]
mod tests;

use super::{Activity, Phase, State};
use crate::{Answer, Call, KeyId, SelectorCall, Verdict};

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
        first_broken(selector_laws.chain(key_laws))
    }

    /// The first law that is broken by coming here from `before`, by `call` with `answer`.
    pub fn broken_step_law(
        &self,
        before: &State,
        call: Call,
        answer: &Answer,
    ) -> Option<&'static str> {
        let selector_laws = before.selectors().flat_map(|(s, old)| {
            let new = &self.selectors[s];
            let on_it = if let Call::Selector(t, call) = call {
                Some(call).filter(|_| t == s)
            } else {
                None
            };
            let selects = matches!(on_it, Some(SelectorCall::Select(..)));
            let count = match (answer, new.selection.as_ref().map(|selection| &selection.phase)) {
                (Answer::Count(count), _) if selects => Some(*count),
                (_, Some(Phase::Over(Verdict { answer: Answer::Count(count), .. }))) => {
                    Some(*count).filter(|_| old.activity() == Activity::Blocked)
                }
                _ => None,
            };
            let gained = |k: &&KeyId| {
                !old.selected.contains(k) || !before.keys[**k].ready.contains(self.keys[**k].ready)
            };
            let woken = old.wakeup || on_it == Some(SelectorCall::Wakeup);
            let could_use_it = selects || old.activity() != Activity::Idle;
            [
                (
                    count.is_none_or(|count| {
                        count as usize == new.selected.iter().filter(gained).count()
                    }),
                    "a count is the number of keys that were added or gained a bit",
                ),
                (
                    !woken || new.wakeup || could_use_it || !new.open,
                    "only a selection uses up a wakeup",
                ),
                (!woken || new.activity() != Activity::Blocked, "a wakeup is never lost"),
                (old.open || !new.open, "a closed selector stays closed"),
            ]
        });
        let key_laws = before
            .keys()
            .map(|(k, old)| (old.valid || !self.keys[k].valid, "an invalid key stays invalid"));
        first_broken(selector_laws.chain(key_laws))
    }
}

fn first_broken(mut laws: impl Iterator<Item = (bool, &'static str)>) -> Option<&'static str> {
    laws.find(|(holds, _)| !holds).map(|(_, law)| law)
}
