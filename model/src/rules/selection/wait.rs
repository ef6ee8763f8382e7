//! Step 2: asking for readiness, and waiting for it.

use crate::rules::{close, wakeup};
use crate::state::{Choices, Phase, State, Watch};
use crate::vocabulary::rule::rules;
use crate::{Answer, Failure, Profile, Quirk, Rule, SelectorId, Wait};

rules! {
    /// A blocking selection waits until a key is ready, a wakeup is pending, the thread is
    /// interrupted, the selector is closed or the time is up, and ends for no other reason.
    BLOCKS = "select.blocks", Documented("Selector.select");
    /// A ready key keeps a selection from waiting even if it is selected already and will not be
    /// counted.
    BUSY_LOOP = "select.busy-loop", Customary;
    /// A non-blocking selection never waits.
    NEVER_WAITS = "select.now", Documented("Selector.selectNow");
    /// A timed selection that finds nothing returns when its time is up, and not before.
    TIMEOUT = "select.timeout", Documented("Selector.select");
    /// A blocked selection may end, with 0, when a key that was cancelled during it becomes ready.
    CANCELLED_KEY_MAY_END = "select.cancelled-key-may-end", Open;
    /// A blocked selection may end when one of its channels is closed, and may then leave that key
    /// for the next selection to deregister.
    CLOSE_MAY_END = "select.closed-channel-may-end", Open;
}

impl State {
    /// Takes one silent step of step 2, and says whether there was one to take.
    pub(super) fn ask(&mut self, s: SelectorId, choices: &mut Choices) -> bool {
        let selection = self.selection(s);
        let unasked = selection.watches.iter().filter(|watch| watch.sample.is_none()).count();
        let pending = unasked + usize::from(selection.woken.is_none());
        if choices.racing() && pending > 0 {
            let turn = choices.index(self, pending);
            if turn < unasked {
                self.ask_about(s, turn..turn + 1)
            } else {
                self.take_wakeup(s)
            }
            return true;
        }

        let reason = self.reason_to_end(s);
        let Some((rule, next)) =
            reason.map(|rule| (rule, Phase::Sweeping)).or_else(|| self.excuse_to_end(s, choices))
        else {
            return self.sleep(s);
        };
        self.ask_about(s, 0..unasked);
        if self.selection(s).woken.is_none() {
            self.take_wakeup(s);
        }
        self.selectors[s].why.ended = self.cite(rule);
        if self.selectors[s].interrupted {
            self.selectors[s].why.interrupted = wakeup::INTERRUPT_STICKS;
        }
        let selection = self.selection_mut(s);
        (selection.phase, selection.expired) = (next, rule == TIMEOUT);
        true
    }

    /// Samples some of the keys that have no sample yet.
    fn ask_about(&mut self, s: SelectorId, turn: std::ops::Range<usize>) {
        let mut watches = std::mem::take(&mut self.selection_mut(s).watches);
        let unasked = watches.iter_mut().filter(|watch| watch.sample.is_none());
        for watch in unasked.skip(turn.start).take(turn.len()) {
            watch.sample = Some(self.sample(watch));
        }
        self.selection_mut(s).watches = watches;
    }

    /// Forgets the samples, which showed nothing, and says whether there were any.
    fn sleep(&mut self, s: SelectorId) -> bool {
        let selection = self.selection_mut(s);
        selection.watches.iter_mut().for_each(|watch| watch.sample = None);
        selection.woken.take().is_some()
    }

    pub(super) fn is_asleep(&self, s: SelectorId) -> bool {
        let selection = self.selection(s);
        let asking =
            selection.woken.is_some() || selection.watches.iter().any(|w| w.sample.is_some());
        !asking && self.reason_to_end(s).is_none()
    }

    /// The rule by which the selection must stop waiting.
    fn reason_to_end(&self, s: SelectorId) -> Option<Rule> {
        let (selector, selection) = (&self.selectors[s], self.selection(s));
        let ready = |watch: &&Watch| self.is_live(watch.key) && self.has_event(watch);
        if selection.wait == Wait::No {
            Some(NEVER_WAITS)
        } else if !selector.open {
            Some(close::ENDS_SELECTION)
        } else if let Some(watch) = selection.watches.iter().find(ready) {
            Some(if self.would_count(s, watch) {
                self.readiness_rules(watch)[1]
            } else {
                BUSY_LOOP
            })
        } else if selection.woken.unwrap_or(selector.wakeup) {
            let coalesced = selector.why.wakeup == wakeup::COALESCES;
            Some(if coalesced { wakeup::REMEMBERED } else { selector.why.wakeup })
        } else if selector.interrupted {
            Some(selector.why.interrupted)
        } else {
            // No other step runs beside a timed selection, so nothing can come before its time is up.
            matches!(selection.wait, Wait::Millis(_)).then_some(TIMEOUT)
        }
    }

    /// The open choice by which the selection stops waiting though it need not, and where it goes on.
    fn excuse_to_end(&mut self, s: SelectorId, choices: &mut Choices) -> Option<(Rule, Phase)> {
        let ours = self.dialect.habits() == Profile::Spec;
        if self.selection(s).channel_closed {
            self.cite(CLOSE_MAY_END);
            if choices.either(self, ours) {
                return Some((
                    CLOSE_MAY_END,
                    choices.any(self, &[Phase::Sweeping, Phase::Publishing]),
                ));
            }
        }
        if self.selection(s).watches.iter().any(|watch| self.has_event(watch)) {
            self.cite(CANCELLED_KEY_MAY_END);
            if choices.either(self, !ours) {
                return Some((CANCELLED_KEY_MAY_END, Phase::Sweeping));
            }
        }
        None
    }

    pub(in crate::rules) fn report_close(&mut self, s: SelectorId) {
        let selection = self.selectors[s].selection.as_mut();
        if let Some(selection) =
            selection.filter(|s| matches!(s.phase, Phase::Taking(_) | Phase::Asking))
        {
            selection.channel_closed = true;
        }
    }

    /// What a timed selection answers when it has waited in vain. Without a wait, it would be `empty`.
    pub(super) fn expiry_answer(&mut self, s: SelectorId, empty: Answer) -> Answer {
        let wait = self.selection(s).wait;
        let truncated = match wait {
            Wait::Millis(millis) if self.dialect.has(Quirk::TimeoutTruncated) => {
                Wait::Millis(millis % (1 << 32))
            }
            _ => wait,
        };
        match (wait.expiry(), truncated.expiry()) {
            (Some(_), _) => Answer::Timeout,
            (None, Some(_)) => empty,
            (None, None) => {
                self.lost_track = true;
                Failure::Hang.into()
            }
        }
    }
}
