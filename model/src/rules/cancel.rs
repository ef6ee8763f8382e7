//! The end of a key: invalid at once, deregistered later.

use super::key;
use crate::state::{Effect, State};
use crate::vocabulary::rule::rules;
use crate::{Answer, KeyId, Rule, Verdict};

rules! {
    /// A cancelled key is invalid at once, and for ever.
    INVALIDATES = "cancel.invalidates", Documented("SelectionKey.cancel");
    /// A cancelled key stays in its sets, and its channel stays registered, until that selector's
    /// next selection or its close.
    DEFERRED = "cancel.deferred", Documented("Selector");
    /// Cancelling an invalid key does nothing.
    TWICE = "cancel.twice", Documented("SelectionKey.cancel");
}

impl State {
    pub(super) fn cancel(&mut self, k: KeyId, effects: &mut Vec<Effect>) -> Verdict {
        let rule = if self.keys[k].valid { INVALIDATES } else { TWICE };
        effects.extend(self.invalidate(k, rule));
        self.by(rule, Answer::Ok)
    }

    pub(super) fn is_valid(&mut self, k: KeyId) -> Verdict {
        self.by(self.keys[k].why.valid, Answer::Bool(self.keys[k].valid))
    }

    pub(super) fn invalidate(&mut self, k: KeyId, rule: Rule) -> Option<Effect> {
        let key = &mut self.keys[k];
        if !key.valid {
            return None;
        }
        (key.valid, key.why.valid, key.why.attachment) = (false, rule, key::ATTACHMENT);
        Some(Effect::Enlist(k))
    }

    pub(super) fn enlist(&mut self, k: KeyId) {
        let s = self.keys[k].selector;
        if self.selectors[s].keys.contains(&k) {
            self.selectors[s].cancelled.insert(k);
            self.ground_membership(k, DEFERRED);
        }
    }

    /// Takes the key out of all three sets, and from its channel.
    pub(super) fn deregister(&mut self, k: KeyId, rule: Rule) {
        let key = &self.keys[k];
        let selector = &mut self.selectors[key.selector];
        if selector.keys.remove(&k) {
            selector.selected.remove(&k);
            selector.cancelled.remove(&k);
            self.channels[key.channel].keys.remove(&key.selector);
            self.ground_membership(k, rule);
        }
    }

    fn ground_membership(&mut self, k: KeyId, rule: Rule) {
        self.cite(rule);
        let key = &mut self.keys[k];
        (key.why.registered, key.why.selected, key.why.found) = (rule, rule, rule);
        self.channels[key.channel].why.keys = rule;
    }
}
