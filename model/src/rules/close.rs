//! Closing a selector.

use super::sets;
use crate::state::{Effect, State};
use crate::vocabulary::rule::rules;
use crate::{Answer, Failure, KeyId, SelectorId, Verdict};

rules! {
    /// Closing a selector ends its blocked selection, which returns 0.
    ENDS_SELECTION = "close.ends-selection", Documented("Selector.close");
    /// Closing a selector invalidates and deregisters all its keys.
    EVICTS_KEYS = "close.evicts-keys", Documented("Selector.close");
    /// Closing a selector leaves its channels open.
    LEAVES_CHANNELS = "close.leaves-channels", Documented("Selector.close");
    /// A closed selector stays closed, and refuses selections and access to its sets with
    /// `ClosedSelector`.
    FINAL = "close.final", Documented("Selector.close");
    /// On a closed selector `close` and `wakeup` do nothing.
    HARMLESS = "close.harmless", Documented("Selector.close");
    /// Once all selectors and channels are closed, no descriptor or thread of theirs is left.
    RELEASES_ALL = "close.releases-all", Documented("Selector.close");
}

impl State {
    pub(super) fn close_selector(&mut self, s: SelectorId, effects: &mut Vec<Effect>) -> Verdict {
        let selector = &mut self.selectors[s];
        if !selector.open {
            return self.by(HARMLESS, Answer::Ok);
        }
        (selector.open, selector.wakeup) = (false, false);
        effects.extend(selector.keys.iter().map(|&k| Effect::Evict(k)));
        self.by(FINAL, Answer::Ok)
    }

    pub(super) fn evict(&mut self, k: KeyId) {
        self.invalidate(k, EVICTS_KEYS);
        self.deregister(k, EVICTS_KEYS);
        let c = self.keys[k].channel;
        if self.channels[c].open {
            self.channels[c].why.open = self.cite(LEAVES_CHANNELS);
        }
    }

    pub(super) fn selector_is_open(&mut self, s: SelectorId) -> Verdict {
        let open = self.selectors[s].open;
        self.by(if open { sets::STARTS_EMPTY } else { FINAL }, Answer::Bool(open))
    }

    pub(super) fn if_open(
        &mut self,
        s: SelectorId,
        then: impl FnOnce(&mut Self) -> Verdict,
    ) -> Verdict {
        if self.selectors[s].open { then(self) } else { self.refuse_as_closed() }
    }

    pub(super) fn refuse_as_closed(&mut self) -> Verdict {
        self.by(FINAL, Failure::ClosedSelector)
    }
}
