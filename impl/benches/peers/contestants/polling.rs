//! polling, in level-triggered mode.
//!
//! Its `add` is `unsafe`, and a key must name its descriptor without owning it. Every workload keeps
//! its streams open for as long as their selector.
#![expect(unsafe_code)]

use std::num::NonZero;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::sync::Arc;

use mio::net::TcpStream;
use polling::{Event, Events, PollMode, Poller};

use super::{Contestant, Interest, Ready, Registry, Wait};

/// A registered stream's descriptor and id.
pub(crate) type FdKey = (BorrowedFd<'static>, usize);

pub(super) fn fd_key(stream: &TcpStream, id: usize) -> FdKey {
    // SAFETY: see the module's comment.
    (unsafe { BorrowedFd::borrow_raw(stream.as_raw_fd()) }, id)
}

pub(crate) struct Polling(Arc<Poller>, Events);

impl Contestant for Polling {
    type Registry = Arc<Poller>;

    fn open(keys: usize) -> (Self, Arc<Poller>) {
        let poller = Arc::new(Poller::new().unwrap());
        (Self(poller.clone(), Events::with_capacity(NonZero::new(keys + 2).unwrap())), poller)
    }

    fn select(&mut self, wait: Wait, mut on_ready: impl FnMut(Ready)) {
        self.1.clear();
        self.0.wait(&mut self.1, wait.timeout()).unwrap();
        self.1.iter().for_each(|event| on_ready(Ready { id: event.key, writable: event.writable }));
    }
}

impl Registry for Arc<Poller> {
    type Stream = TcpStream;
    type Key = FdKey;

    fn register(&self, stream: &TcpStream, id: usize) -> FdKey {
        // SAFETY: see the module's comment.
        unsafe { self.add_with_mode(stream, Event::readable(id), PollMode::Level) }.unwrap();
        fd_key(stream, id)
    }

    fn set_interest(&self, &(fd, id): &FdKey, interest: Interest) {
        let event = Event::new(id, interest != Interest::Write, interest != Interest::Read);
        self.modify_with_mode(fd, event, PollMode::Level).unwrap();
    }

    fn suspend(&self, &(fd, id): &FdKey) {
        self.modify_with_mode(fd, Event::none(id), PollMode::Level).unwrap();
    }

    fn cancel(&self, &(fd, _): &FdKey) {
        self.delete(fd).unwrap();
    }

    fn wakeup(&self) {
        self.notify().unwrap();
    }
}
