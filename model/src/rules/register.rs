//! `register`: where keys come from.

use super::refusal;
use super::selection::IGNORES_CHANGES;
use crate::state::{Aside, Choices, Effect, KeyGrounds, State};
use crate::vocabulary::rule::rules;
use crate::{Activity, Answer, Failure, Key, KeyId, Ops, Profile, Quirk, Registration, Verdict};

rules! {
    /// Registering a channel that has no key in the selector makes a valid key with the given
    /// interest and attachment and an empty ready set, and adds it to the key set.
    NEW_KEY = "register.new-key", Documented("SelectableChannel.register");
    /// Registering a channel again returns its existing key, with interest and attachment
    /// replaced and all else kept.
    SAME_KEY = "register.same-key", Documented("SelectableChannel.register");
    /// Operations that are not valid for the channel are refused with `IllegalArgument`.
    INVALID_OPS = "register.invalid-ops", Documented("SelectableChannel.register");
    /// A closed channel is refused with `ClosedChannel`.
    CLOSED_CHANNEL = "register.closed-channel", Documented("SelectableChannel.register");
    /// A channel in blocking mode is refused with `IllegalBlockingMode`.
    BLOCKING_CHANNEL = "register.blocking-channel", Documented("SelectableChannel.register");
    /// A closed selector is refused with `ClosedSelector`.
    CLOSED_SELECTOR = "register.closed-selector", Documented("SelectableChannel.register");
    /// A channel whose key is cancelled but not yet deregistered is refused with `CancelledKey`.
    CANCELLED_KEY = "register.cancelled-key", Documented("SelectableChannel.register");
}

impl State {
    pub(super) fn register(
        &mut self,
        call: Registration,
        effects: &mut Vec<Effect>,
        choices: &mut Choices,
    ) -> Verdict {
        let channel = &self.channels[call.channel];
        let existing = channel.keys.get(&call.selector).copied();
        let mut checks = [
            (
                !channel.kind().valid_ops().contains(call.interest),
                INVALID_OPS,
                Failure::IllegalArgument,
            ),
            (!channel.open, CLOSED_CHANNEL, Failure::ClosedChannel),
            (channel.blocking, BLOCKING_CHANNEL, Failure::IllegalBlockingMode),
            (!self.selectors[call.selector].open, CLOSED_SELECTOR, Failure::ClosedSelector),
            (existing.is_some_and(|k| !self.keys[k].valid), CANCELLED_KEY, Failure::CancelledKey),
        ];
        if self.dialect.habits() == Profile::Jdk8 {
            checks.swap(0, 1);
        }
        match (self.refusal(&checks, choices), existing) {
            (Some(refusal), _) => self.refuse_registration(call, existing, refusal),
            (None, Some(k)) => self.register_again(k, call, effects),
            (None, None) => self.register_anew(call, effects),
        }
    }

    fn register_anew(&mut self, call: Registration, effects: &mut Vec<Effect>) -> Verdict {
        let Registration { key: k, channel, selector, interest, attachment } = call;
        let activity = self.selectors[selector].activity();
        if activity == Activity::Blocked && self.dialect.has(Quirk::RegisterWaits) {
            self.lost_track = true;
            return self.by(NEW_KEY, Failure::Hang);
        }
        let unfound = if activity == Activity::Idle { NEW_KEY } else { IGNORES_CHANGES };
        let key = Key {
            channel,
            selector,
            valid: true,
            interest,
            ready: Ops::empty(),
            attachment,
            posted_interest: Ops::empty(),
            why: Aside(KeyGrounds {
                found: unfound,
                selected: unfound,
                ..KeyGrounds::all(NEW_KEY)
            }),
        };
        self.keys.insert(k, key);
        self.selectors[selector].keys.insert(k);
        self.channels[channel].keys.insert(selector, k);
        self.channels[channel].why.keys = NEW_KEY;
        effects.push(Effect::PostInterest(k));
        self.by(NEW_KEY, Answer::Key(Some(k)))
    }

    fn register_again(
        &mut self,
        k: KeyId,
        call: Registration,
        effects: &mut Vec<Effect>,
    ) -> Verdict {
        self.change_interest(k, call.interest, SAME_KEY, effects);
        let key = &mut self.keys[k];
        (key.attachment, key.why.attachment) = (call.attachment, SAME_KEY);
        self.by(SAME_KEY, Answer::Key(Some(k)))
    }

    fn refuse_registration(
        &mut self,
        call: Registration,
        existing: Option<KeyId>,
        refusal: Verdict,
    ) -> Verdict {
        self.channels[call.channel].why.keys = self.cite(refusal::CHANGES_NOTHING);
        if let Some(k) = existing {
            self.leave_unchanged(k);
            if refusal.rule == CANCELLED_KEY && self.dialect.has(Quirk::FailedRegisterAttaches) {
                self.keys[k].attachment = call.attachment;
            }
        }
        refusal
    }
}
