//! The hot set: `poll(2)` for the keys that are busy or changing, epoll for the rest.
//!
//! Moving a key into epoll and out again costs as much as polling it thirty times, and epoll takes
//! twice as long as `poll` to say that a key is still ready. But `poll` pays for idle keys too.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::contract::{Provider, Waker};
use super::epoll::EpollProvider;
use super::event::{Event, Events, Source, Token};
use super::poll_set::PollSet;
use crate::slot::SlotTable;
use crate::sys::Watched;

/// A hot key moves into epoll once it has been idle for this many waits in a row.
const IDLE_WAITS: u8 = 3;
/// A cold key leaves epoll once it has been ready for this many waits in a row, at first.
const BUSY_WAITS: u8 = 2;
/// With fewer ready keys than this, one `epoll_wait` is faster than `poll`.
const CROWD: usize = 2;

const NOW: Option<Duration> = Some(Duration::ZERO);

/// Linux's default. New, widened and persistently ready keys are *hot*: one `poll(2)` checks them
/// and the epoll descriptor. They turn *cold*, and move into epoll, after a few idle selections or
/// before the selector sleeps. A key that epoll refuses stays hot.
pub struct HotSetProvider {
    /// Each hot key, with the number of waits for which it has been idle.
    hot: PollSet<u8>,
    cold: EpollProvider,
    cold_keys: usize,
    records: SlotTable<Record>,
    /// Counts waits, and wraps: a streak that this prolongs by chance costs only time.
    round: u8,
}

/// What it takes to move a key, and to know when.
#[derive(Clone, Copy, Default)]
struct Record {
    fd: Watched,
    events: Events,
    last_ready: u8,
    streak: u8,
    /// The streak that makes it hot. It doubles each time, so that no key keeps moving.
    threshold: u8,
}

impl HotSetProvider {
    /// Opens an epoll instance and an eventfd.
    pub fn open() -> io::Result<Self> {
        let cold = EpollProvider::open()?;
        let hot = PollSet::new(Watched::of(cold.fd()));
        Ok(Self { hot, cold, cold_keys: 0, records: SlotTable::default(), round: 0 })
    }

    fn heat(&mut self, source: Source, events: Events) -> io::Result<()> {
        self.cold.unwatch(source)?;
        self.cold_keys -= 1;
        self.hot.insert(source, events);
        Ok(())
    }

    /// Moves into epoll the hot keys that have been idle for `idle_waits` or more.
    fn cool(&mut self, idle_waits: u8) {
        self.hot.evict(|token, idle| {
            let Record { fd, events, .. } = self.records[token.slot];
            let moved = *idle >= idle_waits && {
                *idle = 0;
                self.cold.watch(Source { token, fd }, events).is_ok()
            };
            self.cold_keys += usize::from(moved);
            moved
        });
    }

    /// Counts this wait towards the streak of a cold key that is ready.
    #[inline]
    fn note_ready(&mut self, token: Token) {
        let record = &mut self.records[token.slot];
        let unbroken = record.last_ready.wrapping_add(1) == self.round;
        record.streak = if unbroken { record.streak + 1 } else { 1 };
        record.last_ready = self.round;
        if record.streak >= record.threshold {
            record.streak = 0;
            record.threshold = record.threshold.saturating_mul(2);
            let (source, events) = (Source { token, fd: record.fd }, record.events);
            // If epoll will not let go of the key, it is watched there as before.
            self.heat(source, events).ok();
        }
    }

    #[inline]
    fn wait_cold(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        let hot_events = ready.len();
        self.cold.wait(ready, timeout)?;
        if ready.len() >= CROWD {
            ready[hot_events..].iter().for_each(|event| self.note_ready(event.token));
        }
        Ok(())
    }

    /// Tells whether the wait is over: a key was ready, or epoll may have used up a wakeup.
    fn wait_both(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<bool> {
        let ask_cold = self.hot.poll(self.cold_keys > 0 || timeout != NOW, timeout)?;
        // With nothing in epoll, `poll` is the only call anyway.
        let worthwhile = self.hot.len() >= CROWD || self.cold_keys == 0;
        let mut longest_idle = 0;
        self.hot.collect(ready, |idle, is_ready| {
            *idle = if is_ready && worthwhile { 0 } else { idle.saturating_add(1) };
            longest_idle = longest_idle.max(*idle);
        });
        if ask_cold {
            self.wait_cold(ready, NOW)?;
        }
        if longest_idle >= IDLE_WAITS {
            self.cool(IDLE_WAITS);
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
            Record { fd: source.fd, events, threshold: BUSY_WAITS, ..Record::default() };
        self.hot.insert(source, events);
        Ok(())
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        if !self.hot.update(source, events) {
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
            self.cold.unwatch(source)?;
            self.cold_keys -= 1;
        }
        Ok(())
    }

    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        self.round = self.round.wrapping_add(1);
        if self.hot.len() > 0 {
            if self.wait_both(ready, NOW)? || timeout == NOW {
                return Ok(());
            }
            // Sleeping in `poll` would put the thread on every hot key's wait queue, each time.
            self.cool(0);
            if self.hot.len() > 0 {
                return self.wait_both(ready, timeout).map(drop);
            }
        }
        self.wait_cold(ready, timeout)
    }
}
