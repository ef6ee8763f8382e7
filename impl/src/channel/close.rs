//! Deferred close: a descriptor is released once no key and no I/O call needs it.

use std::io;
use std::net::Shutdown;
use std::time::Duration;

use socket2::SockRef;

use super::handle::{Channel, Origin};
use super::links::Registration;
use crate::error::Result;
use crate::sync::atomic::Ordering::Release;
use crate::sys;

impl Channel {
    /// Closes the channel, cancels its keys, and ends blocking I/O on it. Later calls do nothing.
    ///
    /// The descriptor is released when each selector has deregistered its key and no I/O call is
    /// using it. A selection in progress ends for that purpose; a later one is not disturbed.
    ///
    /// The peer of a stream that this library connected or accepted sees the end at once, unless the
    /// linger time is zero. A wrapped descriptor is never shut down, since its duplicates would feel
    /// it, so its peer sees the end on release, and a linger time holds up the thread that releases it.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) if the kernel refused to tell the peer or to wake a thread.
    /// The channel is closed all the same.
    ///
    /// ```
    /// use nio_selector::{Ops, Selector, UnixStream};
    ///
    /// let (selector, (stream, peer)) = (Selector::open()?, UnixStream::pair()?);
    /// let key = stream.register(&selector, Ops::READ, ())?;
    /// stream.close()?;
    /// assert!(!key.is_valid());
    /// assert_eq!(peer.try_read(&mut [0])?, Some(0));
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    pub fn close(&self) -> Result<()> {
        let state = self.lock();
        if self.check_open(&state).is_err() {
            return Ok(());
        }
        self.0.closed.store(true, Release);
        let mut outcome = state.links.tell(<dyn Registration>::channel_closed);
        // Only now, or a selection could report what the shutdown does to a key that is still valid.
        if !state.links.is_empty() || self.0.descriptor.is_in_use() {
            outcome = outcome.and(self.end_stream());
        }
        for sleeper in &state.sleepers {
            outcome = outcome.and(sleeper.ring());
        }
        if state.links.is_empty() {
            self.0.descriptor.release();
        }
        Ok(outcome?)
    }

    /// Forgets a deregistered key that no provider watches any more.
    #[inline]
    pub(crate) fn unlink(&self, key: &dyn Registration) {
        let mut state = self.lock();
        state.links.remove(key);
        if state.links.is_empty() && self.check_open(&state).is_err() {
            self.0.descriptor.release();
        }
    }

    /// Shows the peer now what `close(2)` would show it later.
    fn end_stream(&self) -> io::Result<()> {
        let own = self.0.origin == Origin::OwnStream;
        let Some(fd) = self.0.descriptor.acquire().filter(|_| own) else { return Ok(()) };
        let socket = SockRef::from(&fd);
        match sys::call("getsockopt", || socket.linger())? {
            // The user asked for a reset, which an end of stream would hide.
            Some(Duration::ZERO) => return Ok(()),
            // Lingering would stall the selecting thread. The kernel sends the data anyway.
            Some(_) => sys::call("setsockopt", || socket.set_linger(None))?,
            None => {}
        }
        match sys::call("shutdown", || socket.shutdown(Shutdown::Write)) {
            Err(error) if error.kind() == io::ErrorKind::NotConnected => Ok(()),
            outcome => outcome,
        }
    }
}
