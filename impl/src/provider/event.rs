//! The words that a selector and its provider exchange.

use std::os::fd::{AsRawFd, RawFd};

use crate::slot::Slot;
use crate::sys::Watched;

bitflags::bitflags! {
    /// What the kernel says of a descriptor.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Events: u8 {
        /// `POLLIN`.
        const IN = 1;
        /// `POLLOUT`.
        const OUT = 4;
        /// `POLLERR` or `POLLHUP`.
        const FAILED = 8;
    }
}

impl Events {
    #[inline]
    pub(crate) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

/// Names one registration. Unlike a descriptor number it has a generation, so that a late event
/// is never taken for a later key's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    pub(crate) slot: Slot,
    pub(crate) generation: u32,
}

impl Token {
    /// A small number that no other watched source has, fit to index a table.
    #[inline]
    pub fn index(self) -> usize {
        self.slot.index()
    }

    /// The token as a word for the kernel to carry. It is never `u64::MAX`.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot.0)
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: Slot(bits as u32), generation: (bits >> 32) as u32 }
    }
}

/// A descriptor to watch, with the token that its events carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub(crate) token: Token,
    pub(crate) fd: Watched,
}

impl Source {
    /// The token for this source's events.
    #[inline]
    pub fn token(self) -> Token {
        self.token
    }
}

impl AsRawFd for Source {
    fn as_raw_fd(&self) -> RawFd {
        self.fd.borrow().as_raw_fd()
    }
}

/// A source that is ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Which source.
    pub token: Token,
    /// What it is ready for. With no events (`POLLNVAL`), the selector stops watching it.
    pub events: Events,
}
