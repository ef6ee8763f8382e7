//! Lazy disarm: what the provider is watching, and the few moments when that must change.
//!
//! When a key's interest shrinks the provider is left as it is, and its events are filtered. It is
//! told only if an unwanted event really fires, and usually the interest is back before that.
//! Output is the exception: a channel is nearly always writable, so that is disarmed at once.

use std::io;
use std::time::Duration;

use super::dispatch::Dispatch;
use super::translate::Question;
use crate::channel::Status;
use crate::key::SelectionKey;
use crate::ops::Ops;
use crate::provider::{Event, Events, Provider, Source, Token, change_watch};
use crate::slot::{Slot, SlotTable};

pub(super) struct Watchlist<A> {
    dispatch: Dispatch,
    entries: SlotTable<Entry<A>>,
    /// The last wait's events.
    events: Vec<Event>,
}

struct Entry<A> {
    key: Option<SelectionKey<A>>,
    generation: u32,
    question: Question,
    /// What the provider watches for. Empty if it does not know the key.
    armed: Events,
}

impl<A> Default for Entry<A> {
    fn default() -> Self {
        Self { key: None, generation: 0, question: Question::default(), armed: Events::empty() }
    }
}

impl<A> Entry<A> {
    #[inline]
    fn is(&self, token: Token) -> bool {
        self.generation == token.generation
    }

    /// Makes the provider watch for exactly `events`.
    #[inline]
    fn arm(&mut self, provider: &mut dyn Provider, events: Events) -> io::Result<()> {
        let Some(key) = self.key.as_ref().filter(|_| events != self.armed) else { return Ok(()) };
        let token = Token { slot: key.0.slot, generation: self.generation };
        let source = Source { token, fd: key.channel().watched() };
        change_watch(provider, source, self.armed, events)?;
        self.armed = events;
        Ok(())
    }
}

/// What to read afresh from a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refresh {
    Interest,
    Connection,
    Both,
}

impl<A> Watchlist<A> {
    pub(super) fn new(dispatch: Dispatch) -> Self {
        Self { dispatch, entries: SlotTable::default(), events: Vec::new() }
    }

    /// Takes in a new key, which is not watched before its first refresh. Gives it back if the
    /// provider has not let go of the slot's last key.
    #[inline]
    pub(super) fn adopt(&mut self, key: SelectionKey<A>) -> Result<(), SelectionKey<A>> {
        let entry = self.entries.entry(key.0.slot);
        if entry.key.is_some() {
            return Err(key);
        }
        entry.key = Some(key);
        Ok(())
    }

    /// Reads the key again, and tells the provider only what cannot wait.
    #[inline]
    pub(super) fn refresh(&mut self, slot: Slot, what: Refresh) -> io::Result<()> {
        let Some(entry) = self.entries.get_mut(slot) else { return Ok(()) };
        let Some(key) = &entry.key else { return Ok(()) };
        if what != Refresh::Connection {
            entry.question.interest = key.0.interest();
        }
        if what != Refresh::Interest {
            entry.question.possible = key.channel().possible_ops();
        }
        let events = entry.question.events() | (entry.armed - Events::OUT);
        entry.arm(self.dispatch.provider(), events)
    }

    /// Lets go of a deregistered key. After a failure it is still watched, but never reported.
    #[inline]
    pub(super) fn forget(&mut self, key: &SelectionKey<A>) -> io::Result<()> {
        let entry = self.entries.entry(key.0.slot);
        if entry.key.as_ref() != Some(key) {
            return Ok(());
        }
        entry.question = Question::default();
        entry.arm(self.dispatch.provider(), Events::empty())?;
        *entry = Entry { generation: entry.generation.wrapping_add(1), ..Entry::default() };
        Ok(())
    }

    /// Waits once, and tells whether a key is ready. The provider stops watching for whatever fired
    /// unwanted, so that the next wait can sleep.
    #[inline(always)]
    pub(super) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        self.events.clear();
        self.dispatch.wait(&mut self.events, timeout)?;
        if self.events.is_empty() { Ok(false) } else { self.filter() }
    }

    fn filter(&mut self) -> io::Result<bool> {
        let (mut any_wanted, mut disarmed) = (false, Ok(()));
        for &Event { token, events } in &self.events {
            let Some(entry) = self.entries.get_mut(token.slot).filter(|entry| entry.is(token))
            else {
                continue;
            };
            if events.is_empty() || !entry.key.as_ref().is_some_and(|key| key.0.is(Status::Valid)) {
                entry.question.interest = Ops::empty();
            }
            let wanted = entry.question.events();
            any_wanted |= wanted.intersects(events);
            if (events.is_empty() || !wanted.contains(events))
                && let Err(error) = entry.arm(self.dispatch.provider(), wanted)
            {
                disarmed = Err(error);
            }
        }
        // Ready keys go first: an event that could not be disarmed will come again.
        if any_wanted { Ok(true) } else { disarmed.map(|()| false) }
    }

    /// The keys that the last wait found ready, but for those deregistered since.
    #[inline]
    pub(super) fn ready(&self) -> impl Iterator<Item = (&SelectionKey<A>, Ops)> {
        self.events.iter().filter_map(|event| {
            let entry = self.entries.get(event.token.slot).filter(|entry| entry.is(event.token))?;
            let ops = entry.question.answer(event.events);
            entry.key.as_ref().filter(|_| !ops.is_empty()).map(|key| (key, ops))
        })
    }
}
