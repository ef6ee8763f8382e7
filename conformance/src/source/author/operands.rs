//! Choosing the operands of a call.

use arrayvec::ArrayVec;
use nio_selector_model::{Attachment, Call, ChannelId, KeyId, Kind, Object, Ops, SelectorId};

use super::{Author, Cast, Dice};
use crate::judge::RELIABLE_TIMEOUT;
use crate::scenario::{Operand, Slot, Verb};

/// Timeouts at which an `int`, and a `long` that counts nanoseconds, overflow.
const HUGE_TIMEOUTS: [u64; 3] = [1 << 31, 1 << 44, i64::MAX as u64];

/// The operation that a channel of this kind usually waits for.
pub(super) fn awaited(kind: Kind) -> Ops {
    match kind {
        Kind::Connecting | Kind::Handshaking | Kind::Refused => Ops::CONNECT,
        _ => kind.valid_ops().iter().next().unwrap_or_default(),
    }
}

impl<D: Dice> Author<'_, D> {
    /// A call of `verb` that is likely to be legal. `focus` is the chance that it stays with the
    /// objects of the latest steps.
    pub(super) fn draw(&mut self, verb: Verb, focus: usize) -> Option<Call> {
        let stay = self.dice.chance(focus);
        let mut operands = ArrayVec::<_, 5>::new();
        for &slot in verb.slots() {
            operands.push(self.operand(slot, stay, operands.as_slice())?);
        }
        verb.with(&operands)
    }

    fn operand(&mut self, slot: Slot, stay: bool, earlier: &[Operand]) -> Option<Operand> {
        let Cast { selectors, channels, keys, selector, channel, key, .. } = self.cast;
        Some(match slot {
            Slot::NewSelector => Operand::Object(Object::Selector(SelectorId(selectors))),
            Slot::NewChannel => Operand::Object(Object::Channel(ChannelId(channels))),
            Slot::NewKey => Operand::Object(Object::Key(KeyId(keys))),
            Slot::Selector => {
                self.object(selector.filter(|_| stay), selectors, Object::Selector)?
            }
            Slot::Channel => self.object(channel.filter(|_| stay), channels, Object::Channel)?,
            Slot::Key => self.object(key.filter(|_| stay), keys, Object::Key)?,
            Slot::Kind if self.temperament.kinds.is_empty() => return None,
            Slot::Kind => Operand::Kind(self.dice.pick(&self.temperament.kinds)),
            Slot::Ops => Operand::Ops(self.ops(earlier)),
            Slot::Attachment => Operand::Attachment(self.attachment(85)),
            Slot::OptionalAttachment => Operand::Attachment(self.attachment(40)),
            Slot::Millis => Operand::Millis(self.timeout()),
            Slot::Flag => Operand::Flag(self.dice.chance(50)),
        })
    }

    /// The object in focus, or else any of the first `count`, with a leaning to those still in use.
    fn object<Id: From<usize>>(
        &mut self,
        focus: Option<Id>,
        count: u32,
        wrap: fn(Id) -> Object,
    ) -> Option<Operand> {
        if let Some(id) = focus {
            return Some(Operand::Object(wrap(id)));
        }
        let mut choice = None;
        for _ in 0..3.min(count) {
            let object = *choice.insert(wrap(self.dice.roll(count as usize).into()));
            if self.is_in_use(object) {
                break;
            }
        }
        choice.map(Operand::Object)
    }

    pub(super) fn is_in_use(&self, object: Object) -> bool {
        let state = &self.state;
        match object {
            Object::Selector(s) => state.selector(s).is_some_and(|selector| selector.open),
            Object::Channel(c) => state.channel(c).is_some_and(|channel| channel.open),
            Object::Key(k) => state
                .key(k)
                .and_then(|key| state.selector(key.selector))
                .is_some_and(|s| s.keys.contains(&k)),
        }
    }

    /// Mostly operations that are valid for the channel among the `earlier` operands.
    fn ops(&mut self, earlier: &[Operand]) -> Ops {
        let channel = earlier.iter().rev().find_map(|operand| match *operand {
            Operand::Object(Object::Channel(c)) => Some(c),
            Operand::Object(Object::Key(k)) => self.state.key(k).map(|key| key.channel),
            _ => None,
        });
        let kind = channel.and_then(|c| self.state.channel(c)).map_or(Kind::Tcp, |c| c.kind());
        let (valid, any) = (kind.valid_ops(), Ops::from_bits_truncate(self.dice.roll(32) as u8));
        match self.dice.roll(100) {
            0..25 => awaited(kind),
            25..40 => valid - Ops::CONNECT,
            40..55 => valid.iter().nth(self.dice.roll(valid.iter().count())).unwrap_or(valid),
            55..92 => valid & any,
            _ => {
                if valid.contains(any) {
                    any | !valid
                } else {
                    any
                }
            }
        }
    }

    /// Mostly a small number, and else one at which a narrower type would overflow.
    fn attachment(&mut self, chance: usize) -> Option<Attachment> {
        self.dice.chance(chance).then(|| match self.dice.roll(10) {
            0..6 => Attachment(self.dice.roll(100) as u32),
            6 => Attachment(0),
            7 => Attachment(1 << self.dice.roll(31)),
            _ => Attachment((1 << self.dice.pick(&[7, 8, 15, 16, 31, 31])) - 1),
        })
    }

    /// The menu offers a long timeout only where the selection ends early.
    fn timeout(&mut self) -> u64 {
        match self.temperament.expiries {
            0 if self.dice.chance(10) => self.dice.pick(&HUGE_TIMEOUTS),
            0 => RELIABLE_TIMEOUT.as_millis() as u64,
            _ => 1,
        }
    }
}
