//! Steps 1 and 3: which keys take part in a selection, and with which interest.

use crate::state::{Choices, Phase, State, Watch};
use crate::vocabulary::rule::rules;
use crate::{KeyId, Ops, SelectorId};

rules! {
    /// A selection begins by deregistering every cancelled key, which takes it out of all sets.
    DEREGISTERS = "select.deregisters", Documented("Selector");
    /// A selection goes by each key's interest set as it is when the selection begins.
    TAKES_INTEREST = "select.takes-interest", Documented("Selector");
    /// Registrations and interest changes made during a selection belong to the next one.
    IGNORES_CHANGES = "select.ignores-changes", Documented("Selector");
    /// Keys cancelled during a selection are deregistered before it reports, and are not counted.
    DEREGISTERS_AGAIN = "select.deregisters-again", Documented("Selector");
}

impl State {
    /// Step 1.
    pub(super) fn take_keys(&mut self, s: SelectorId, choices: &mut Choices) {
        if let Some(k) = self.latecomer(s, choices) {
            return self.untaken_mut(s).push(k);
        }
        let untaken = self.untaken(s);
        if untaken.is_empty() {
            let selection = self.selection_mut(s);
            selection.phase = Phase::Asking;
            return;
        }
        let turn = choices.next_of(self, untaken.len());
        let mut taken: Vec<_> = untaken[turn.clone()]
            .iter()
            .map(|&key| Watch { key, interest: self.interest_in_force(key, choices), sample: None })
            .collect();
        self.untaken_mut(s).drain(turn);
        taken.retain(|watch| {
            let cancelled = self.selectors[s].cancelled.contains(&watch.key);
            if cancelled {
                self.deregister(watch.key, DEREGISTERS);
            } else {
                self.cite(TAKES_INTEREST);
            }
            !cancelled
        });
        let watches = &mut self.selection_mut(s).watches;
        watches.append(&mut taken);
        watches.sort_unstable_by_key(|watch| watch.key);
    }

    /// A key that a racing thread registered after step 1 began may still be taken.
    fn latecomer(&self, s: SelectorId, choices: &mut Choices) -> Option<KeyId> {
        if !choices.racing() {
            return None;
        }
        let known = |k| self.untaken(s).contains(&k) || self.watch(s, k).is_some();
        self.selectors[s].keys.iter().copied().find(|&k| !known(k) && choices.either(self, false))
    }

    /// A change whose call has not yet returned may be in force already, or not yet.
    fn interest_in_force(&self, k: KeyId, choices: &mut Choices) -> Ops {
        let key = &self.keys[k];
        let early = key.interest != key.posted_interest && choices.either(self, false);
        if early { key.interest } else { key.posted_interest }
    }

    /// Step 3.
    pub(super) fn sweep(&mut self, s: SelectorId, choices: &mut Choices) {
        let cancelled = &self.selectors[s].cancelled;
        let turn = choices.next_of(self, cancelled.len());
        let swept: Vec<_> = cancelled.iter().copied().skip(turn.start).take(turn.len()).collect();
        if swept.is_empty() {
            self.selection_mut(s).phase = Phase::Publishing;
        }
        for k in swept {
            self.deregister(k, DEREGISTERS_AGAIN);
        }
    }

    /// The selection in progress has no use for the key's new interest.
    pub(in crate::rules) fn note_late_change(&mut self, k: KeyId) {
        if self.selectors[self.keys[k].selector].activity() == crate::Activity::Blocked {
            let rule = self.cite(IGNORES_CHANGES);
            let why = &mut self.keys[k].why;
            (why.found, why.selected) = (rule, rule);
        }
    }

    pub(super) fn watch(&self, s: SelectorId, k: KeyId) -> Option<&Watch> {
        self.selection(s).watches.iter().find(|watch| watch.key == k)
    }

    fn untaken(&self, s: SelectorId) -> &[KeyId] {
        match &self.selection(s).phase {
            Phase::Taking(keys) => keys,
            _ => unreachable!("only step 1 takes keys"),
        }
    }

    fn untaken_mut(&mut self, s: SelectorId) -> &mut Vec<KeyId> {
        match &mut self.selection_mut(s).phase {
            Phase::Taking(keys) => keys,
            _ => unreachable!("only step 1 takes keys"),
        }
    }
}
