//! Attending to a selection in progress, which random steps would seldom disturb or end.

use nio_selector_model::{Activity, Call, SelectorCall, SelectorId};

use super::{Author, Dice};
use crate::scenario::Verb::{self, *};

/// Steps that can make a key ready.
const EVENTS: &[Verb] = &[
    PeerSend,
    PeerSend,
    PeerConnect,
    PeerDrain,
    FinishConnect,
    PeerShutdown,
    PeerClose,
    PeerReset,
    ShutdownOutput,
];

/// Steps that a selection in progress has to cope with.
const MEDDLING: &[Verb] = &[
    SetInterest,
    SetInterest,
    SetInterest,
    InterestOr,
    Cancel,
    Cancel,
    CloseChannel,
    Register,
    OpenChannel,
    Wakeup,
    Interrupt,
    CloseSelector,
    SelectNow,
];

impl<D: Dice> Author<'_, D> {
    /// Attends to a selection in progress, and says whether it has.
    pub(super) fn steer(&mut self) -> bool {
        let busy = self.state.selectors().filter(|(_, s)| s.activity() != Activity::Idle).last();
        let Some((s, activity)) = busy.map(|(s, selector)| (s, selector.activity())) else {
            return false;
        };
        let call = match (activity, self.dice.roll(100)) {
            (Activity::Ended, ..85) => SelectorCall::Join,
            (Activity::Blocked, ..35) => return self.disturb(s, EVENTS),
            (Activity::Blocked, ..52) => SelectorCall::Wakeup,
            (Activity::InCallback, ..22) => SelectorCall::CallbackReturn,
            (Activity::InCallback, ..30) => SelectorCall::CallbackThrow,
            (Activity::Blocked | Activity::InCallback, ..82) => return self.disturb(s, MEDDLING),
            _ => return false,
        };
        self.write_and_look(
            Call::Selector(s, call),
            if call == SelectorCall::Wakeup { 0 } else { 60 },
        );
        true
    }

    /// Does one of `verbs` to one of the selector's keys, and says whether it could.
    fn disturb(&mut self, s: SelectorId, verbs: &[Verb]) -> bool {
        self.cast.selector = Some(s);
        if self.dice.chance(60) {
            self.turn_to_any_key();
        }
        let done = self.write_one_of(verbs, 100);
        // A channel that is opened right after a close may get the same descriptor.
        let replaced = done == Some(CloseChannel)
            && self.dice.chance(50)
            && self.write_verb(OpenChannel).is_some();
        if replaced || done == Some(OpenChannel) {
            self.write_on_focus(Register);
        }
        // A selection that ended too early shows it only until it has a reason to end.
        if done.is_some() && self.dice.chance(40) {
            self.write_and_look(Call::Selector(s, SelectorCall::Join), 60);
        }
        done.is_some()
    }

    /// Turns to one of the keys of the selector in focus.
    pub(super) fn turn_to_any_key(&mut self) {
        let Some(selector) = self.cast.selector.and_then(|s| self.state.selector(s)) else {
            return;
        };
        if let Some(&k) = selector.keys.iter().nth(self.dice.roll(selector.keys.len().max(1))) {
            self.cast.turn_to(k, &self.state);
        }
    }
}
