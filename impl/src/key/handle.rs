//! The handle of a key.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::attachment::Attachment;
use super::state::Key;
use crate::channel::{Channel, Status};
use crate::error::{Error, Result, check_ops};
use crate::ops::Ops;
use crate::sync::atomic::Ordering::{AcqRel, Release};

/// Ties one channel to one selector, with an interest set, a ready set and an attachment of type `A`.
///
/// A handle is a cheap clone, equal to the other handles of its key. No call waits for a selection,
/// and a change of interest takes effect in the next one. The key is *valid* until it is cancelled
/// or its channel or selector is closed; after that, calls on its operations fail with
/// [`Error::CancelledKey`].
///
/// ```
/// use nio_selector::{Ops, Selector, UnixStream};
///
/// let (selector, (stream, _peer)) = (Selector::open()?, UnixStream::pair()?);
/// let key = stream.register(&selector, Ops::READ, 0)?;
/// key.interest_ops_or(Ops::WRITE)?;
/// selector.select_each(|key| *key.attachment() += 1)?;
/// assert_eq!((key.ready_ops()?, *key.attachment()), (Ops::WRITE, 1));
///
/// key.cancel();
/// assert!(key.ready_ops().is_err() && stream.is_registered());
/// selector.select_now()?;
/// assert!(!stream.is_registered());
/// # Ok::<(), nio_selector::Error>(())
/// ```
pub struct SelectionKey<A>(pub(crate) Arc<Key<A>>);

impl<A> SelectionKey<A> {
    /// The channel, even after the key is cancelled.
    #[inline]
    pub fn channel(&self) -> &Channel {
        &self.0.channel
    }

    /// False once it is cancelled, or its channel or selector is closed.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.0.check_valid().is_ok()
    }

    /// Makes the key invalid at once. It stays in its selector's sets until a selection deregisters
    /// it, and does not end one that is blocked. Later calls do nothing.
    #[inline]
    pub fn cancel(&self) {
        self.0.cancel(&mut self.0.page.mailbox.lock());
    }

    /// The operations that selections ask about.
    #[inline]
    pub fn interest_ops(&self) -> Result<Ops> {
        self.0.check_valid()?;
        Ok(self.0.interest())
    }

    /// Replaces the interest set. Operations that the channel lacks are an
    /// [`Error::IllegalArgument`].
    #[inline]
    pub fn set_interest_ops(&self, ops: Ops) -> Result<()> {
        self.change_interest(ops, |key| key.interest.store(ops.bits(), Release))
    }

    /// Adds to the interest set in one step, and gives the set as it was. Operations that the
    /// channel lacks are an [`Error::IllegalArgument`].
    #[inline]
    pub fn interest_ops_or(&self, ops: Ops) -> Result<Ops> {
        let before = self.change_interest(ops, |key| key.interest.fetch_or(ops.bits(), AcqRel));
        before.map(Ops::from_bits_retain)
    }

    /// Keeps only `ops` of the interest set in one step, and gives the set as it was. Any bits are
    /// allowed, so `!Ops::WRITE` removes WRITE.
    #[inline]
    pub fn interest_ops_and(&self, ops: Ops) -> Result<Ops> {
        let keep = |key: &Key<A>| key.interest.fetch_and(ops.bits(), AcqRel);
        self.change_interest(Ops::empty(), keep).map(Ops::from_bits_retain)
    }

    #[inline]
    fn change_interest<T>(&self, added: Ops, write: impl FnOnce(&Key<A>) -> T) -> Result<T> {
        self.0.check_valid()?;
        check_ops(added, self.0.valid_ops)?;
        let written = write(&self.0);
        // Even if the value is the same: the thread that wrote it may not have queued it yet.
        self.0.page.mark(self.0.slot);
        Ok(written)
    }

    /// What selections last found the channel ready for. It is a hint: I/O may still find nothing
    /// to do, and bits stay until a selection replaces them.
    #[inline]
    pub fn ready_ops(&self) -> Result<Ops> {
        self.0.check_valid()?;
        Ok(self.0.ready())
    }

    /// Whether the ready set has READ.
    #[inline]
    pub fn is_readable(&self) -> Result<bool> {
        Ok(self.ready_ops()?.contains(Ops::READ))
    }

    /// Whether the ready set has WRITE.
    #[inline]
    pub fn is_writable(&self) -> Result<bool> {
        Ok(self.ready_ops()?.contains(Ops::WRITE))
    }

    /// Whether the ready set has CONNECT.
    #[inline]
    pub fn is_connectable(&self) -> Result<bool> {
        Ok(self.ready_ops()?.contains(Ops::CONNECT))
    }

    /// Whether the ready set has ACCEPT.
    #[inline]
    pub fn is_acceptable(&self) -> Result<bool> {
        Ok(self.ready_ops()?.contains(Ops::ACCEPT))
    }

    /// Borrows the attachment, even of an invalid key, once no other thread has it.
    ///
    /// # Panics
    /// Like a `RefCell`, if this thread has borrowed it already: see
    /// [`try_attachment`](Self::try_attachment).
    #[inline]
    #[track_caller]
    pub fn attachment(&self) -> Attachment<'_, A> {
        match self.try_attachment() {
            Ok(attachment) => attachment,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`attachment`](Self::attachment), but a second borrow is an [`Error::IllegalState`].
    #[inline]
    pub fn try_attachment(&self) -> Result<Attachment<'_, A>> {
        match self.0.attachment.lock() {
            Some(guard) => Ok(Attachment(guard)),
            None => Err(Error::IllegalState("this thread has already borrowed the attachment")),
        }
    }

    /// Replaces the attachment, and gives the old one.
    ///
    /// # Panics
    /// If this thread has borrowed it; assign through that borrow instead.
    #[track_caller]
    pub fn attach(&self, attachment: A) -> A {
        std::mem::replace(&mut self.attachment(), attachment)
    }
}

impl<A> Clone for SelectionKey<A> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<A> PartialEq for SelectionKey<A> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<A> Eq for SelectionKey<A> {}

impl<A> Hash for SelectionKey<A> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl<A> fmt::Debug for SelectionKey<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SelectionKey")
            .field("channel", self.channel())
            .field("valid", &self.0.is(Status::Valid))
            .field("interest", &format_args!("{}", self.0.interest()))
            .field("ready", &format_args!("{}", self.0.ready()))
            .finish_non_exhaustive()
    }
}
