//! What a key is made of, and how its status moves.

use std::io;
use std::sync::Arc;

use crate::channel::{Channel, Registration, Status};
use crate::error::{Error, Result};
use crate::mailbox::{Notices, Page, Signal};
use crate::ops::Ops;
use crate::slot::Slot;
use crate::sync::CheckedMutex;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicU8, AtomicU32};

pub(crate) struct Key<A> {
    pub(crate) channel: Channel,
    pub(crate) page: Arc<Page>,
    pub(crate) slot: Slot,
    /// Where it is, or last was, in the selected set. Used under the key table's lock.
    pub(crate) selected_at: AtomicU32,
    /// The channel's, copied to spare a cache miss.
    pub(super) valid_ops: Ops,
    pub(super) interest: AtomicU8,
    ready: AtomicU8,
    status: AtomicU8,
    pub(crate) attachment: CheckedMutex<A>,
}

impl<A> Key<A> {
    #[inline]
    pub(crate) fn new(channel: Channel, page: Arc<Page>, slot: Slot, ops: Ops, value: A) -> Self {
        Self {
            valid_ops: channel.valid_ops(),
            channel,
            page,
            slot,
            selected_at: AtomicU32::new(0),
            interest: AtomicU8::new(ops.bits()),
            ready: AtomicU8::new(0),
            status: AtomicU8::new(Status::Valid as u8),
            attachment: CheckedMutex::new(value),
        }
    }

    #[inline]
    pub(crate) fn interest(&self) -> Ops {
        Ops::from_bits_retain(self.interest.load(Acquire))
    }

    #[inline]
    pub(crate) fn ready(&self) -> Ops {
        Ops::from_bits_retain(self.ready.load(Relaxed))
    }

    #[inline]
    pub(crate) fn set_ready(&self, ops: Ops) {
        self.ready.store(ops.bits(), Relaxed);
    }

    #[inline]
    pub(crate) fn is(&self, status: Status) -> bool {
        self.status.load(Acquire) == status as u8
    }

    /// Asks for the locked notices as proof that nobody else is moving the status.
    #[inline]
    pub(crate) fn set_status(&self, _: &Notices<'_>, status: Status) {
        self.status.store(status as u8, Release);
    }

    #[inline]
    pub(super) fn check_valid(&self) -> Result<()> {
        if self.is(Status::Valid) {
            return Ok(());
        }
        self.await_closers();
        Err(Error::CancelledKey)
    }

    /// Closing a channel or a selector invalidates its keys one by one, under a lock. Waiting for
    /// both locks makes that a single step to anyone who has seen a part of it.
    #[cold]
    fn await_closers(&self) {
        drop(self.channel.lock());
        drop(self.page.mailbox.lock());
    }

    #[inline]
    pub(super) fn cancel(&self, notices: &mut Notices<'_>) {
        if self.is(Status::Valid) {
            // Posted first, so that whoever sees the key invalid also sees the notice.
            notices.post_cancelled(self.slot);
            self.set_status(notices, Status::Cancelled);
        }
    }

    /// Posts a notice and raises a signal, unless the selector is done with this key.
    fn notify(&self, post: impl FnOnce(&mut Notices<'_>), signal: Signal) -> io::Result<()> {
        let mut notices = self.page.mailbox.lock();
        if self.is(Status::Deregistered) {
            return Ok(());
        }
        post(&mut notices);
        // Under the lock, so that the signal never outlives the notice and ends a later selection.
        self.page.mailbox.signals.raise(signal)
    }
}

impl<A: Send + 'static> Registration for Key<A> {
    fn is(&self, status: Status) -> bool {
        Key::is(self, status)
    }

    fn channel_closed(&self) -> io::Result<()> {
        self.notify(|notices| self.cancel(notices), Signal::CHANNEL_CLOSED)
    }

    fn channel_reconnected(&self) -> io::Result<()> {
        self.notify(|notices| notices.post_reconnected(self.slot), Signal::RECHECK)
    }
}
