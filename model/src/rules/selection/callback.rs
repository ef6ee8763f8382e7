//! Step 4 in the callback form, and what a callback may do.

use crate::state::{Choices, Phase, Stage, State, Watch};
use crate::vocabulary::rule::rules;
use crate::{Answer, Failure, KeyId, Ops, Profile, SelectorId, Verdict};

rules! {
    /// The callback form replaces the ready set of each ready key, passes the key to the callback
    /// once, and counts it.
    EACH_KEY = "callback.each-key", Documented("Selector.select(Consumer, long)");
    /// The callback form neither adds to the selected set nor removes from it.
    LEAVES_SELECTED = "callback.leaves-selected", Documented("Selector.select(Consumer, long)");
    /// The ready keys may reach the callback in any order.
    ANY_ORDER = "callback.any-order", Open;
    /// A key that an earlier callback cancelled or changed may be passed on as it was found, as it
    /// is now, or not at all.
    CHANGED_KEY = "callback.changed-key", Open;
    /// Selecting from inside a callback of the same selector is refused with `IllegalState`.
    NO_REENTRY = "callback.no-reentry", Customary;
    /// If a callback closes the selector, the selection fails with `ClosedSelector` when that
    /// callback ends.
    CLOSES = "callback.closes", Documented("Selector.select(Consumer, long)");
    /// What a callback throws reaches the caller, the remaining keys wait for the next selection,
    /// and the wakeup that was pending may survive.
    THROWS = "callback.throws", Documented("Selector.select(Consumer, long)");
}

/// How a selector treats the keys that an earlier callback touched.
#[derive(Clone, Copy)]
enum Treatment {
    AsFound,
    AsNow,
    Skip,
}

impl State {
    pub(super) fn call_back(&mut self, s: SelectorId, due: Vec<Watch>, choices: &mut Choices) {
        let wakeup_remains = self.wakeup_remains(s, choices);
        self.explain_callbacks(s);
        let due = self.limit_batch(s, due, choices);
        let seen =
            Answer::seen(due.iter().filter_map(|watch| self.pass(watch, self.found_ops(watch))));
        let verdict = self.conclude(s, EACH_KEY, seen);
        self.finish(s, wakeup_remains, verdict);
    }

    pub(super) fn call_back_and_pause(
        &mut self,
        s: SelectorId,
        mut due: Vec<Watch>,
        choices: &mut Choices,
    ) {
        let ready = || due.iter().filter(|watch| !self.found_ops(watch).is_empty());
        let named = |watch: &&Watch| matches!(choices.foreseen, Some(Answer::Seen(seen)) if seen.iter().any(|&(k, _)| k == watch.key));
        let Some(&first) = ready().find(named).or(ready().next()) else {
            return self.call_back(s, due, choices);
        };
        // Events that map to no operation (`empty-return`) may be handled before the first callback.
        let handled: Vec<_> = due
            .extract_if(.., |watch| {
                *watch == first || self.found_ops(watch).is_empty() && choices.either(self, false)
            })
            .collect();
        self.explain_callbacks(s);
        self.cite(ANY_ORDER);
        for watch in &handled {
            self.pass(watch, self.found_ops(watch));
        }
        let selection = self.selection_mut(s);
        (selection.watches, selection.phase) = (due, Phase::Paused(first.key));
    }

    pub(super) fn first_callback(&mut self, k: KeyId) -> Verdict {
        self.by(EACH_KEY, Answer::seen([(k, self.keys[k].ready)]))
    }

    pub(in crate::rules) fn return_from_callback(&mut self, s: SelectorId) -> Stage {
        self.selection_mut(s).phase = Phase::Resuming;
        Stage::Awaiting(s)
    }

    pub(super) fn resume_callbacks(&mut self, s: SelectorId, choices: &mut Choices) {
        if !self.selectors[s].open {
            let verdict = self.by(CLOSES, Failure::ClosedSelector);
            return self.finish(s, false, verdict);
        }
        let wakeup_remains = self.wakeup_remains(s, choices);
        let remaining = self.selection(s).watches.clone();
        let mut treatment = |state: &mut Self, habit, applies: bool| {
            if applies {
                state.cite(CHANGED_KEY);
            }
            let options = [habit, Treatment::AsFound, Treatment::AsNow, Treatment::Skip];
            if applies { choices.any(state, &options) } else { habit }
        };
        let (for_cancelled, for_changed) = match self.dialect.habits() {
            Profile::Spec => (Treatment::Skip, Treatment::AsFound),
            Profile::Jdk | Profile::Jdk8 => (Treatment::AsNow, Treatment::AsNow),
        };
        let any_cancelled = remaining.iter().any(|watch| !self.keys[watch.key].valid);
        let any_changed = remaining.iter().any(|watch| self.is_changed(watch));
        let for_cancelled = treatment(self, for_cancelled, any_cancelled);
        let for_changed = treatment(self, for_changed, any_changed);

        let seen = Answer::seen(remaining.iter().filter_map(|watch| {
            let found = match self.keys[watch.key].valid {
                false => self.treat(watch, for_cancelled)?,
                true if self.is_changed(watch) => self.treat(watch, for_changed)?,
                true => self.found_ops(watch),
            };
            self.pass(watch, found)
        }));
        let verdict = self.by(EACH_KEY, seen);
        self.finish(s, wakeup_remains, verdict);
    }

    pub(in crate::rules) fn throw_from_callback(
        &mut self,
        s: SelectorId,
        choices: &mut Choices,
    ) -> Verdict {
        let survives_by_habit = self.dialect.habits() != Profile::Spec;
        let may_survive = self.selection(s).woken == Some(true) && self.selectors[s].open;
        if may_survive {
            self.selectors[s].wakeup =
                choices.either(self, survives_by_habit || self.selectors[s].wakeup);
        }
        self.selectors[s].selection = None;
        self.by(THROWS, Answer::Ok)
    }

    fn is_changed(&self, watch: &Watch) -> bool {
        self.keys[watch.key].interest != watch.interest
            || self.current_ops(watch) != self.sample(watch).ready_ops(watch.interest)
    }

    fn treat(&self, watch: &Watch, treatment: Treatment) -> Option<Ops> {
        match treatment {
            Treatment::AsFound => Some(self.sample(watch).ready_ops(watch.interest)),
            Treatment::AsNow => Some(self.current_ops(watch)),
            Treatment::Skip => None,
        }
    }

    /// Replaces the key's ready set, and gives what the callback sees if it is called.
    fn pass(&mut self, watch: &Watch, found: Ops) -> Option<(KeyId, Ops)> {
        self.replace_ready(watch, found, EACH_KEY);
        let readable = if self.keys[watch.key].valid { found } else { Ops::empty() };
        (!found.is_empty()).then_some((watch.key, readable))
    }

    fn explain_callbacks(&mut self, s: SelectorId) {
        self.explain_all(s);
        self.cite(LEAVES_SELECTED);
        for &k in &self.selectors[s].keys {
            self.keys[k].why.selected = LEAVES_SELECTED;
        }
    }
}
