//! I/O on a channel's descriptor, in either blocking mode.

use std::io::{self, IoSlice, IoSliceMut};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use nix::poll::{PollFd, PollFlags};

use super::handle::Channel;
use crate::error::{Error, Result};
use crate::sync::atomic::Ordering::Acquire;
use crate::sys::{self, InUse, PipeBell};

/// The most buffers that one vectored call takes (`IOV_MAX`).
pub(super) const MOST_BUFFERS: usize = 1024;

impl Channel {
    /// Lends the descriptor, which stays open until `borrower` returns even if the channel is
    /// closed meanwhile. It must be left non-blocking.
    ///
    /// # Errors
    /// [`Error::ClosedChannel`].
    pub fn with_fd<T>(&self, borrower: impl FnOnce(BorrowedFd<'_>) -> T) -> Result<T> {
        Ok(borrower(self.acquire()?.as_fd()))
    }

    #[inline]
    fn acquire(&self) -> Result<InUse<'_>> {
        let fd = if self.0.closed.load(Acquire) { None } else { self.0.descriptor.acquire() };
        fd.ok_or(Error::ClosedChannel)
    }

    /// Makes a system call. A blocking channel waits for `readiness` until the call gets through.
    #[inline(always)]
    pub(super) fn transfer<T, E: Into<io::Error>>(
        &self,
        name: &'static str,
        readiness: PollFlags,
        mut syscall: impl FnMut(BorrowedFd<'_>) -> std::result::Result<T, E>,
    ) -> io::Result<T> {
        let fd = self.acquire()?;
        loop {
            match sys::call(name, || syscall(fd.as_fd())) {
                // Closing shuts a stream down, which a running write would take for a broken pipe.
                Err(_) if self.0.closed.load(Acquire) => return Err(Error::ClosedChannel.into()),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && self.is_blocking() => {
                    self.sleep_until(fd.as_fd(), readiness)?;
                }
                outcome => return outcome,
            }
        }
    }

    /// Sleeps until the descriptor is ready or the channel is closed.
    #[cold]
    fn sleep_until(&self, fd: BorrowedFd<'_>, readiness: PollFlags) -> Result<()> {
        let bell = Arc::new(PipeBell::new()?);
        {
            let mut state = self.lock();
            self.check_open(&state)?;
            state.sleepers.push(bell.clone());
        }
        let mut fds = [PollFd::new(fd, readiness), PollFd::new(bell.as_fd(), PollFlags::POLLIN)];
        let slept = sys::retry(|| sys::poll(&mut fds, None));
        let mut state = self.lock();
        state.sleepers.retain(|sleeper| !Arc::ptr_eq(sleeper, &bell));
        slept?;
        self.check_open(&state)
    }

    #[inline]
    pub(super) fn read_fd(&self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer("read", PollFlags::POLLIN, |fd| nix::unistd::read(fd, &mut *buffer))
    }

    pub(super) fn read_vectored_fd(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        let count = buffers.len().min(MOST_BUFFERS);
        let buffers = &mut buffers[..count];
        self.transfer("readv", PollFlags::POLLIN, |fd| nix::sys::uio::readv(fd, buffers))
    }

    #[inline]
    pub(super) fn write_fd(&self, buffer: &[u8]) -> io::Result<usize> {
        self.transfer("write", PollFlags::POLLOUT, |fd| nix::unistd::write(fd, buffer))
    }

    pub(super) fn write_vectored_fd(&self, buffers: &[IoSlice<'_>]) -> io::Result<usize> {
        let buffers = &buffers[..buffers.len().min(MOST_BUFFERS)];
        self.transfer("writev", PollFlags::POLLOUT, |fd| nix::sys::uio::writev(fd, buffers))
    }
}

/// Turns "would block" into `None`.
#[inline]
pub(super) fn if_ready<T>(outcome: io::Result<T>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
        Err(error) => Err(error.into()),
    }
}
