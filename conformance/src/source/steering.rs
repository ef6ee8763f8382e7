//! Steering by the model's state, towards what random steps would seldom do or notice.

use std::hash::BuildHasher;

use nio_selector_model::{
    Activity, Answer, Call, KeyId, Object, Ops, Registration, SelectorCall, SelectorId,
};
use rustc_hash::FxBuildHasher;

use super::Dice;
use super::author::Author;
use crate::scenario::{Operand, Verb};

/// Steps that can make a key ready.
const EVENTS: &[Verb] = {
    use Verb::*;
    &[PeerSend, PeerSend, PeerConnect, PeerDrain, FinishConnect, PeerShutdown, PeerClose, PeerReset]
};

/// Steps that a selection in progress has to cope with.
const MEDDLING: &[Verb] = {
    use Verb::*;
    &[
        SetInterest,
        SetInterest,
        Cancel,
        Cancel,
        CloseChannel,
        Register,
        Wakeup,
        Wakeup,
        Interrupt,
        CloseSelector,
        SelectNow,
    ]
};

impl<D: Dice> Author<'_, D> {
    /// Attends to a selection in progress, and says whether it has.
    pub(super) fn steer(&mut self) -> bool {
        let mut activities = self.state.selectors().map(|(s, selector)| (s, selector.activity()));
        let Some((s, activity)) = activities.find(|&(_, activity)| activity != Activity::Idle)
        else {
            return false;
        };
        drop(activities);
        let on = |call| Call::Selector(s, call);
        match (activity, self.dice.roll(100)) {
            (Activity::Ended, ..85) => self.write_and_look(on(SelectorCall::Join)),
            (Activity::Blocked, ..35) => self.disturb(s, EVENTS),
            (Activity::Blocked, ..45) => self.write_and_look(on(SelectorCall::Wakeup)),
            (Activity::Blocked | Activity::InCallback, 45..75) => self.disturb(s, MEDDLING),
            (Activity::InCallback, ..22) => self.write_and_look(on(SelectorCall::CallbackReturn)),
            (Activity::InCallback, ..30) => self.write_and_look(on(SelectorCall::CallbackThrow)),
            _ => return false,
        }
        true
    }

    /// Does one of `verbs` to one of the selector's keys, and sees what the selection makes of it.
    fn disturb(&mut self, s: SelectorId, verbs: &[Verb]) {
        self.cast.selector = Some(s);
        if let Some(k) = self.any_key_of(s) {
            self.cast.turn_to(k, &self.state);
        }
        for _ in 0..4 {
            let verb = self.dice.pick(verbs);
            if self.temperament.uses(verb) && self.write_on_focus(verb).is_some() {
                break;
            }
        }
        if self.dice.chance(60) {
            self.write_and_look(Call::Selector(s, SelectorCall::Join));
        }
    }

    fn any_key_of(&mut self, s: SelectorId) -> Option<KeyId> {
        let keys = &self.state.selector(s)?.keys;
        keys.iter().nth(self.dice.roll(keys.len().max(1))).copied()
    }

    fn write_and_look(&mut self, call: Call) {
        if self.write(call).is_some_and(|answer| answer != Answer::Blocked) && self.dice.chance(50)
        {
            self.look_after(call);
        }
    }

    /// Asks about what `call` should have changed, or should have left alone.
    pub(super) fn look_after(&mut self, call: Call) {
        use Verb::*;
        let questions: &[Verb] = match Verb::of(call) {
            SelectNow | Select | SelectFor | SelectEach | AwaitEach | AwaitEachFor | Join
            | CallbackReturn | CallbackThrow => {
                if let Some(k) = self
                    .cast
                    .selector
                    .and_then(|s| self.any_key_of(s))
                    .filter(|_| self.dice.chance(50))
                {
                    self.cast.turn_to(k, &self.state);
                }
                &[Selected, Ready, Ready, Keys, Registered]
            }
            Register => &[Interest, Attachment, Ready, Keys, Selected],
            SetInterest | InterestOr | InterestAnd => &[Interest, Ready, SelectNow, Selected],
            Cancel | CloseChannel | FinishConnect => {
                &[Valid, Keys, Selected, Registered, Attachment, Register, PeerSeesEnd, SelectNow]
            }
            CloseSelector => &[Valid, Registered, ChannelIsOpen, Keys, Wakeup, SelectNow, KeyFor],
            Remove | IteratorRemove | Clear => &[Selected, Ready, SelectNow],
            Wakeup | Interrupt | ClearInterrupt => &[SelectNow, Select, Select],
            _ if matches!(call, Call::World(..)) => &[SelectNow, Ready],
            _ => &[],
        };
        for &question in questions {
            if self.dice.chance(50) {
                self.write_on_focus(question);
            }
        }
    }

    /// Ends with a look at each selector, and a selection that shows a stray or lost wakeup.
    pub(super) fn close(&mut self) {
        use SelectorCall::{CallbackReturn, Join, Keys, Selected};
        for s in (0..self.cast.selectors).map(SelectorId) {
            for call in [CallbackReturn, Join, Keys, Selected] {
                self.write(Call::Selector(s, call));
            }
        }
        if self.dice.chance(30) {
            self.write_verb(Verb::Select);
        }
    }

    /// A call of the temperament's, drawn again once if this scenario has been there before.
    pub(super) fn draw_novel(&mut self) -> Option<Call> {
        let first = self.draw_legal()?;
        if self.is_new_situation(first) || self.dice.chance(50) {
            return Some(first);
        }
        self.draw_legal().inspect(|&second| _ = self.is_new_situation(second)).or(Some(first))
    }

    fn draw_legal(&mut self) -> Option<Call> {
        (0..8).find_map(|_| {
            let verb = self.temperament.verb(self.dice);
            self.draw(verb, self.temperament.focus).filter(|&call| self.state.permits(call).is_ok())
        })
    }

    /// Notes the verb together with the condition of the key and selector that it meets.
    fn is_new_situation(&mut self, call: Call) -> bool {
        let k = if let Call::Key(k, _) = call { Some(k) } else { self.cast.key };
        let condition = k.and_then(|k| {
            let key = self.state.key(k)?;
            let selector = self.state.selector(key.selector)?;
            Some((
                key.valid,
                key.interest,
                key.ready,
                selector.selected.contains(&k),
                selector.wakeup,
                selector.activity(),
            ))
        });
        let hash = FxBuildHasher.hash_one((Verb::of(call), condition)) as usize;
        let (word, bit) = (&mut self.situations[hash / 64 % 16], 1 << (hash % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Makes the same call on every other key or channel.
    pub(super) fn spread(&mut self, call: Call) {
        let count = match call {
            Call::Selector(..) | Call::OpenSelector(_) | Call::OpenChannel(..) => 0,
            Call::Key(..) => self.cast.keys,
            _ => self.cast.channels,
        };
        for number in 0..count {
            let moved = Verb::rewrite(call, |operand| match operand {
                Operand::Object(Object::Key(_)) => Operand::Object(Object::Key(KeyId(number))),
                Operand::Object(Object::Channel(_)) => {
                    Operand::Object(Object::Channel((number as usize).into()))
                }
                other => other,
            });
            self.write(self.cast.with_fresh_key(moved));
        }
    }

    /// Registers the newest channel so that it is ready, if its kind can be.
    pub(super) fn register_ready(&mut self) {
        let (Some(c), Some(s)) = (self.cast.channel, self.cast.selector) else { return };
        let valid =
            self.state.channel(c).map_or(Ops::empty(), |channel| channel.kind().valid_ops());
        self.write(Call::Register(Registration::new(KeyId(self.cast.keys), c, s, valid)));
        if !valid.contains(Ops::WRITE) {
            self.write_on_focus(if valid == Ops::ACCEPT {
                Verb::PeerConnect
            } else {
                Verb::PeerSend
            });
        }
    }
}
