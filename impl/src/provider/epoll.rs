//! The provider on `epoll(7)` and `eventfd(2)`.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use rustix::event::{EventfdFlags, eventfd};

use super::contract::{Provider, Waker};
use super::event::{Event, Events, Source, Token};
use crate::sys::{self, EpollBuffer, NO_WAIT};

const BELL: u64 = u64::MAX;
const FIRST_CAPACITY: usize = 16;

/// Keeps every key in one epoll instance. A wait costs in proportion to the ready keys, and each
/// change of what is watched costs a system call.
pub struct EpollProvider {
    epoll: OwnedFd,
    bell: Arc<EventFd>,
    buffer: EpollBuffer,
}

struct EventFd(OwnedFd);

impl Waker for EventFd {
    fn wake(&self) -> io::Result<()> {
        sys::rung(sys::call("write", || rustix::io::write(&self.0, &1u64.to_ne_bytes())))
    }
}

impl EpollProvider {
    /// Opens an epoll instance and an eventfd.
    pub fn open() -> io::Result<Self> {
        let epoll = sys::call("epoll_create", || epoll::create(CreateFlags::CLOEXEC))?;
        let bell =
            sys::call("eventfd", || eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK))?;
        // Edge-triggered, each write is one event and the counter need never be read.
        let edges = EventFlags::IN | EventFlags::ET;
        sys::call("epoll_ctl(ADD)", || epoll::add(&epoll, &bell, EventData::new_u64(BELL), edges))?;
        let buffer = EpollBuffer(Vec::with_capacity(FIRST_CAPACITY));
        Ok(Self { epoll, bell: Arc::new(EventFd(bell)), buffer })
    }

    /// Readable while a wait would not sleep.
    pub(super) fn fd(&self) -> BorrowedFd<'_> {
        self.epoll.as_fd()
    }
}

impl Provider for EpollProvider {
    fn waker(&self) -> Arc<dyn Waker> {
        self.bell.clone()
    }

    fn watch(&mut self, source: Source, events: Events) -> io::Result<()> {
        let (fd, data, flags) = (source.fd.borrow(), data(source), flags(events));
        sys::call("epoll_ctl(ADD)", || epoll::add(&self.epoll, fd, data, flags))
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        let (fd, data, flags) = (source.fd.borrow(), data(source), flags(events));
        sys::call("epoll_ctl(MOD)", || epoll::modify(&self.epoll, fd, data, flags))
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        sys::call("epoll_ctl(DEL)", || epoll::delete(&self.epoll, source.fd.borrow()))
    }

    #[inline(always)]
    fn wait(&mut self, ready: &mut Vec<Event>, mut timeout: Option<Duration>) -> io::Result<()> {
        // A full buffer may have left keys out. Those in it are still ready, so asking again with
        // more room gives each key once.
        while sys::epoll_wait(&self.epoll, &mut self.buffer, timeout)? == self.buffer.0.capacity() {
            self.buffer.0 = Vec::with_capacity(self.buffer.0.capacity() * 2);
            timeout = NO_WAIT;
        }
        for &epoll::Event { flags, data, .. } in &self.buffer.0 {
            if data.u64() != BELL {
                ready.push(Event { token: Token::from_bits(data.u64()), events: events(flags) });
            }
        }
        Ok(())
    }
}

fn data(source: Source) -> EventData {
    EventData::new_u64(source.token.to_bits())
}

fn flags(events: Events) -> EventFlags {
    let mut flags = EventFlags::empty();
    flags.set(EventFlags::IN, events.contains(Events::IN));
    flags.set(EventFlags::OUT, events.contains(Events::OUT));
    flags
}

#[inline]
fn events(flags: EventFlags) -> Events {
    Events::IN.when(flags.contains(EventFlags::IN))
        | Events::OUT.when(flags.contains(EventFlags::OUT))
        | Events::FAILED.when(flags.intersects(EventFlags::ERR | EventFlags::HUP))
}
