//! Any other descriptor.

use std::io;
use std::os::fd::OwnedFd;

use super::handle::Channel;
use super::kind::{channel_kind, readable, writable};
use crate::error::{Result, check_ops};
use crate::ops::Ops;
use crate::sys;

channel_kind! {
    /// Any descriptor that can be polled: a terminal, a timerfd, a child's output, a netlink socket.
    ///
    /// ```
    /// use nio_selector::{FdChannel, Ops};
    ///
    /// let (reader, _writer) = std::io::pipe()?;
    /// assert_eq!(FdChannel::new(reader, Ops::READ)?.valid_ops(), Ops::READ);
    ///
    /// let file = std::fs::File::open(std::env::current_exe()?)?;
    /// assert!(FdChannel::new(file, Ops::READ).is_err());
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    FdChannel
}
readable!(FdChannel: read_fd, read_vectored_fd);
writable!(FdChannel: write_fd, write_vectored_fd);

impl FdChannel {
    /// Takes over `fd`, and makes it non-blocking (which its duplicates will feel). READ and ACCEPT
    /// among `valid_ops` stand for input, and WRITE for output.
    ///
    /// # Errors
    /// [`Error::IllegalArgument`](crate::Error::IllegalArgument) for CONNECT;
    /// [`Error::Io`](crate::Error::Io) for a descriptor that cannot be polled, like a regular file.
    pub fn new(fd: impl Into<OwnedFd>, valid_ops: Ops) -> Result<Self> {
        let fd = fd.into();
        check_ops(valid_ops, Ops::all() - Ops::CONNECT)?;
        if !can_be_polled(&fd)? {
            let cause = "the descriptor cannot be polled: like a regular file, it is always ready";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause).into());
        }
        Channel::adopt(fd, valid_ops).map(Self)
    }
}

/// Only epoll knows: it takes some files of `/proc`, and refuses devices like `/dev/null`.
#[cfg(target_os = "linux")]
fn can_be_polled(fd: &OwnedFd) -> io::Result<bool> {
    use nix::sys::epoll::{Epoll, EpollCreateFlags, EpollEvent};

    let probe = sys::call("epoll_create", || Epoll::new(EpollCreateFlags::EPOLL_CLOEXEC))?;
    match sys::call("epoll_ctl(ADD)", || probe.add(fd, EpollEvent::empty())) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(false),
        added => added.map(|()| true),
    }
}

#[cfg(not(target_os = "linux"))]
fn can_be_polled(fd: &OwnedFd) -> Result<bool> {
    let kind = sys::call("fstat", || nix::sys::stat::fstat(fd))?.st_mode & libc::S_IFMT;
    Ok(!matches!(kind, libc::S_IFREG | libc::S_IFDIR | libc::S_IFBLK))
}
