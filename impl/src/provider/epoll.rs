//! The provider on `epoll(7)` and `eventfd(2)`.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::time::Duration;

use nix::sys::epoll::{Epoll, EpollCreateFlags, EpollEvent, EpollFlags};
use nix::sys::eventfd::{EfdFlags, EventFd};

use super::contract::{Provider, Waker};
use super::event::{Event, Events, Source, Token};
use crate::sys::{self, NO_WAIT};

const BELL: u64 = u64::MAX;
const FIRST_CAPACITY: usize = 16;

/// Keeps every key in one epoll instance. A wait costs in proportion to the ready keys, and each
/// change of what is watched costs a system call.
pub struct EpollProvider {
    epoll: Epoll,
    bell: Arc<EventFd>,
    buffer: Vec<EpollEvent>,
}

impl Waker for EventFd {
    fn wake(&self) -> io::Result<()> {
        sys::rung(sys::call("write", || self.write(1)))
    }
}

impl EpollProvider {
    /// Opens an epoll instance and an eventfd.
    pub fn open() -> io::Result<Self> {
        let epoll = sys::call("epoll_create", || Epoll::new(EpollCreateFlags::EPOLL_CLOEXEC))?;
        let flags = EfdFlags::EFD_CLOEXEC | EfdFlags::EFD_NONBLOCK;
        let bell = Arc::new(sys::call("eventfd", || EventFd::from_flags(flags))?);
        // Edge-triggered, each write is one event and the counter need never be read.
        let edges = EpollEvent::new(EpollFlags::EPOLLIN | EpollFlags::EPOLLET, BELL);
        sys::call("epoll_ctl(ADD)", || epoll.add(&bell, edges))?;
        Ok(Self { epoll, bell, buffer: vec![EpollEvent::empty(); FIRST_CAPACITY] })
    }

    /// Readable while a wait would not sleep.
    pub(super) fn fd(&self) -> BorrowedFd<'_> {
        self.epoll.0.as_fd()
    }
}

impl Provider for EpollProvider {
    fn waker(&self) -> Arc<dyn Waker> {
        self.bell.clone()
    }

    fn watch(&mut self, source: Source, events: Events) -> io::Result<()> {
        sys::call("epoll_ctl(ADD)", || self.epoll.add(source.fd.borrow(), request(source, events)))
    }

    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()> {
        let mut request = request(source, events);
        sys::call("epoll_ctl(MOD)", || self.epoll.modify(source.fd.borrow(), &mut request))
    }

    fn unwatch(&mut self, source: Source) -> io::Result<()> {
        sys::call("epoll_ctl(DEL)", || self.epoll.delete(source.fd.borrow()))
    }

    #[inline(always)]
    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()> {
        let mut count = sys::epoll_wait(&self.epoll, &mut self.buffer, timeout)?;
        // A full buffer may have left keys out. Those in it are still ready, so asking again with
        // more room gives each key once.
        while count == self.buffer.len() {
            self.buffer = vec![EpollEvent::empty(); 2 * count];
            count = sys::epoll_wait(&self.epoll, &mut self.buffer, NO_WAIT)?;
        }
        for event in self.buffer[..count].iter().filter(|event| event.data() != BELL) {
            ready.push(Event {
                token: Token::from_bits(event.data()),
                events: events(event.events()),
            });
        }
        Ok(())
    }
}

fn request(source: Source, events: Events) -> EpollEvent {
    let mut flags = EpollFlags::empty();
    flags.set(EpollFlags::EPOLLIN, events.contains(Events::IN));
    flags.set(EpollFlags::EPOLLOUT, events.contains(Events::OUT));
    EpollEvent::new(flags, source.token.to_bits())
}

#[inline]
fn events(flags: EpollFlags) -> Events {
    Events::IN.when(flags.contains(EpollFlags::EPOLLIN))
        | Events::OUT.when(flags.contains(EpollFlags::EPOLLOUT))
        | Events::FAILED.when(flags.intersects(EpollFlags::EPOLLERR | EpollFlags::EPOLLHUP))
}
