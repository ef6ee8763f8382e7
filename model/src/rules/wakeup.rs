//! The two ways to end a selection from outside: `wakeup`, and interrupting its thread.

use super::close;
use crate::state::{Choices, State};
use crate::vocabulary::rule::rules;
use crate::{Activity, Answer, SelectorId, Verdict};

rules! {
    /// A wakeup ends the selection that is blocked.
    ENDS_SELECTION = "wakeup.ends-selection", Documented("Selector.wakeup");
    /// A wakeup that finds no selection waiting stays pending, and keeps the next one from waiting.
    REMEMBERED = "wakeup.remembered", Documented("Selector.wakeup");
    /// Any number of wakeups between two selections count as one.
    COALESCES = "wakeup.coalesces", Documented("Selector.wakeup");
    /// Every form of selection uses up a pending wakeup, and nothing else does.
    USED_UP = "wakeup.used-up", Documented("Selector.selectNow");
    /// A wakeup that comes while a selection is using up an earlier one may merge with it.
    MAY_MERGE = "wakeup.may-merge", Open;
    /// Interrupting the selecting thread ends its blocked selection.
    INTERRUPT_ENDS = "interrupt.ends-selection", Documented("Selector");
    /// The interrupt status stays set, and keeps every selection from waiting, until it is cleared.
    INTERRUPT_STICKS = "interrupt.sticks", Documented("Selector");
    /// Once the interrupt status is cleared, selections wait again.
    INTERRUPT_CLEARED = "interrupt.cleared", Documented("Thread.interrupted");
}

impl State {
    pub(super) fn wakeup(&mut self, s: SelectorId) -> Verdict {
        let selector = &mut self.selectors[s];
        if !selector.open {
            return self.by(close::HARMLESS, Answer::Ok);
        }
        let rule = match selector.activity() {
            _ if selector.wakeup => COALESCES,
            Activity::Blocked => ENDS_SELECTION,
            _ => REMEMBERED,
        };
        (selector.wakeup, selector.why.wakeup) = (true, rule);
        self.by(rule, Answer::Ok)
    }

    /// Step 2 of a selection takes the pending wakeup, if there is one.
    pub(super) fn take_wakeup(&mut self, s: SelectorId) {
        let selector = &mut self.selectors[s];
        let woken = std::mem::take(&mut selector.wakeup);
        if woken {
            selector.why.waits = if selector.why.wakeup == COALESCES { COALESCES } else { USED_UP };
            self.cite(USED_UP);
        }
        self.selection_mut(s).woken = Some(woken);
    }

    /// Whether a wakeup is still pending after step 5.
    pub(super) fn wakeup_remains(&mut self, s: SelectorId, choices: &mut Choices) -> bool {
        let pending = self.selectors[s].wakeup;
        if pending && self.selection(s).woken == Some(true) {
            self.cite(MAY_MERGE);
            return choices.either(self, true);
        }
        pending
    }

    pub(super) fn interrupt(&mut self, s: SelectorId) -> Verdict {
        let selector = &mut self.selectors[s];
        let blocked = selector.activity() == Activity::Blocked;
        let rule = if blocked { INTERRUPT_ENDS } else { INTERRUPT_STICKS };
        (selector.interrupted, selector.why.interrupted) = (true, rule);
        self.by(rule, Answer::Ok)
    }

    pub(super) fn clear_interrupt(&mut self, s: SelectorId) -> Verdict {
        let selector = &mut self.selectors[s];
        if !std::mem::take(&mut selector.interrupted) {
            return self.by(INTERRUPT_CLEARED, Answer::Bool(false));
        }
        selector.why.waits = INTERRUPT_CLEARED;
        self.by(INTERRUPT_STICKS, Answer::Bool(true))
    }
}
