//! The selectors that are compared, behind one interface that costs nothing at run time.

mod epoll;
mod mio;
mod net;
mod ours;
mod polling;

pub(crate) use self::mio::Mio;
pub(crate) use self::polling::Polling;
pub(crate) use epoll::RawEpoll;
pub(crate) use net::{Listener, Stream};
pub(crate) use ours::Ours;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interest {
    Read,
    Write,
    ReadWrite,
}

impl Interest {
    /// The same in a contestant's own flags.
    fn spelt<T: std::ops::BitOr<Output = T>>(self, read: T, write: T) -> T {
        match self {
            Self::Read => read,
            Self::Write => write,
            Self::ReadWrite => read | write,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    No,
    ForEver,
}

impl Wait {
    fn timeout(self) -> Option<std::time::Duration> {
        (self == Self::No).then_some(std::time::Duration::ZERO)
    }
}

/// One key that a selection reported.
#[derive(Clone, Copy)]
pub(crate) struct Ready {
    pub(crate) id: usize,
    pub(crate) writable: bool,
}

impl Ready {
    /// What this adds to a run's checksum. `Peer.java` has the same formula.
    pub(crate) fn checksum(self) -> u64 {
        self.id as u64 + if self.writable { 1 << 20 } else { 1 }
    }
}

/// The selecting half of a selector.
pub(crate) trait Contestant: Send + Sized {
    type Registry: Registry;

    /// A selector whose one call can report `keys` keys.
    fn open(keys: usize) -> (Self, Self::Registry);

    fn select(&mut self, wait: Wait, on_ready: impl FnMut(Ready));
}

/// The half of a selector that any thread may use.
pub(crate) trait Registry: Send + Sync {
    type Stream: Stream;
    type Key: Send + Sync;

    /// Registers for reading.
    fn register(&self, stream: &Self::Stream, id: usize) -> Self::Key;
    fn set_interest(&self, key: &Self::Key, interest: Interest);
    fn suspend(&self, key: &Self::Key);
    fn cancel(&self, key: &Self::Key);
    fn wakeup(&self);

    fn resume(&self, key: &Self::Key) {
        self.set_interest(key, Interest::Read);
    }

    /// Has a key that is still ready reported again, which a level-triggered selector does anyway.
    fn rearm(&self, _: &Self::Key) {}

    /// Makes a blocked selection see a change of interest, which epoll does anyway.
    fn publish(&self) {}
}

pub(crate) type StreamOf<C> = <<C as Contestant>::Registry as Registry>::Stream;
pub(crate) type KeyOf<C> = <<C as Contestant>::Registry as Registry>::Key;
