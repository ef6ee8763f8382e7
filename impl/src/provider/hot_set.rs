//! The hot set: `poll(2)` for the keys that are busy or changing, epoll for the rest.

use std::io;
use std::sync::Arc;
use std::time::Duration;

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
    hot: PollSet<Warmth>,
    cold: EpollProvider,
    cold_keys: usize,
    records: SlotTable<Record>,
    round: Round,
    probation: Probation,
}

/// What it takes to move a key, and to know when.
#[derive(Clone, Copy, Default)]
struct Record {
    fd: Watched,
    events: Events,
    born: Round,
    streak: Streak,
}

impl HotSetProvider {
    /// Opens an epoll instance and an eventfd.
    pub fn open() -> io::Result<Self> {
        let cold = EpollProvider::open()?;
        let (hot, records) = (PollSet::new(Watched::of(cold.fd())), SlotTable::default());
        Ok(Self { hot, cold, cold_keys: 0, records, round: 0, probation: Probation::SHORTEST })
    }

    fn leave_epoll(&mut self, source: Source) -> io::Result<()> {
        self.cold.unwatch(source).map(|()| self.cold_keys -= 1)
    }

    fn heat(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.leave_epoll(source).map(|()| self.hot.insert(source, events, Warmth::FRESH))
    }

    /// Moves the chosen hot keys into epoll.
    fn cool(&mut self, chosen: impl Fn(Warmth) -> bool) {
        self.hot.evict(|token, warmth| {
            if !chosen(*warmth) {
                return false;
            }
            *warmth = Warmth::FRESH;
            let Record { fd, events, .. } = self.records[token.slot];
            self.cold.watch(Source { token, fd }, events).map(|()| self.cold_keys += 1).is_ok()
        });
    }

    #[inline]
    fn note_ready(&mut self, token: Token) {
        let record = &mut self.records[token.slot];
        if record.streak.extend(self.round) {
            let (source, events) = (Source { token, fd: record.fd }, record.events);
            // If epoll will not let go of the key, it is watched there as before.
            self.heat(source, events).ok();
        }
    }

    #[inline(always)]
    fn wait_cold(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        let hot_events = ready.len();
        self.cold.wait(ready, timeout)?;
        if ready.len() >= CROWD {
            ready[hot_events..].iter().for_each(|event| self.note_ready(event.token));
        }
        Ok(())
    }

    /// Tells whether the wait is over: a key was ready, or epoll may have used up a wakeup.
    #[inline(always)]
    fn wait_both(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<bool> {
        let ask_cold = self.hot.poll(self.cold_keys > 0 || timeout != NO_WAIT, timeout)?;
        let crowded = self.hot.len() >= CROWD;
        let mut any_spent = false;
        self.hot.collect(ready, |warmth, is_ready| {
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
}

impl Provider for HotSetProvider {
    fn waker(&self) -> Arc<dyn Waker> {
        self.cold.waker()
    }

    fn watch(&mut self, source: Source, events: Events) -> io::Result<()> {
        *self.records.entry(source.token.slot) =
            Record { fd: source.fd, events, born: self.round, streak: Streak::default() };
        self.hot.insert(source, events, self.probation.warmth());
        Ok(())
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        if !self.hot.update(source, events, Warmth::FRESH) {
            if self.records[source.token.slot].events.contains(events) {
                self.cold.rewatch(source, events)?;
            } else {
                self.heat(source, events)?;
            }
        }
        self.records[source.token.slot].events = events;
        Ok(())
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        if !self.hot.remove(source.token) {
            self.leave_epoll(source)?;
            self.probation
                .note_death(self.round.wrapping_sub(self.records[source.token.slot].born));
        }
        Ok(())
    }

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
        } else if self.cold_keys == 0 && timeout == NO_WAIT {
            return Ok(());
        }
        self.wait_cold(ready, timeout)
    }
}
