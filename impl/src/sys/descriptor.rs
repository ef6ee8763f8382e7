//! Descriptors whose lifetime the borrow checker cannot follow. All of the crate's `unsafe` is here.
//!
//! A channel's descriptor is closed by whoever leaves it last: the closing thread, a selector or an
//! I/O call. A lock round an `Option<OwnedFd>` would say that safely, at twice the cost for each
//! read and write; and a `poll(2)` array that outlives one call cannot hold borrows at all.
#![expect(unsafe_code)]

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};

use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

/// Set until [`Descriptor::release`].
const OWNED: usize = 1;
/// What each [`InUse`] adds to the state.
const ONE_USER: usize = 2;

/// An owned descriptor that can be released through a shared reference.
pub(crate) struct Descriptor {
    number: RawFd,
    /// The descriptor is open while this is not 0, and it never leaves 0.
    state: AtomicUsize,
}

/// Keeps a [`Descriptor`] open.
pub(crate) struct InUse<'a>(&'a Descriptor);

impl Descriptor {
    pub(crate) fn new(fd: OwnedFd) -> Self {
        Self { number: fd.into_raw_fd(), state: AtomicUsize::new(OWNED) }
    }

    /// Gives `None` once the descriptor has been released.
    #[inline]
    pub(crate) fn acquire(&self) -> Option<InUse<'_>> {
        let join = |state| (state & OWNED != 0).then_some(state + ONE_USER);
        self.state.fetch_update(Acquire, Relaxed, join).ok().map(|_| InUse(self))
    }

    /// Closes the descriptor now, or when its last user leaves. Later calls do nothing.
    pub(crate) fn release(&self) {
        if self.state.fetch_and(!OWNED, AcqRel) == OWNED {
            self.close();
        }
    }

    pub(crate) fn is_in_use(&self) -> bool {
        self.state.load(Acquire) >= ONE_USER
    }

    /// The caller must delay [`release`](Self::release) for as long as it uses the result.
    #[inline]
    pub(crate) fn watched(&self) -> Watched {
        Watched(self.number)
    }

    #[cold]
    fn close(&self) {
        // SAFETY: `new` took ownership of the number, and only the one call that takes the state
        // to 0 comes here.
        drop(unsafe { OwnedFd::from_raw_fd(self.number) });
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        self.release();
    }
}

impl AsFd for InUse<'_> {
    #[inline]
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: this value counts in the state, so the descriptor is open while it lives.
        unsafe { BorrowedFd::borrow_raw(self.0.number) }
    }
}

impl Drop for InUse<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.0.state.fetch_sub(ONE_USER, AcqRel) == ONE_USER {
            self.0.close();
        }
    }
}

/// A descriptor that its owner keeps open for as long as a provider watches it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Watched(RawFd);

impl Watched {
    /// The caller must keep `fd` open for as long as it uses the result.
    #[inline]
    pub(crate) fn of(fd: impl AsFd) -> Self {
        Self(fd.as_fd().as_raw_fd())
    }

    /// Only for asking about readiness, never for I/O.
    #[inline]
    pub(crate) fn borrow(self) -> BorrowedFd<'static> {
        // SAFETY: the number came from an open descriptor, so it is not -1. A channel releases its
        // descriptor only after each of its keys was unwatched, or its provider's last call.
        unsafe { BorrowedFd::borrow_raw(self.0) }
    }
}
