//! The hot set: `poll(2)` for the keys that are busy or changing, epoll for the rest.
//!
//! A widened key is in both: epoll goes on watching for the old events, so a brief interest in
//! writing costs no `epoll_ctl`. While a key is hot, only `poll` speaks for it. Epoll never watches
//! for more than a key wants, and for exactly that if the key is not hot.

#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::cold_set::ColdSet;
use super::contract::{Provider, Waker};
use super::epoll::EpollProvider;
use super::event::{Event, Events, Source, Token};
use super::poll_set::PollSet;
use super::temperature::{CROWD, Probation, Round, Streak, Warmth};
use crate::slot::SlotTable;
use crate::sys::{NO_WAIT, Watched};

/// Linux's default. New, widened and persistently ready keys are *hot*: one `poll(2)` checks them
/// and the epoll descriptor. They turn *cold*, and move into epoll, after a few idle selections or
/// before the selector sleeps. A key that epoll refuses stays hot.
pub struct HotSetProvider {
    /// Each hot key with the events that it wants.
    hot: PollSet<(Events, Warmth)>,
    cold: ColdSet,
    records: SlotTable<Record>,
    round: Round,
    probation: Probation,
}

/// What it takes to move a key, and to know when. Packed, since every key has one.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed)]
struct Record {
    fd: Watched,
    born: Round,
    streak: Streak,
}

impl HotSetProvider {
    /// Opens an epoll instance and an eventfd.
    pub fn open() -> io::Result<Self> {
        let cold = ColdSet::new(EpollProvider::open()?);
        let (hot, records) = (PollSet::new(Watched::of(cold.epoll.fd())), SlotTable::default());
        Ok(Self { hot, cold, records, round: 0, probation: Probation::SHORTEST })
    }

    /// Leaves the chosen hot keys to epoll.
    fn cool(&mut self, chosen: impl Fn(Warmth) -> bool) {
        self.hot.evict(|token, (events, warmth)| {
            if !chosen(*warmth) {
                return false;
            }
            *warmth = Warmth::FRESH;
            self.cold.set(Source { token, fd: self.records[token.slot].fd }, *events).is_ok()
        });
    }

    /// Takes a key out of epoll if it has kept being ready there.
    #[inline]
    fn note_ready(&mut self, token: Token) {
        let record = &mut self.records[token.slot];
        if record.streak.extend(self.round) {
            let (source, events) = (Source { token, fd: record.fd }, self.cold.events(token));
            if self.cold.set(source, Events::empty()).is_ok() && !self.hot.contains(token) {
                self.hot.put(source, events, (events, Warmth::FRESH));
            }
        }
    }

    /// Adds the cold keys' events to those of the hot ones.
    #[inline(always)]
    fn wait_cold(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        let (mut next, any_hot) = (ready.len(), self.hot.len() > 0);
        self.cold.epoll.wait(ready, timeout)?;
        let crowded = ready.len() >= CROWD;
        while let Some(&Event { token, .. }) = ready.get(next) {
            if any_hot && self.hot.contains(token) {
                ready.swap_remove(next);
            } else {
                next += 1;
            }
            if crowded {
                self.note_ready(token);
            }
        }
        Ok(())
    }

    /// Tells whether the wait is over: a key was ready, or epoll may have used up a wakeup.
    #[inline(always)]
    fn wait_both(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<bool> {
        let ask_cold = match self.hot.poll(!self.cold.is_empty() || timeout != NO_WAIT, timeout) {
            Ok(ask_cold) => ask_cold,
            Err(error) => return self.do_without_poll(error, ready).map(|()| true),
        };
        let crowded = self.hot.len() >= CROWD;
        let mut any_spent = false;
        self.hot.collect(ready, |(_, warmth), is_ready| {
            warmth.after_wait(is_ready && crowded);
            any_spent |= warmth.is_spent();
        });
        if ask_cold {
            self.wait_cold(ready, NO_WAIT)?;
        }
        if any_spent {
            self.probation.shorten();
            self.cool(Warmth::is_spent);
        }
        Ok(ask_cold || !ready.is_empty())
    }

    /// `poll` may refuse for good, as it does more keys than a lowered descriptor limit.
    #[cold]
    fn do_without_poll(&mut self, error: io::Error, ready: &mut Vec<Event>) -> io::Result<()> {
        if error.kind() == io::ErrorKind::Interrupted {
            return Err(error);
        }
        self.cool(|_| true);
        if self.hot.len() == 0 { self.wait_cold(ready, NO_WAIT) } else { Err(error) }
    }
}

impl Provider for HotSetProvider {
    fn waker(&self) -> Arc<dyn Waker> {
        self.cold.epoll.waker()
    }

    fn watch(&mut self, source: Source, events: Events) -> io::Result<()> {
        *self.records.entry(source.token.slot) =
            Record { fd: source.fd, born: self.round, streak: Streak::default() };
        self.hot.put(source, events, (events, self.probation.warmth()));
        Ok(())
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        if !events.contains(self.cold.events(source.token)) {
            self.cold.set(source, events)?;
        }
        if events == self.cold.events(source.token) {
            self.hot.remove(source.token);
        } else {
            self.hot.put(source, events, (events, Warmth::FRESH));
        }
        Ok(())
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        if !self.cold.events(source.token).is_empty() {
            self.cold.set(source, Events::empty())?;
            let born = self.records[source.token.slot].born;
            self.probation.note_death(self.round.wrapping_sub(born));
        }
        self.hot.remove(source.token);
        Ok(())
    }

    #[inline(always)]
    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        self.round = self.round.wrapping_add(1);
        if self.hot.len() > 0 {
            if self.wait_both(ready, NO_WAIT)? || timeout == NO_WAIT {
                return Ok(());
            }
            // Sleeping in `poll` would put the thread on every hot key's wait queue, each time.
            self.cool(|_| true);
            if self.hot.len() > 0 {
                return self.wait_both(ready, timeout).map(drop);
            }
        } else if self.cold.is_empty() && timeout == NO_WAIT {
            return Ok(());
        }
        self.wait_cold(ready, timeout)
    }
}
