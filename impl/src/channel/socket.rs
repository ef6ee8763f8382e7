//! What all sockets share.

use std::io::{self, IoSlice, IoSliceMut};
use std::net::{SocketAddr, ToSocketAddrs};
use std::os::fd::OwnedFd;

use rustix::event::PollFlags;
use rustix::net::{RecvFlags, SendFlags, SocketAddrAny};
use socket2::{Domain, SockAddr, SockRef, Socket, Type};

use super::handle::{Channel, Origin};
use super::io::if_ready;
use crate::error::{Error, Result};
use crate::ops::Ops;
use crate::sys;

pub(super) const READ_WRITE: Ops = Ops::READ.union(Ops::WRITE);
pub(super) const STREAM_OPS: Ops = READ_WRITE.union(Ops::CONNECT);
/// The kernel cuts a backlog down to its own limit.
pub(super) const LONGEST_BACKLOG: u32 = i32::MAX as u32;

/// The most buffers that one vectored call takes (`IOV_MAX`).
const MOST_BUFFERS: usize = 1024;

/// A write to a broken connection is an error, not a `SIGPIPE`. Apple has a socket option instead.
#[cfg(not(target_vendor = "apple"))]
pub(super) const QUIETLY: SendFlags = SendFlags::NOSIGNAL;
#[cfg(target_vendor = "apple")]
pub(super) const QUIETLY: SendFlags = SendFlags::empty();

/// A new non-blocking socket that child processes do not inherit.
pub(super) fn open(domain: Domain, kind: Type) -> io::Result<Socket> {
    let socket = sys::call("socket", || Socket::new(domain, kind, None))?;
    sys::call("ioctl", || socket.set_nonblocking(true))?;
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

pub(super) fn internet(address: Option<SocketAddrAny>) -> Result<SocketAddr> {
    let address = address.and_then(|address| address.try_into().ok());
    address.ok_or(Error::IllegalState("the socket has no internet address"))
}

#[cfg(target_os = "linux")]
fn accept(listener: std::os::fd::BorrowedFd<'_>) -> io::Result<(OwnedFd, Option<SocketAddrAny>)> {
    use rustix::net::SocketFlags;
    Ok(rustix::net::acceptfrom_with(listener, SocketFlags::CLOEXEC | SocketFlags::NONBLOCK)?)
}

#[cfg(not(target_os = "linux"))]
fn accept(listener: std::os::fd::BorrowedFd<'_>) -> io::Result<(OwnedFd, Option<SocketAddrAny>)> {
    let (socket, _) = SockRef::from(&listener).accept()?;
    socket.set_nonblocking(true)?;
    let peer = rustix::net::getpeername(&socket).ok().flatten();
    Ok((socket.into(), peer))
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
        internet(Some(self.on_socket("getsockname", |it| Ok(rustix::net::getsockname(it)?))?))
    }

    pub(super) fn peer_internet_address(&self) -> Result<SocketAddr> {
        internet(self.on_socket("getpeername", |it| Ok(rustix::net::getpeername(it)?))?)
    }

    pub(super) fn accept_stream(&self) -> Result<Option<(Channel, Option<SocketAddrAny>)>> {
        loop {
            match self.transfer("accept", PollFlags::IN, accept) {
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
        self.transfer("recv", PollFlags::IN, |fd| {
            rustix::net::recv(fd, &mut *buffer, RecvFlags::empty()).map(|(length, _)| length)
        })
    }

    pub(super) fn receive_vectored(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        self.check_connected()?;
        self.read_vectored_fd(buffers)
    }

    #[inline]
    pub(super) fn transmit(&self, buffer: &[u8]) -> io::Result<usize> {
        self.check_connected()?;
        self.transfer("send", PollFlags::OUT, |fd| rustix::net::send(fd, buffer, QUIETLY))
    }

    pub(super) fn transmit_vectored(&self, buffers: &[IoSlice<'_>]) -> io::Result<usize> {
        self.check_connected()?;
        let buffers = &buffers[..buffers.len().min(MOST_BUFFERS)];
        self.transfer("sendmsg", PollFlags::OUT, |fd| {
            rustix::net::sendmsg(fd, buffers, &mut Default::default(), QUIETLY)
        })
    }

    pub(super) fn shut_down(&self, how: std::net::Shutdown) -> Result<()> {
        self.check_connected()?;
        self.on_socket("shutdown", |socket| socket.shutdown(how))
    }
}
