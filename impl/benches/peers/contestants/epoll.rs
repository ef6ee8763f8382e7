//! Level-triggered epoll with nothing round it: a reference, not one of the peers.

use std::sync::Arc;

use mio::net::TcpStream;
use nix::sys::epoll::{Epoll, EpollCreateFlags, EpollEvent, EpollFlags, EpollTimeout};
use nix::sys::eventfd::{EfdFlags, EventFd};

use super::polling::{FdKey, fd_key};
use super::{Contestant, Interest, Ready, Registry, Wait};

const WAKER: u64 = u64::MAX;

pub(crate) struct RawEpoll(Arc<Epoll>, Vec<EpollEvent>);

pub(crate) struct RawRegistry(Arc<Epoll>, EventFd);

impl Contestant for RawEpoll {
    type Registry = RawRegistry;

    fn open(keys: usize) -> (Self, RawRegistry) {
        let epoll = Arc::new(Epoll::new(EpollCreateFlags::EPOLL_CLOEXEC).unwrap());
        let waker = EventFd::from_flags(EfdFlags::EFD_CLOEXEC | EfdFlags::EFD_NONBLOCK).unwrap();
        epoll
            .add(&waker, EpollEvent::new(EpollFlags::EPOLLIN | EpollFlags::EPOLLET, WAKER))
            .unwrap();
        (Self(epoll.clone(), vec![EpollEvent::empty(); keys + 1]), RawRegistry(epoll, waker))
    }

    fn select(&mut self, wait: Wait, mut on_ready: impl FnMut(Ready)) {
        let timeout = if wait == Wait::No { EpollTimeout::ZERO } else { EpollTimeout::NONE };
        let count = self.0.wait(&mut self.1, timeout).unwrap();
        for event in self.1[..count].iter().filter(|event| event.data() != WAKER) {
            let writable = event.events().contains(EpollFlags::EPOLLOUT);
            on_ready(Ready { id: event.data() as usize, writable });
        }
    }
}

impl RawRegistry {
    fn modify(&self, &(fd, id): &FdKey, flags: EpollFlags) {
        self.0.modify(fd, &mut EpollEvent::new(flags, id as u64)).unwrap();
    }
}

impl Registry for RawRegistry {
    type Stream = TcpStream;
    type Key = FdKey;

    fn register(&self, stream: &TcpStream, id: usize) -> FdKey {
        self.0.add(stream, EpollEvent::new(EpollFlags::EPOLLIN, id as u64)).unwrap();
        fd_key(stream, id)
    }

    fn set_interest(&self, key: &FdKey, interest: Interest) {
        self.modify(key, interest.spelt(EpollFlags::EPOLLIN, EpollFlags::EPOLLOUT));
    }

    fn suspend(&self, key: &FdKey) {
        self.modify(key, EpollFlags::empty());
    }

    fn cancel(&self, &(fd, _): &FdKey) {
        self.0.delete(fd).unwrap();
    }

    fn wakeup(&self) {
        self.1.write(1).unwrap();
    }
}
