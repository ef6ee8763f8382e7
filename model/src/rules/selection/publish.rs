//! Step 4: bringing ready sets and the selected set up to date.

use crate::state::{Choices, State, Watch};
use crate::vocabulary::rule::rules;
use crate::{Answer, Form, Ops, Quirk, Rule, SelectorId, Verdict};

rules! {
    /// A ready key that is not in the selected set is added to it, and its ready set is replaced.
    ADDS_KEY = "select.adds-key", Documented("Selector");
    /// A ready key that is in the selected set keeps its ready bits and gains the new ones.
    ACCUMULATES = "select.accumulates", Documented("Selector");
    /// A key that is not ready is left alone: it keeps its stale ready set, and stays selected if
    /// it was.
    LEAVES_ALONE = "select.leaves-alone", Documented("Selector");
    /// A selection returns the number of keys that it added to the selected set or that gained a
    /// ready bit.
    COUNT = "select.count", Documented("Selector.select");
}

impl State {
    pub(super) fn publish(&mut self, s: SelectorId, choices: &mut Choices) {
        let mut due: Vec<_> = self.selection(s).watches.clone();
        due.retain(|watch| self.is_due(s, watch, choices));
        match self.selection(s).form {
            Form::Set => self.publish_to_set(s, due, choices),
            Form::Each => self.call_back(s, due, choices),
            Form::Paused => self.call_back_and_pause(s, due, choices),
        }
    }

    /// Whether step 4 has this key to report. One that is being closed or cancelled by a racing
    /// thread at this moment may be reported or not.
    fn is_due(&self, s: SelectorId, watch: &Watch, choices: &mut Choices) -> bool {
        let selector = &self.selectors[s];
        let settled = selector.open && self.is_live(watch.key);
        self.has_event(watch)
            && (settled
                || choices.racing()
                    && selector.keys.contains(&watch.key)
                    && choices.either(self, false))
    }

    fn publish_to_set(&mut self, s: SelectorId, due: Vec<Watch>, choices: &mut Choices) {
        let wakeup_remains = self.wakeup_remains(s, choices);
        self.explain_all(s);
        let due = self.limit_batch(s, due, choices);
        let count = due.iter().filter(|watch| self.update_key(s, watch)).count();
        let verdict = self.conclude(s, COUNT, Answer::Count(count as u32));
        self.finish(s, wakeup_remains, verdict);
    }

    /// Says whether the key counts.
    fn update_key(&mut self, s: SelectorId, watch: &Watch) -> bool {
        let (k, found, counts) = (watch.key, self.found_ops(watch), self.would_count(s, watch));
        if !self.selectors[s].selected.contains(&k) {
            if counts {
                self.selectors[s].selected.insert(k);
            }
            self.replace_ready(watch, found, ADDS_KEY);
        } else if self.dialect.has(Quirk::ReadyReplaced)
            || self.dialect.has(Quirk::HangupOverwritesReady) && self.sample(watch).is_hangup()
        {
            self.replace_ready(watch, found, ACCUMULATES);
        } else {
            self.keys[k].ready |= found;
            self.keys[k].why.ready = self.cite(ACCUMULATES);
        }
        counts
    }

    pub(super) fn would_count(&self, s: SelectorId, watch: &Watch) -> bool {
        let selected = self.selectors[s].selected.contains(&watch.key);
        let known = if selected { self.keys[watch.key].ready } else { Ops::empty() };
        !known.contains(self.found_ops(watch))
    }

    pub(super) fn replace_ready(&mut self, watch: &Watch, found: Ops, rule: Rule) {
        if found.is_empty() && !self.dialect.has(Quirk::EmptyReturn) {
            return;
        }
        self.cite(rule);
        let key = &mut self.keys[watch.key];
        // Where no stale bit is dropped, a wrong ready set is a matter of readiness.
        key.why.ready = if found.contains(key.ready) { key.why.found } else { rule };
        key.ready = found;
    }

    /// Grounds every key as if it were left alone. Reporting a key then overrides that.
    pub(super) fn explain_all(&mut self, s: SelectorId) {
        for index in 0..self.selection(s).watches.len() {
            let watch = self.selection(s).watches[index];
            if !self.keys[watch.key].valid {
                continue;
            }
            let [_, found] = self.readiness_rules(&watch).map(|rule| self.cite(rule));
            if !self.has_event(&watch) {
                self.cite(LEAVES_ALONE);
            }
            let selected = self.selectors[s].selected.contains(&watch.key);
            let why = &mut self.keys[watch.key].why;
            (why.found, why.ready) = (found, LEAVES_ALONE);
            why.selected = if selected { LEAVES_ALONE } else { found };
        }
    }

    pub(super) fn conclude(&mut self, s: SelectorId, rule: Rule, answer: Answer) -> Verdict {
        self.cite(rule);
        if self.selection(s).expired {
            return Verdict { answer: self.expiry_answer(s, answer), rule: super::wait::TIMEOUT };
        }
        Verdict { answer, rule }
    }
}
