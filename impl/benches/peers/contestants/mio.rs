//! mio. It is edge-triggered and has no empty interest, so it re-arms and deregisters instead.

use std::os::fd::{AsRawFd, RawFd};

use mio::net::TcpStream;
use mio::unix::SourceFd;
use mio::{Events, Poll, Token, Waker};

use super::{Contestant, Interest, Ready, Registry, Wait};

const WAKER: Token = Token(usize::MAX);
const READ: mio::Interest = mio::Interest::READABLE;

pub(crate) struct Mio(Poll, Events);

pub(crate) struct MioRegistry(mio::Registry, Waker);

impl Contestant for Mio {
    type Registry = MioRegistry;

    fn open(keys: usize) -> (Self, MioRegistry) {
        let poll = Poll::new().unwrap();
        let waker = Waker::new(poll.registry(), WAKER).unwrap();
        let registry = MioRegistry(poll.registry().try_clone().unwrap(), waker);
        (Self(poll, Events::with_capacity(keys + 1)), registry)
    }

    fn select(&mut self, wait: Wait, mut on_ready: impl FnMut(Ready)) {
        self.0.poll(&mut self.1, wait.timeout()).unwrap();
        for event in self.1.iter().filter(|event| event.token() != WAKER) {
            on_ready(Ready { id: event.token().0, writable: event.is_writable() });
        }
    }
}

impl Registry for MioRegistry {
    type Stream = TcpStream;
    type Key = (RawFd, Token);

    fn register(&self, stream: &TcpStream, id: usize) -> Self::Key {
        let key = (stream.as_raw_fd(), Token(id));
        self.resume(&key);
        key
    }

    fn set_interest(&self, (fd, token): &Self::Key, interest: Interest) {
        let interest = interest.spelt(READ, mio::Interest::WRITABLE);
        self.0.reregister(&mut SourceFd(fd), *token, interest).unwrap();
    }

    fn suspend(&self, key: &Self::Key) {
        self.cancel(key);
    }

    fn resume(&self, (fd, token): &Self::Key) {
        self.0.register(&mut SourceFd(fd), *token, READ).unwrap();
    }

    fn rearm(&self, key: &Self::Key) {
        self.set_interest(key, Interest::Read);
    }

    fn cancel(&self, (fd, _): &Self::Key) {
        self.0.deregister(&mut SourceFd(fd)).unwrap();
    }

    fn wakeup(&self) {
        self.1.wake().unwrap();
    }
}
