//! A selector's key set and selected set, as its user sees them.

use super::{selection, wakeup};
use crate::state::{Aside, SelectorGrounds, State};
use crate::vocabulary::rule::rules;
use crate::{Answer, Failure, KeyId, Selector, SelectorId, Verdict};

rules! {
    /// A new selector is open, and its key set and selected set are empty.
    STARTS_EMPTY = "sets.start-empty", Documented("Selector");
    /// The key set holds a key from its registration until it is deregistered.
    KEY_SET = "sets.keys", Documented("Selector.keys");
    /// The selected set holds a key from when a selection adds it until it is removed or
    /// deregistered.
    SELECTED_SET = "sets.selected", Documented("Selector.selectedKeys");
    /// Removing a key from the selected set takes that key out and changes nothing else.
    REMOVE = "sets.remove", Documented("Selector.selectedKeys");
    /// Users can neither change the key set nor add to the selected set.
    GUARDED = "sets.guarded", Documented("Selector");
}

impl State {
    pub(super) fn open_selector(&mut self, s: SelectorId) -> Verdict {
        let why = SelectorGrounds {
            wakeup: STARTS_EMPTY,
            interrupted: wakeup::INTERRUPT_CLEARED,
            waits: selection::BLOCKS,
            ended: STARTS_EMPTY,
        };
        let selector = Selector {
            open: true,
            keys: [].into(),
            selected: [].into(),
            cancelled: [].into(),
            wakeup: false,
            interrupted: false,
            selection: None,
            why: Aside(why),
        };
        self.selectors.insert(s, selector);
        self.by(STARTS_EMPTY, Answer::Ok)
    }

    pub(super) fn key_set(&mut self, s: SelectorId) -> Verdict {
        self.if_open(s, |state| {
            state.by(KEY_SET, Answer::keys(state.selectors[s].keys.iter().copied()))
        })
    }

    pub(super) fn selected_set(&mut self, s: SelectorId) -> Verdict {
        self.if_open(s, |state| {
            state.by(SELECTED_SET, Answer::keys(state.selectors[s].selected.iter().copied()))
        })
    }

    pub(super) fn remove_selected(&mut self, k: KeyId) -> Verdict {
        self.if_open(self.keys[k].selector, |state| {
            let ground = state.keys[k].why.selected;
            let was_selected = state.deselect(k);
            state.by(ground, Answer::Bool(was_selected))
        })
    }

    pub(super) fn clear_selected(&mut self, s: SelectorId) -> Verdict {
        self.if_open(s, |state| {
            while let Some(&k) = state.selectors[s].selected.first() {
                state.deselect(k);
            }
            state.by(REMOVE, Answer::Ok)
        })
    }

    fn deselect(&mut self, k: KeyId) -> bool {
        let rule = self.cite(REMOVE);
        let key = &mut self.keys[k];
        let was_selected = self.selectors[key.selector].selected.remove(&k);
        if was_selected {
            (key.why.selected, key.why.ready, key.why.registered) = (rule, rule, rule);
        }
        was_selected
    }

    pub(super) fn tamper_with_sets(&mut self, k: KeyId) -> Verdict {
        self.if_open(self.keys[k].selector, |state| {
            state.by(GUARDED, Failure::UnsupportedOperation)
        })
    }
}
