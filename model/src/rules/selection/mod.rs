//! A selection, in five steps.
//!
//! 1. Deregister the cancelled keys, and take the interest set of the others (`take.rs`).
//! 2. Ask which are ready (`readiness.rs`), and wait if there is nothing to report (`wait.rs`).
//! 3. Deregister the keys that were cancelled meanwhile (`take.rs`).
//! 4. Report the ready keys: in the selected set (`publish.rs`) or to a callback (`callback.rs`).
//! 5. Use up the wakeup, and return.

mod batch;
mod callback;
mod publish;
mod readiness;
mod take;
mod wait;

pub(super) use callback::{EACH_KEY, THROWS};
pub(super) use publish::ADDS_KEY;
pub(super) use readiness::{BY_OPERATION, LEVEL, WRITE};
pub(super) use take::IGNORES_CHANGES;
pub(super) use wait::BLOCKS;

use crate::state::{Choices, Phase, Selection, Stage, State};
use crate::vocabulary::rule::rules;
use crate::{Activity, Answer, Failure, Form, Rule, SelectorId, Verdict, Wait};

rules! {
    /// A selection on an open selector does not fail, whatever happens to its keys meanwhile.
    SUCCEEDS = "select.succeeds", Documented("Selector");
    /// No call on a key, a channel or the key set waits for a selection in progress.
    HOLDS_NOBODY_UP = "select.holds-nobody-up", Documented("Selector");
}

pub(super) static CHAPTERS: [&[Rule]; 6] =
    [RULES, take::RULES, readiness::RULES, wait::RULES, publish::RULES, callback::RULES];

impl State {
    /// Begins a selection. `None` while it is another thread's turn.
    pub(super) fn select(&mut self, s: SelectorId, form: Form, wait: Wait) -> Option<Stage> {
        let selector = &mut self.selectors[s];
        match selector.activity() {
            _ if !selector.open => Some(Stage::Decided(self.refuse_as_closed())),
            Activity::InCallback => {
                Some(Stage::Decided(self.by(callback::NO_REENTRY, Failure::IllegalState)))
            }
            Activity::Blocked | Activity::Ended => None,
            Activity::Idle => {
                let keys = selector.keys.iter().copied().collect();
                selector.selection = Some(Selection::new(form, wait, Phase::Taking(keys)));
                self.cite(SUCCEEDS);
                Some(Stage::Awaiting(s))
            }
        }
    }

    /// Lets the selector's selection take one silent step, and says whether it could.
    pub(crate) fn advance_selection(&mut self, s: SelectorId, choices: &mut Choices) -> bool {
        match self.selectors[s].selection.as_ref().map(|selection| &selection.phase) {
            Some(Phase::Taking(_)) => self.take_keys(s, choices),
            Some(Phase::Asking) => return self.ask(s, choices),
            Some(Phase::Sweeping) => self.sweep(s, choices),
            Some(Phase::Publishing) => self.publish(s, choices),
            Some(Phase::Resuming) => self.resume_callbacks(s, choices),
            Some(Phase::Paused(_) | Phase::Over(_)) | None => return false,
        }
        true
    }

    /// The result of a selection that is over, which frees the selector for the next one.
    pub(crate) fn collect_selection(&mut self, s: SelectorId) -> Option<Verdict> {
        let selection = &mut self.selectors[s].selection;
        match selection.take_if(|selection| matches!(selection.phase, Phase::Over(_)))?.phase {
            Phase::Over(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// What an onlooker sees of a selection that has stopped short of its end.
    pub(crate) fn observe_selection(&mut self, s: SelectorId) -> Option<Verdict> {
        match self.selection(s).phase {
            Phase::Paused(k) => Some(self.first_callback(k)),
            Phase::Asking if self.is_asleep(s) => {
                self.cite(BLOCKS);
                self.explain_all(s);
                Some(Verdict { answer: Answer::Blocked, rule: self.selectors[s].why.waits })
            }
            _ => None,
        }
    }

    /// Whether the selector has no selection that must take another step.
    pub(crate) fn is_at_rest(&self, s: SelectorId) -> bool {
        match self.selectors[s].selection.as_ref().map(|selection| &selection.phase) {
            Some(Phase::Asking) => self.is_asleep(s),
            Some(Phase::Paused(_) | Phase::Over(_)) | None => true,
            Some(_) => false,
        }
    }

    /// Notes that a call went through beside a blocked selection.
    pub(crate) fn note_bystander(&mut self) {
        if self.is_any_blocked() {
            self.cite(HOLDS_NOBODY_UP);
        }
    }

    pub(super) fn is_any_blocked(&self) -> bool {
        self.selectors().any(|(_, selector)| selector.activity() == Activity::Blocked)
    }

    pub(super) fn selection(&self, s: SelectorId) -> &Selection {
        self.selectors[s].selection.as_ref().expect("a selection is in progress")
    }

    pub(super) fn selection_mut(&mut self, s: SelectorId) -> &mut Selection {
        self.selectors[s].selection.as_mut().expect("a selection is in progress")
    }

    /// Step 5.
    fn finish(&mut self, s: SelectorId, wakeup_remains: bool, verdict: Verdict) {
        self.selectors[s].wakeup = wakeup_remains;
        // Only the result is kept, so that selections which end alike leave equal states.
        *self.selection_mut(s) = Selection::new(Form::Set, Wait::No, Phase::Over(verdict));
    }
}
