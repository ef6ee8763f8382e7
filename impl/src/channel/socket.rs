//! What all sockets share.

use std::io::{self, IoSlice, IoSliceMut};
use std::net::{SocketAddr, ToSocketAddrs};
use std::os::fd::{AsRawFd, BorrowedFd};

use nix::poll::PollFlags;
use nix::sys::socket::{MsgFlags, SockaddrStorage, recv, recvfrom, send};
use socket2::{Domain, SockAddr, SockRef, Socket, Type};

use super::handle::{Channel, Origin};
use super::io::{MOST_BUFFERS, if_ready};
use crate::error::{Error, Result};
use crate::ops::Ops;
use crate::sys;

pub(super) const READ_WRITE: Ops = Ops::READ.union(Ops::WRITE);
pub(super) const STREAM_OPS: Ops = READ_WRITE.union(Ops::CONNECT);
/// The kernel cuts a backlog down to its own limit.
pub(super) const LONGEST_BACKLOG: u32 = i32::MAX as u32;

/// A write to a broken connection is an error, not a `SIGPIPE`. Apple has a socket option instead.
#[cfg(not(target_vendor = "apple"))]
const QUIETLY: MsgFlags = MsgFlags::MSG_NOSIGNAL;
#[cfg(target_vendor = "apple")]
const QUIETLY: MsgFlags = MsgFlags::empty();

/// A new non-blocking socket that child processes do not inherit.
pub(super) fn open(domain: Domain, kind: Type) -> io::Result<Socket> {
    let socket = sys::call("socket", || Socket::new(domain, kind, None))?;
    sys::set_nonblocking(&socket)?;
    Ok(socket)
}

pub(super) fn listen(socket: Socket, address: &SockAddr, backlog: u32) -> io::Result<Channel> {
    sys::call("bind", || socket.bind(address))?;
    sys::call("listen", || socket.listen(backlog.min(LONGEST_BACKLOG) as i32))?;
    Ok(Channel::new(socket, Ops::ACCEPT, Origin::Other))
}

/// The first success among the addresses, or else the last failure.
pub(super) fn first_success<T>(
    addresses: impl ToSocketAddrs,
    mut attempt: impl FnMut(SocketAddr) -> io::Result<T>,
) -> Result<T> {
    let mut failure = io::Error::new(io::ErrorKind::InvalidInput, "the name has no address");
    for address in addresses.to_socket_addrs()? {
        match attempt(address) {
            Ok(value) => return Ok(value),
            Err(error) => failure = error,
        }
    }
    Err(failure.into())
}

pub(super) fn internet(address: Option<SocketAddr>) -> Result<SocketAddr> {
    address.ok_or(Error::IllegalState("the socket has no internet address"))
}

fn accept(listener: BorrowedFd<'_>) -> io::Result<(Socket, SockAddr)> {
    let listener = SockRef::from(&listener);
    cfg_select! {
        target_os = "linux" => listener.accept4(libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK),
        _ => listener.accept().and_then(|it| sys::set_nonblocking(&it.0).map(|()| it)),
    }
}

impl Channel {
    /// Makes a system call that never has to wait.
    pub(super) fn on_socket<T>(
        &self,
        name: &'static str,
        mut syscall: impl FnMut(&Socket) -> io::Result<T>,
    ) -> Result<T> {
        Ok(self.with_fd(|fd| sys::call(name, || syscall(&SockRef::from(&fd))))??)
    }

    pub(super) fn local_internet_address(&self) -> Result<SocketAddr> {
        internet(self.on_socket("getsockname", Socket::local_addr)?.as_socket())
    }

    pub(super) fn peer_internet_address(&self) -> Result<SocketAddr> {
        internet(self.on_socket("getpeername", Socket::peer_addr)?.as_socket())
    }

    pub(super) fn accept_stream(&self) -> Result<Option<(Channel, SockAddr)>> {
        loop {
            match self.transfer("accept", PollFlags::POLLIN, accept) {
                // That client gave up while it waited; the listener is sound.
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                outcome => {
                    let stream = |fd| Channel::new(fd, STREAM_OPS, Origin::OwnStream);
                    return Ok(if_ready(outcome)?.map(|(fd, peer)| (stream(fd), peer)));
                }
            }
        }
    }

    #[inline]
    fn check_connected(&self) -> Result<()> {
        if self.possible_ops() == READ_WRITE {
            return Ok(());
        }
        self.check_open(&self.lock())?;
        Err(Error::IllegalState("the stream is not yet connected"))
    }

    #[inline]
    pub(super) fn receive(&self, buffer: &mut [u8]) -> io::Result<usize> {
        self.check_connected()?;
        self.transfer("recv", PollFlags::POLLIN, |fd| {
            recv(fd.as_raw_fd(), buffer, MsgFlags::empty())
        })
    }

    pub(super) fn receive_from(
        &self,
        buffer: &mut [u8],
    ) -> Result<Option<(usize, Option<SockaddrStorage>)>> {
        if_ready(
            self.transfer("recvfrom", PollFlags::POLLIN, |fd| recvfrom(fd.as_raw_fd(), buffer)),
        )
    }

    pub(super) fn receive_vectored(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        self.check_connected()?;
        self.read_vectored_fd(buffers)
    }

    #[inline]
    pub(super) fn transmit(&self, buffer: &[u8]) -> io::Result<usize> {
        self.check_connected()?;
        self.transfer("send", PollFlags::POLLOUT, |fd| send(fd.as_raw_fd(), buffer, QUIETLY))
    }

    pub(super) fn transmit_vectored(&self, buffers: &[IoSlice<'_>]) -> io::Result<usize> {
        self.check_connected()?;
        let buffers = &buffers[..buffers.len().min(MOST_BUFFERS)];
        self.transfer("sendmsg", PollFlags::POLLOUT, |fd| {
            SockRef::from(&fd).send_vectored_with_flags(buffers, QUIETLY.bits())
        })
    }

    pub(super) fn shut_down(&self, how: std::net::Shutdown) -> Result<()> {
        self.check_connected()?;
        self.on_socket("shutdown", |socket| socket.shutdown(how))
    }
}
