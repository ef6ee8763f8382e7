//! The handle and the state that every kind of channel has.

use std::hash::{Hash, Hasher};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::{fmt, io};

use super::links::{Links, Registration, Status};
use crate::error::{Error, Result};
use crate::ops::Ops;
use crate::sync::atomic::Ordering::{Acquire, Release};
use crate::sync::atomic::{AtomicBool, AtomicU8};
use crate::sync::{Mutex, MutexGuard};
use crate::sys::{self, Descriptor, PipeBell, Watched};

/// Any selectable channel. Every typed channel dereferences and converts to one.
///
/// A handle is a cheap clone, equal to the other handles of its channel. A channel starts
/// non-blocking, and stays open until [`close`](Self::close) is called or its last handle and key
/// are gone; a selector holds the keys that are registered with it.
#[derive(Clone)]
pub struct Channel(pub(super) Arc<Core>);

pub(super) struct Core {
    pub(super) descriptor: Descriptor,
    pub(super) origin: Origin,
    valid_ops: Ops,
    /// The valid operations that the state of the connection allows.
    possible_ops: AtomicU8,
    /// Like the other atomics, written only under the lock of `state`.
    pub(super) closed: AtomicBool,
    blocking: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
pub(crate) struct State {
    pub(crate) links: Links,
    /// One for each thread that is asleep in blocking I/O.
    pub(super) sleepers: Vec<Arc<PipeBell>>,
}

/// Whether closing may shut the descriptor down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// A stream socket that this library opened.
    OwnStream,
    /// Anything else, such as a descriptor that the user brought and may have duplicated.
    Other,
}

impl Channel {
    /// A channel of a descriptor that is already non-blocking; if a stream, a connected one.
    pub(super) fn new(fd: impl Into<OwnedFd>, valid_ops: Ops, origin: Origin) -> Self {
        Self(Arc::new(Core {
            descriptor: Descriptor::new(fd.into()),
            origin,
            valid_ops,
            possible_ops: AtomicU8::new((valid_ops - Ops::CONNECT).bits()),
            closed: AtomicBool::new(false),
            blocking: AtomicBool::new(false),
            state: Mutex::default(),
        }))
    }

    /// A channel of a descriptor in any mode.
    pub(super) fn adopt(fd: impl Into<OwnedFd>, valid_ops: Ops) -> Result<Self> {
        let fd = fd.into();
        sys::set_nonblocking(&fd)?;
        Ok(Self::new(fd, valid_ops, Origin::Other))
    }

    /// The operations that a key of this channel may be interested in.
    #[inline]
    pub fn valid_ops(&self) -> Ops {
        self.0.valid_ops
    }

    /// False once [`close`](Self::close) was called.
    pub fn is_open(&self) -> bool {
        self.check_open(&self.lock()).is_ok()
    }

    /// Whether some selector has a key for this channel, even a cancelled one.
    pub fn is_registered(&self) -> bool {
        self.lock().links.keys().any(|key| !key.is(Status::Deregistered))
    }

    /// Whether I/O waits, where it would otherwise give [`io::ErrorKind::WouldBlock`] or `None`.
    #[inline]
    pub fn is_blocking(&self) -> bool {
        self.0.blocking.load(Acquire)
    }

    /// Sets the blocking mode. The descriptor itself stays non-blocking: a call that has to wait
    /// does so in `poll(2)`, with a pipe of its own, so that closing the channel can end it. At
    /// the descriptor limit such a call therefore fails with `EMFILE`.
    ///
    /// # Errors
    /// [`Error::ClosedChannel`]; [`Error::IllegalBlockingMode`] for `true` while a key is valid.
    ///
    /// ```
    /// use std::io::Read;
    /// use nio_selector::Error;
    ///
    /// let (source, _sink) = nio_selector::pipe()?;
    /// source.set_blocking(true)?;
    /// let mut same_source = source.clone();
    /// let reader = std::thread::spawn(move || same_source.read(&mut [0]).map_err(Error::from));
    /// source.close()?;
    /// assert!(matches!(reader.join().unwrap(), Err(Error::ClosedChannel)));
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    pub fn set_blocking(&self, blocking: bool) -> Result<()> {
        let state = self.lock();
        self.check_open(&state)?;
        if blocking && state.links.keys().any(|key| key.is(Status::Valid)) {
            return Err(Error::IllegalBlockingMode);
        }
        self.0.blocking.store(blocking, Release);
        Ok(())
    }

    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock()
    }

    /// Asks for the locked state as proof that no close is half-way.
    #[inline]
    pub(crate) fn check_open(&self, _: &State) -> Result<()> {
        if self.0.closed.load(Acquire) { Err(Error::ClosedChannel) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn possible_ops(&self) -> Ops {
        Ops::from_bits_retain(self.0.possible_ops.load(Acquire))
    }

    /// Moves a stream's connection on, and tells the selections that are watching it.
    pub(super) fn set_possible_ops(&self, state: &State, ops: Ops) -> io::Result<()> {
        self.0.possible_ops.store(ops.bits(), Release);
        state.links.tell(<dyn Registration>::channel_reconnected)
    }

    /// The descriptor, which stays open until the asking key is unlinked.
    #[inline]
    pub(crate) fn watched(&self) -> Watched {
        self.0.descriptor.watched()
    }
}

impl PartialEq for Channel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Channel {}

impl Hash for Channel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Channel")
            .field("fd", &self.with_fd(|fd| std::os::fd::AsRawFd::as_raw_fd(&fd)).ok())
            .field("valid_ops", &format_args!("{}", self.valid_ops()))
            .finish()
    }
}
