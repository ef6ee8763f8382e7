//! TCP connections.

use std::io;
use std::net::{Shutdown, SocketAddr};
use std::os::fd::BorrowedFd;

use nix::poll::{PollFd, PollFlags};
use socket2::{Domain, SockRef, Type};

use super::handle::{Channel, Origin};
use super::io::if_ready;
use super::kind::{channel_kind, readable, writable};
use super::socket::{self, READ_WRITE, STREAM_OPS};
use crate::error::{Error, Result};
use crate::ops::Ops;
use crate::sys;

channel_kind! {
    /// A TCP connection: Java's `SocketChannel`. Valid operations: READ, WRITE and CONNECT.
    ///
    /// It is *unconnected*, then *pending* from [`start_connect`](Self::start_connect) until
    /// [`finish_connect`](Self::finish_connect), then *connected*. Only then can it read and write.
    ///
    /// ```
    /// use nio_selector::{Ops, Selector, TcpListener, TcpStream};
    ///
    /// let listener = TcpListener::bind("127.0.0.1:0")?;
    /// let stream = TcpStream::connect(listener.local_addr()?)?;
    /// let selector = Selector::open()?;
    /// let key = stream.register(&selector, Ops::CONNECT, ())?;
    ///
    /// selector.select()?;
    /// assert!(key.is_connectable()? && stream.finish_connect()?);
    /// assert_eq!(stream.peer_addr()?, listener.local_addr()?);
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    TcpStream wraps std::net::TcpStream, valid STREAM_OPS
}
readable!(TcpStream: receive, receive_vectored);
writable!(TcpStream: transmit, transmit_vectored);

impl TcpStream {
    /// Opens a socket and starts to connect it. The stream is pending.
    pub fn connect(address: SocketAddr) -> Result<Self> {
        let stream = Self::unconnected(Domain::for_address(address))?;
        stream.start_connect(address)?;
        Ok(stream)
    }

    /// Opens an IPv4 socket, to be given options or a local address before it connects.
    pub fn unconnected_v4() -> Result<Self> {
        Self::unconnected(Domain::IPV4)
    }

    /// Opens an IPv6 socket, to be given options or a local address before it connects.
    pub fn unconnected_v6() -> Result<Self> {
        Self::unconnected(Domain::IPV6)
    }

    fn unconnected(domain: Domain) -> Result<Self> {
        let channel =
            Channel::new(socket::open(domain, Type::STREAM)?, STREAM_OPS, Origin::OwnStream);
        channel.set_possible_ops(&channel.lock(), Ops::empty())?;
        Ok(Self(channel))
    }

    pub(super) fn accepted(channel: Channel) -> Self {
        Self(channel)
    }

    /// Chooses the local address of an unconnected stream.
    pub fn bind(&self, address: SocketAddr) -> Result<()> {
        self.on_socket("bind", |socket| socket.bind(&address.into()))
    }

    /// Starts the handshake, without waiting in either mode. The stream is then pending, even if the
    /// peer accepted or refused at once.
    ///
    /// # Errors
    /// [`Error::ClosedChannel`]; [`Error::IllegalState`] unless it is unconnected; [`Error::Io`] if
    /// no handshake could start, which closes the channel.
    pub fn start_connect(&self, address: SocketAddr) -> Result<()> {
        let state = self.lock();
        self.check_open(&state)?;
        if !self.possible_ops().is_empty() {
            return Err(Error::IllegalState("the stream is already connected or connecting"));
        }
        let started = self.on_socket("connect", |socket| {
            socket.connect(&address.into()).or_else(|error| match error.raw_os_error() {
                Some(libc::EINPROGRESS | libc::EALREADY | libc::ECONNREFUSED) => Ok(()),
                _ => Err(error),
            })
        });
        if started.is_ok() {
            return Ok(self.set_possible_ops(&state, Ops::CONNECT)?);
        }
        drop(state);
        started.and(self.close())
    }

    /// Completes the connection and gives true, or gives false while the handshake is under way.
    /// In blocking mode it waits for the handshake.
    ///
    /// # Errors
    /// [`Error::ClosedChannel`]; [`Error::IllegalState`] if it is unconnected; [`Error::Io`] if the
    /// connection failed, which closes the channel.
    pub fn finish_connect(&self) -> Result<bool> {
        self.check_open(&self.lock())?;
        match self.possible_ops() {
            READ_WRITE => return Ok(true),
            Ops::CONNECT => {}
            _ => return Err(Error::IllegalState("the stream has not started to connect")),
        }
        match if_ready(self.transfer("getsockopt", PollFlags::POLLOUT, handshake_outcome)) {
            Ok(None) => Ok(false),
            Ok(Some(())) => Ok(self.set_possible_ops(&self.lock(), READ_WRITE).map(|()| true)?),
            Err(failure) => {
                // The cause of the failure matters more than any trouble in closing.
                self.close().ok();
                Err(failure)
            }
        }
    }

    /// Whether the stream is open and its connection was completed.
    pub fn is_connected(&self) -> bool {
        self.is_open() && self.possible_ops() == READ_WRITE
    }

    /// Whether the stream is open and waits for [`finish_connect`](Self::finish_connect).
    pub fn is_connection_pending(&self) -> bool {
        self.is_open() && self.possible_ops() == Ops::CONNECT
    }

    /// Shuts one direction, or both, and leaves the channel open.
    pub fn shutdown(&self, how: Shutdown) -> Result<()> {
        self.shut_down(how)
    }

    /// The address of this end.
    pub fn local_addr(&self) -> Result<SocketAddr> {
        self.local_internet_address()
    }

    /// The address of the other end.
    pub fn peer_addr(&self) -> Result<SocketAddr> {
        self.peer_internet_address()
    }
}

/// "Would block" while the handshake is under way.
fn handshake_outcome(fd: BorrowedFd<'_>) -> io::Result<()> {
    let mut fds = [PollFd::new(fd, PollFlags::POLLOUT)];
    if sys::retry(|| sys::poll(&mut fds, sys::NO_WAIT))? == 0 {
        return Err(io::ErrorKind::WouldBlock.into());
    }
    // A hang-up with no error: `connect` itself was told of the refusal.
    let hung_up = sys::revents(&fds[0]).contains(PollFlags::POLLHUP);
    let refusal = hung_up.then(|| io::Error::from_raw_os_error(libc::ECONNREFUSED));
    SockRef::from(&fd).take_error()?.or(refusal).map_or(Ok(()), Err)
}
