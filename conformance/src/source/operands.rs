//! Choosing the operands of a call.

use arrayvec::ArrayVec;
use nio_selector_model::{
    Answer, Attachment, Call, ChannelId, KeyId, Object, Ops, Registration, SelectorId, State,
};

use super::Dice;
use super::author::Author;
use crate::judge::RELIABLE_TIMEOUT;
use crate::scenario::{Operand, Slot, Verb};

/// The objects that a scenario has so far, and those that its latest steps were about.
#[derive(Default)]
pub(super) struct Cast {
    pub(super) selectors: u32,
    pub(super) channels: u32,
    pub(super) keys: u32,
    open_selectors: usize,
    open_channels: usize,
    pub(super) selector: Option<SelectorId>,
    pub(super) channel: Option<ChannelId>,
    pub(super) key: Option<KeyId>,
}

impl Cast {
    pub(super) fn note(&mut self, call: Call, answer: &Answer, state: &State) {
        match (call, answer) {
            (Call::OpenSelector(s), _) => (self.selectors, self.selector) = (s.0 + 1, Some(s)),
            (Call::OpenChannel(c, _), _) => (self.channels, self.channel) = (c.0 + 1, Some(c)),
            (Call::Register(_), &Answer::Key(Some(k))) | (Call::Key(k, _), _) => {
                self.turn_to(k, state)
            }
            (Call::Register(call), _) => {
                self.turn_to_pair(call.channel, Some(call.selector), state)
            }
            (Call::Selector(s, _), _) => self.selector = Some(s),
            (Call::Channel(c, _) | Call::World(c, _), _) => {
                self.turn_to_pair(c, self.selector, state)
            }
        }
        match Verb::of(call) {
            Verb::OpenSelector => self.open_selectors += 1,
            Verb::OpenChannel => self.open_channels += 1,
            Verb::CloseSelector => self.open_selectors = self.open_selectors.saturating_sub(1),
            Verb::CloseChannel => self.open_channels = self.open_channels.saturating_sub(1),
            _ => {}
        }
    }

    pub(super) fn turn_to(&mut self, k: KeyId, state: &State) {
        let Some(key) = state.key(k) else { return };
        self.keys = self.keys.max(k.0 + 1);
        (self.key, self.channel, self.selector) = (Some(k), Some(key.channel), Some(key.selector));
    }

    fn turn_to_pair(&mut self, c: ChannelId, s: Option<SelectorId>, state: &State) {
        (self.channel, self.selector) = (Some(c), s);
        let keys = state.channel(c).map(|channel| &channel.keys);
        if let Some(&k) = keys.and_then(|keys| keys.get(&s?).or(keys.values().next())) {
            self.key = Some(k);
        }
    }

    /// The same call, with an unused name for the key if it is a registration.
    pub(super) fn with_fresh_key(&self, call: Call) -> Call {
        match call {
            Call::Register(call) => Call::Register(Registration { key: KeyId(self.keys), ..call }),
            other => other,
        }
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
            Slot::NewSelector if self.cast.open_selectors >= self.temperament.selectors => {
                return None;
            }
            Slot::NewChannel if self.cast.open_channels > self.temperament.channels => return None,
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
            Slot::Millis if self.temperament.expiries > 0 => Operand::Millis(1),
            Slot::Millis => Operand::Millis(RELIABLE_TIMEOUT.as_millis() as u64),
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

    fn is_in_use(&self, object: Object) -> bool {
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
        let valid = channel
            .and_then(|c| self.state.channel(c))
            .map_or(Ops::all(), |c| c.kind().valid_ops());
        let any = Ops::from_bits_truncate(self.dice.roll(32) as u8);
        match self.dice.roll(100) {
            0..25 => {
                valid & (Ops::READ | Ops::ACCEPT)
                    | if valid == Ops::WRITE { valid } else { Ops::empty() }
            }
            25..45 => valid - Ops::CONNECT,
            45..92 => valid & any,
            _ => any,
        }
    }

    fn attachment(&mut self, chance: usize) -> Option<Attachment> {
        self.dice.chance(chance).then(|| match self.dice.roll(100) as u32 {
            99 => Attachment(i32::MAX as u32),
            small => Attachment(small),
        })
    }
}
