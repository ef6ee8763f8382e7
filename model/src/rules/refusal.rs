//! What all refused calls have in common.

use crate::state::{Choices, State};
use crate::vocabulary::rule::rules;
use crate::{Failure, KeyId, Rule, Verdict};

rules! {
    /// A refused call changes nothing.
    CHANGES_NOTHING = "refusal.changes-nothing", Customary;
    /// A call that can be refused for several reasons may give any one of them.
    ANY_REASON = "refusal.any-reason", Open;
}

/// A check that a call makes: whether it fails, by which rule, and how.
pub(super) type Check = (bool, Rule, Failure);

impl State {
    /// The refusal of a call that fails any of `checks`, which are listed in the habitual order.
    pub(super) fn refusal(&mut self, checks: &[Check], choices: &mut Choices) -> Option<Verdict> {
        let mut failed = checks.iter().filter(|(fails, ..)| *fails);
        let reasons = failed.clone().count();
        let (_, rule, failure) = failed.nth(choices.index(self, reasons))?;
        if reasons > 1 {
            self.cite(ANY_REASON);
        }
        Some(self.by(*rule, failure.clone()))
    }

    pub(super) fn leave_unchanged(&mut self, k: KeyId) {
        let rule = self.cite(CHANGES_NOTHING);
        let why = &mut self.keys[k].why;
        (why.interest, why.attachment) = (rule, rule);
    }
}
