//! A key's interest set, ready set and attachment.

use crate::state::{Choices, Effect, State};
use crate::vocabulary::rule::rules;
use crate::{Answer, Attachment, Failure, KeyId, Ops, Rule, Verdict};

rules! {
    /// Setting the interest replaces the interest set, and leaves the ready set alone.
    SET_INTEREST = "key.set-interest", Documented("SelectionKey.interestOps");
    /// `interest-or` adds to the interest set, and returns the previous one.
    INTEREST_OR = "key.interest-or", Documented("SelectionKey.interestOpsOr");
    /// `interest-and` keeps only the given operations, valid for the channel or not, and returns
    /// the previous interest set.
    INTEREST_AND = "key.interest-and", Documented("SelectionKey.interestOpsAnd");
    /// Setting or adding an operation that is not valid for the channel is refused with
    /// `IllegalArgument`.
    INVALID_OPS = "key.invalid-ops", Documented("SelectionKey.interestOps");
    /// An invalid key refuses to show or change its interest set, and to show its ready set, with
    /// `CancelledKey`.
    INVALID_KEY = "key.invalid", Documented("SelectionKey");
    /// Each of the four tests says whether its operation is in the ready set.
    READY_TESTS = "key.ready-tests", Documented("SelectionKey.isReadable");
    /// Any key, valid or not, keeps its attachment until `attach` replaces and returns it.
    ATTACHMENT = "key.attachment", Documented("SelectionKey.attach");
    /// A key names the same channel and selector for ever, valid or not.
    OWNERS = "key.owners", Documented("SelectionKey.channel");
}

impl State {
    pub(super) fn set_interest(
        &mut self,
        k: KeyId,
        ops: Ops,
        effects: &mut Vec<Effect>,
        choices: &mut Choices,
    ) -> Verdict {
        self.refuse_interest(k, ops, choices).unwrap_or_else(|| {
            self.change_interest(k, ops, SET_INTEREST, effects);
            self.by(SET_INTEREST, Answer::Ok)
        })
    }

    pub(super) fn interest_or(
        &mut self,
        k: KeyId,
        ops: Ops,
        effects: &mut Vec<Effect>,
        choices: &mut Choices,
    ) -> Verdict {
        self.refuse_interest(k, ops, choices).unwrap_or_else(|| {
            let old = self.change_interest(k, self.keys[k].interest | ops, INTEREST_OR, effects);
            self.by(INTEREST_OR, Answer::Ops(old))
        })
    }

    pub(super) fn interest_and(
        &mut self,
        k: KeyId,
        ops: Ops,
        effects: &mut Vec<Effect>,
    ) -> Verdict {
        self.if_valid(k, |state| {
            let old = state.change_interest(k, state.keys[k].interest & ops, INTEREST_AND, effects);
            state.by(INTEREST_AND, Answer::Ops(old))
        })
    }

    fn refuse_interest(&mut self, k: KeyId, ops: Ops, choices: &mut Choices) -> Option<Verdict> {
        let key = &self.keys[k];
        let valid_ops = self.channels[key.channel].kind().valid_ops();
        let checks = [
            (!key.valid, INVALID_KEY, Failure::CancelledKey),
            (!valid_ops.contains(ops), INVALID_OPS, Failure::IllegalArgument),
        ];
        self.refusal(&checks, choices).inspect(|_| self.leave_unchanged(k))
    }

    /// Returns the previous interest set.
    pub(super) fn change_interest(
        &mut self,
        k: KeyId,
        interest: Ops,
        rule: Rule,
        effects: &mut Vec<Effect>,
    ) -> Ops {
        effects.push(Effect::PostInterest(k));
        let key = &mut self.keys[k];
        (key.why.interest, key.why.ready) = (rule, rule);
        std::mem::replace(&mut key.interest, interest)
    }

    pub(super) fn post_interest(&mut self, k: KeyId) {
        self.keys[k].posted_interest = self.keys[k].interest;
        self.note_late_change(k);
    }

    pub(super) fn interest(&mut self, k: KeyId) -> Verdict {
        let (rule, interest) = (self.keys[k].why.interest, self.keys[k].interest);
        self.if_valid(k, |state| state.by(rule, Answer::Ops(interest)))
    }

    pub(super) fn ready(&mut self, k: KeyId) -> Verdict {
        let (rule, ready) = (self.keys[k].why.ready, self.keys[k].ready);
        self.if_valid(k, |state| state.by(rule, Answer::Ops(ready)))
    }

    pub(super) fn test_ready(&mut self, k: KeyId, op: Ops) -> Verdict {
        self.if_valid(k, |state| {
            state.by(READY_TESTS, Answer::Bool(state.keys[k].ready.contains(op)))
        })
    }

    fn if_valid(&mut self, k: KeyId, then: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        if self.keys[k].valid { then(self) } else { self.by(INVALID_KEY, Failure::CancelledKey) }
    }

    pub(super) fn attach(&mut self, k: KeyId, attachment: Option<Attachment>) -> Verdict {
        let previous = self.attachment(k);
        self.keys[k].attachment = attachment;
        self.keys[k].why.attachment = self.cite(ATTACHMENT);
        previous
    }

    pub(super) fn attachment(&mut self, k: KeyId) -> Verdict {
        self.by(self.keys[k].why.attachment, Answer::Attachment(self.keys[k].attachment))
    }

    pub(super) fn channel_of(&mut self, k: KeyId) -> Verdict {
        self.by(OWNERS, Answer::Channel(self.keys[k].channel))
    }

    pub(super) fn selector_of(&mut self, k: KeyId) -> Verdict {
        self.by(OWNERS, Answer::Selector(self.keys[k].selector))
    }
}
