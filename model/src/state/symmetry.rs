//! Making states equal that differ only in their names, or in what can no longer be observed.

use super::{Phase, State};
use crate::{Activity, Answer, ChannelId, KeyId, Ops, Quirk, SelectorId, Verdict};

impl State {
    /// This state, between two steps, with selector and channel `n` renamed to `selectors[n]` and
    /// `channels[n]`.
    ///
    /// Each key is named after its place, `channel * selectors.len() + selector`. Of several keys
    /// of one place, the one with the highest id is kept.
    pub fn renamed(&self, selectors: &[SelectorId], channels: &[ChannelId]) -> State {
        let selector = |s: SelectorId| selectors[usize::from(s)];
        let channel = |c: ChannelId| channels[usize::from(c)];
        let key = |k: KeyId| {
            let key = &self.keys[k];
            KeyId::from(
                usize::from(channel(key.channel)) * selectors.len()
                    + usize::from(selector(key.selector)),
            )
        };
        let mut state = State { lost_track: self.lost_track, ..State::new(self.dialect) };

        for (k, old) in self.keys() {
            let mut new = old.clone();
            (new.channel, new.selector) = (channel(old.channel), selector(old.selector));
            let owner = &self.selectors[old.selector];
            let in_selection = owner.keys.contains(&k) && owner.activity() != Activity::Idle;
            if !old.valid && !in_selection {
                (new.interest, new.posted_interest, new.ready) =
                    (Ops::empty(), Ops::empty(), Ops::empty());
            }
            state.keys.insert(key(k), new);
        }
        for (c, old) in self.channels() {
            let mut new = old.clone();
            new.keys = old.keys.iter().map(|(&s, &k)| (selector(s), key(k))).collect();
            let watched = old.keys.keys().any(|&s| self.selectors[s].activity() != Activity::Idle);
            if !old.open && !watched {
                new.blocking &= self.dialect.has(Quirk::LateEndOfStream) && !old.keys.is_empty();
                new.endpoint = old.endpoint.abandoned();
            }
            state.channels.insert(channel(c), new);
        }
        for (s, old) in self.selectors() {
            let mut new = old.clone();
            for set in [&mut new.keys, &mut new.selected, &mut new.cancelled] {
                *set = set.iter().copied().map(key).collect();
            }
            if let Some(selection) = &mut new.selection {
                selection.watches.iter_mut().for_each(|watch| watch.key = key(watch.key));
                selection.watches.sort_unstable_by_key(|watch| watch.key);
                match &mut selection.phase {
                    Phase::Paused(k) => *k = key(*k),
                    Phase::Over(Verdict { answer, .. }) => {
                        if let Answer::Seen(seen) = answer {
                            *answer = Answer::seen(seen.iter().map(|&(k, ops)| (key(k), ops)));
                        }
                    }
                    _ => {}
                }
            }
            state.selectors.insert(selector(s), new);
        }
        state
    }
}
