//! The common scenario: steps of all sorts on a few channels.

use arrayvec::ArrayVec;
use nio_selector_model::{Call, ChannelId, SelectorId};

use super::{Author, Dice};
use crate::scenario::Step;
use crate::scenario::Verb::{self, *};

/// What may happen to a channel that has no key yet.
const BEFORE_REGISTERING: &[Verb] =
    &[PeerSend, PeerConnect, Fill, FinishConnect, SetBlocking, PeerShutdown, PeerClose, PeerReset];

/// What leaves work for the next selection.
const PENDING: &[Verb] = &[
    Cancel,
    Cancel,
    CloseChannel,
    Wakeup,
    Wakeup,
    SetInterest,
    SetInterest,
    Register,
    Interrupt,
    ClearInterrupt,
    Remove,
    PeerSend,
    PeerConnect,
    Drain,
    FinishConnect,
    PeerReset,
    PeerClose,
];

impl<D: Dice> Author<'_, D> {
    pub(super) fn write_ramble(&mut self) {
        self.open();
        let length = if self.dice.chance(2) { 300 } else { self.dice.between(20, 75) };
        self.ramble(length);
        self.look_back();
    }

    /// Opens the selectors and channels, and registers most channels with most selectors.
    pub(super) fn open(&mut self) {
        for _ in 0..self.temperament.selectors {
            self.write_verb(OpenSelector);
        }
        for _ in 0..self.temperament.channels {
            self.write_verb(OpenChannel);
            if self.dice.chance(25) {
                self.write_one_of(BEFORE_REGISTERING, 100);
            }
            for s in (0..self.cast.selectors).map(SelectorId) {
                self.cast.selector = Some(s);
                if self.dice.chance(80) {
                    self.write_on_focus(Register);
                }
            }
        }
    }

    /// Goes on for about `length` steps.
    pub(super) fn ramble(&mut self, length: usize) {
        let end = self.steps.len() + length;
        for _ in 0..4 * length {
            if self.steps.len() >= end || self.dice.is_spent() {
                break;
            }
            if !self.steer() && !self.restock() {
                self.write_passage();
            }
        }
    }

    /// One step of the temperament's choosing, and perhaps more that follow from it.
    fn write_passage(&mut self) {
        if self.dice.chance(self.temperament.habit) {
            return self.write_routine();
        }
        if self.dice.chance(8) {
            return self.write_flurry();
        }
        let Some(call) = self.draw_novel().filter(|&call| self.has_room_for(call)) else { return };
        self.write_and_look(call, self.temperament.curiosity);
        match self.dice.roll(100) {
            98.. => self.repeat(),
            94.. if self.cast.channels <= 8 => self.spread(call),
            _ => {}
        }
    }

    /// Several things between two selections, for the faults that need them to meet.
    fn write_flurry(&mut self) {
        for _ in 0..self.dice.between(2, 4) {
            self.write_one_of(PENDING, 30);
        }
        let verb = self.dice.pick(&[Select, Select, Select, SelectNow, SelectNow, SelectEach]);
        if let Some(call) = self.draw(verb, 100) {
            self.write_and_look(call, 70);
        }
    }

    fn has_room_for(&self, call: Call) -> bool {
        match call {
            Call::OpenSelector(_) => self.open_selectors() < self.temperament.selectors,
            Call::OpenChannel(..) => self.open_channels() <= self.temperament.channels,
            _ => true,
        }
    }

    fn open_selectors(&self) -> usize {
        self.state.selectors().filter(|(_, selector)| selector.open).count()
    }

    fn open_channels(&self) -> usize {
        self.state.channels().filter(|(_, channel)| channel.open).count()
    }

    /// Once all keys are gone, little is left to go wrong. Soon makes new ones, and says if it has.
    fn restock(&mut self) -> bool {
        let has_keys = self.state.selectors().any(|(_, s)| s.keys.len() > s.cancelled.len());
        if has_keys || self.dice.chance(60) {
            return false;
        }
        if self.open_selectors() == 0 {
            self.write_verb(OpenSelector);
        }
        let c = ChannelId::from(self.dice.roll(self.cast.channels.max(1) as usize));
        match self.state.channel(c) {
            Some(channel) if channel.open && !channel.blocking => self.cast.channel = Some(c),
            _ => drop(self.write_verb(OpenChannel)),
        }
        self.cast.selector = self.state.selectors().find(|(_, s)| s.open).map(|(s, _)| s);
        if self.cast.channel.and_then(|c| self.state.channel(c)).is_some_and(|c| !c.keys.is_empty())
        {
            self.write_any_selection();
        }
        self.write_on_focus(Register).is_some()
    }

    /// Takes the last few steps again, a few times.
    fn repeat(&mut self) {
        let period = self.dice.between(1, 4).min(self.steps.len());
        let times = self.dice.pick(&[1, 1, 1, 2, 2, 4]);
        let calls: ArrayVec<_, 4> =
            self.steps[self.steps.len() - period..].iter().flat_map(Step::calls).collect();
        for &call in calls.iter().cycle().take(period * times) {
            self.write(self.cast.with_fresh_key(call));
        }
    }
}
