//! Many channels in one selector, and the same thing done to them all.

use nio_selector_model::{Call, ChannelId, KeyId, Kind, Object, Ops};

use super::operands::awaited;
use super::{Author, Dice};
use crate::scenario::Operand;
use crate::scenario::Verb::{self, *};

/// A larger crowd is too costly to be anything but ready, and of one kind.
const SMALL: usize = 40;

const IN_BULK: &[Verb] =
    &[Cancel, Cancel, CloseChannel, SetInterest, SetInterest, Register, Remove, Drain, PeerSend];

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
        self.ramble(15);
        for _ in 0..(200 / size).clamp(1, 4) {
            self.write_first(&[CallbackReturn, Wakeup]);
            self.write_on_focus(Join);
            let verb = self.dice.pick(IN_BULK);
            if let Some(call) = self.draw(verb, 0) {
                self.spread(call);
            }
            self.survey();
            self.ramble(10);
        }
        self.look_back();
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
        let writable = |kind: &Kind| matches!(kind, Kind::Tcp | Kind::Unix | Kind::Udp | Kind::PipeSink);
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
        for verb in [SelectNow, Selected, Keys, Ready, SelectEach, Clear, Select] {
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
