//! Unix-domain sockets. For an abstract address, wrap the standard library's with `from_std`.

use std::io;
use std::net::Shutdown;
use std::os::unix::net;
use std::path::{Path, PathBuf};

use nix::sys::socket::SockaddrStorage;
use socket2::{Domain, SockAddr, Socket, Type};

use super::handle::{Channel, Origin};
use super::io::if_ready;
use super::kind::{channel_kind, readable, writable};
use super::socket::{self, LONGEST_BACKLOG, READ_WRITE, STREAM_OPS};
use crate::error::Result;
use crate::ops::Ops;
use crate::sys;

channel_kind! {
    /// A connected Unix stream socket. Valid operations: READ, WRITE and CONNECT.
    UnixStream wraps net::UnixStream, valid STREAM_OPS
}
readable!(UnixStream: receive, receive_vectored);
writable!(UnixStream: transmit, transmit_vectored);

channel_kind! {
    /// A listening Unix stream socket. Valid operation: ACCEPT. Closing leaves its file in place.
    ///
    /// ```
    /// use nio_selector::{UnixListener, UnixStream};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let listener = UnixListener::bind(folder.path().join("socket"))?;
    /// let client = UnixStream::connect(folder.path().join("socket"))?;
    /// client.try_write(b"ping")?;
    /// let server = listener.accept()?.expect("a connection waits");
    /// assert_eq!(server.try_read(&mut [0; 16])?, Some(4));
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    UnixListener wraps net::UnixListener, valid Ops::ACCEPT
}

channel_kind! {
    /// A Unix datagram socket. Valid operations: READ and WRITE.
    ///
    /// Where a non-blocking socket would have to wait, its calls give `None`. The part of a datagram
    /// that does not fit the buffer is lost.
    ///
    /// ```
    /// let (one, other) = nio_selector::UnixDatagram::pair()?;
    /// one.send(b"ping")?;
    /// assert_eq!(other.recv_from(&mut [0; 16])?, Some((4, None)));
    /// assert_eq!(other.recv(&mut [0; 16])?, None);
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    UnixDatagram wraps net::UnixDatagram, valid READ_WRITE
}

/// The kernel would cut a path short at a NUL, and make up an address for an empty one.
fn file_address(path: impl AsRef<Path>) -> io::Result<SockAddr> {
    if net::SocketAddr::from_pathname(&path)?.is_unnamed() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the socket's path is empty"));
    }
    SockAddr::unix(path)
}

fn pair<T>(kind: Type, wrap: fn(Socket) -> T) -> Result<(T, T)> {
    let (one, other) = sys::call("socketpair", || Socket::pair(Domain::UNIX, kind, None))?;
    for end in [&one, &other] {
        sys::set_nonblocking(end)?;
    }
    Ok((wrap(one), wrap(other)))
}

impl UnixStream {
    fn new(socket: Socket) -> Self {
        Self(Channel::new(socket, STREAM_OPS, Origin::OwnStream))
    }

    /// Connects to a listener. There is no handshake, so the stream is never pending; if the
    /// listener's backlog is full, it fails with [`std::io::ErrorKind::WouldBlock`].
    pub fn connect(path: impl AsRef<Path>) -> Result<Self> {
        let (address, socket) = (file_address(path)?, socket::open(Domain::UNIX, Type::STREAM)?);
        sys::call("connect", || socket.connect(&address))?;
        Ok(Self::new(socket))
    }

    /// Two streams that are connected to each other.
    pub fn pair() -> Result<(Self, Self)> {
        pair(Type::STREAM, Self::new)
    }

    /// Shuts one direction, or both, and leaves the channel open.
    pub fn shutdown(&self, how: Shutdown) -> Result<()> {
        self.shut_down(how)
    }
}

impl UnixListener {
    /// Listens at `path`, which must not exist, with the longest backlog that the kernel allows.
    pub fn bind(path: impl AsRef<Path>) -> Result<Self> {
        Self::bind_with_backlog(path, LONGEST_BACKLOG)
    }

    /// Like [`bind`](Self::bind), with a limit on the connections that may wait.
    pub fn bind_with_backlog(path: impl AsRef<Path>, backlog: u32) -> Result<Self> {
        let socket = socket::open(Domain::UNIX, Type::STREAM)?;
        Ok(Self(socket::listen(socket, &file_address(path)?, backlog)?))
    }

    /// Takes a waiting connection, as a non-blocking stream.
    /// Gives `None` if none waits and the listener is non-blocking.
    pub fn accept(&self) -> Result<Option<UnixStream>> {
        Ok(self.accept_stream()?.map(|(stream, _)| UnixStream(stream)))
    }
}

impl UnixDatagram {
    fn new(socket: Socket) -> Self {
        Self(Channel::new(socket, READ_WRITE, Origin::Other))
    }

    /// Opens a socket with no address.
    pub fn unbound() -> Result<Self> {
        Ok(Self::new(socket::open(Domain::UNIX, Type::DGRAM)?))
    }

    /// Opens a socket at `path`, which must not exist.
    pub fn bind(path: impl AsRef<Path>) -> Result<Self> {
        let (address, channel) = (file_address(path)?, Self::unbound()?);
        channel.on_socket("bind", |socket| socket.bind(&address))?;
        Ok(channel)
    }

    /// Two sockets that are connected to each other.
    pub fn pair() -> Result<(Self, Self)> {
        pair(Type::DGRAM, Self::new)
    }

    /// Chooses the one peer that it receives from, and that [`send`](Self::send) sends to.
    pub fn connect(&self, path: impl AsRef<Path>) -> Result<()> {
        let address = file_address(path)?;
        self.on_socket("connect", |socket| socket.connect(&address))
    }

    /// Sends a datagram to the connected peer, and gives its length.
    pub fn send(&self, datagram: &[u8]) -> Result<Option<usize>> {
        if_ready(self.transmit(datagram))
    }

    /// Sends a datagram to `path`, and gives its length. It never waits, even in blocking mode: the
    /// kernel tells of room in a receiver's queue only to a sender that is connected to it.
    pub fn send_to(&self, datagram: &[u8], path: impl AsRef<Path>) -> Result<Option<usize>> {
        let peer = file_address(path)?;
        if_ready(self.on_socket("sendto", |it| it.send_to(datagram, &peer)).map_err(Into::into))
    }

    /// Receives a datagram, and gives its length.
    pub fn recv(&self, buffer: &mut [u8]) -> Result<Option<usize>> {
        if_ready(self.receive(buffer))
    }

    /// Receives a datagram, and gives its length and its sender's path, if that has one.
    pub fn recv_from(&self, buffer: &mut [u8]) -> Result<Option<(usize, Option<PathBuf>)>> {
        let path = |sender: SockaddrStorage| sender.as_unix_addr()?.path().map(Path::to_owned);
        Ok(self.receive_from(buffer)?.map(|(length, sender)| (length, sender.and_then(path))))
    }
}
