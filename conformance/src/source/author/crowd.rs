//! Many channels in one selector, and the same thing done to them all.

use nio_selector_model::{Answer, Call, ChannelId, KeyCall, KeyId, Kind, Object, Ops};

use super::operands::awaited;
use super::{Author, Dice};
use crate::scenario::Operand;
use crate::scenario::Verb::{self, *};
use crate::source::shape::OVERFLOW;

/// A larger crowd is too costly to be anything but ready, and of one kind.
const SMALL: usize = 40;

/// What is done to a whole crowd while it lasts, and to end it.
const CHANGES: &[Verb] = &[SetInterest, SetInterest, Register, Remove, Drain, PeerSend];
const ENDINGS: &[Verb] = &[Cancel, Cancel, CloseChannel];

impl<D: Dice> Author<'_, D> {
    pub(super) fn write_crowd(&mut self, size: usize) {
        (self.temperament.channels, self.temperament.selectors) = (size, 1);
        self.write_verb(OpenSelector);
        match self.dice.roll(if size <= SMALL { 4 } else { 1 }) {
            0 => self.gather_ready(size),
            1 => self.gather(size, |author| drop(author.write_on_focus(Register))),
            _ => self.gather_idle(size),
        }
        self.survey();
        self.count_down(if size <= SMALL / 2 { size } else { OVERFLOW + 1 });
        for _ in 0..(150 / size).min(3) {
            self.ramble(12);
            self.write_in_bulk(CHANGES);
        }
        if size <= 300 || self.dice.chance(30) {
            self.write_in_bulk(ENDINGS);
        }
        self.ramble(12);
        self.look_back();
    }

    fn write_in_bulk(&mut self, verbs: &[Verb]) {
        if self.write_first(&[CallbackReturn, Join]) == Some(Answer::Blocked)
            && self.dice.chance(70)
        {
            self.write_on_focus(Wakeup);
            self.write_on_focus(Join);
        }
        let verb = self.dice.pick(verbs);
        if let Some(call) = self.draw(verb, 0) {
            self.spread(call);
        }
        self.survey();
    }

    /// Selects with one key fewer each time, so that a buffer is once just full and once nearly.
    fn count_down(&mut self, keys: usize) {
        let forms: &[Verb] = self.dice.pick(&[&[SelectEach][..], &[Clear, SelectNow]]);
        let quieted = (0..self.cast.keys).map(KeyId).take(keys);
        let mut restore = Vec::new();
        for k in quieted {
            restore.extend(
                self.state.key(k).map(|key| Call::Key(k, KeyCall::SetInterest(key.interest))),
            );
            self.write(Call::Key(k, KeyCall::SetInterest(Ops::empty())));
            forms.iter().for_each(|&verb| drop(self.write_on_focus(verb)));
        }
        restore.into_iter().for_each(|call| drop(self.write(call)));
    }

    fn gather(&mut self, size: usize, mut register: impl FnMut(&mut Self)) {
        for _ in 0..size {
            if !self.dice.is_spent() && self.write_verb(OpenChannel).is_some() {
                register(self);
            }
        }
    }

    /// Writable channels are ready with no further step.
    fn gather_ready(&mut self, size: usize) {
        let writable =
            |kind: &Kind| matches!(kind, Kind::Tcp | Kind::Unix | Kind::Udp | Kind::PipeSink);
        let mut kinds = self.temperament.kinds.iter().copied().chain(self.abilities.kinds());
        let Some(kind) = kinds.find(writable) else { return self.gather_idle(size) };
        self.temperament.kinds = vec![kind];
        self.gather(size, |author| drop(author.enrol(|kind| kind.valid_ops() - Ops::CONNECT)));
    }

    /// The keys are idle through a selection that sleeps, and then all become ready.
    fn gather_idle(&mut self, size: usize) {
        self.keep_to_lively_kinds();
        self.gather(size, |author| drop(author.enrol(awaited)));
        self.write_on_focus(Select);
        for c in (0..self.cast.channels).rev().map(ChannelId) {
            self.cast.channel = Some(c);
            self.arouse();
        }
        self.write_on_focus(Join);
    }

    /// Selects in each form, and looks at both sets and at the newest key.
    fn survey(&mut self) {
        if let Some(newest) = self.cast.keys.checked_sub(1) {
            self.cast.turn_to(KeyId(newest), &self.state);
        }
        for verb in [Join, SelectNow, Selected, Keys, Ready, SelectEach, Clear, Select] {
            self.write_on_focus(verb);
        }
    }

    /// Makes the same call on every key or channel.
    pub(super) fn spread(&mut self, call: Call) {
        let count = match call {
            Call::Selector(..) | Call::OpenSelector(_) | Call::OpenChannel(..) => 0,
            Call::Key(..) => self.cast.keys,
            _ => self.cast.channels,
        };
        for number in 0..count {
            let moved = Verb::rewrite(call, |operand| match operand {
                Operand::Object(Object::Key(_)) => Operand::Object(KeyId(number).into()),
                Operand::Object(Object::Channel(_)) => Operand::Object(ChannelId(number).into()),
                other => other,
            });
            self.write(self.cast.with_fresh_key(moved));
        }
    }
}
