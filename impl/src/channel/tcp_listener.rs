//! Listening for TCP connections.

use std::net::{SocketAddr, ToSocketAddrs};

use socket2::{Domain, Type};

use super::handle::Channel;
use super::kind::channel_kind;
use super::socket::{self, LONGEST_BACKLOG};
use super::tcp_stream::TcpStream;
use crate::error::Result;
use crate::ops::Ops;
use crate::sys;

channel_kind! {
    /// A listening TCP socket: Java's `ServerSocketChannel`. Valid operation: ACCEPT.
    ///
    /// ```
    /// use nio_selector::{Ops, Selector, TcpListener};
    ///
    /// let listener = TcpListener::bind("127.0.0.1:0")?;
    /// let selector = Selector::open()?;
    /// listener.register(&selector, Ops::ACCEPT, ())?;
    /// let client = std::net::TcpStream::connect(listener.local_addr()?)?;
    ///
    /// selector.select()?;
    /// let (_stream, peer) = listener.accept()?.expect("a connection waits");
    /// assert_eq!(peer, client.local_addr()?);
    /// assert!(listener.accept()?.is_none());
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    TcpListener wraps std::net::TcpListener, valid Ops::ACCEPT
}

/// What must be chosen before a listener is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListenOptions {
    /// How many connections may wait. The default is the most that the kernel allows.
    pub backlog: u32,
    /// `SO_REUSEADDR`: bind although old connections still use the port. On by default.
    pub reuse_address: bool,
    /// `SO_REUSEPORT`: share the port's connections with other listeners. Off by default.
    pub reuse_port: bool,
}

impl Default for ListenOptions {
    fn default() -> Self {
        Self { backlog: LONGEST_BACKLOG, reuse_address: true, reuse_port: false }
    }
}

impl TcpListener {
    /// Listens on the first of the addresses that can be bound.
    pub fn bind(address: impl ToSocketAddrs) -> Result<Self> {
        Self::bind_with(address, ListenOptions::default())
    }

    /// Like [`bind`](Self::bind), with a chosen backlog and reuse of the port.
    pub fn bind_with(address: impl ToSocketAddrs, options: ListenOptions) -> Result<Self> {
        socket::first_success(address, |address| {
            let socket = socket::open(Domain::for_address(address), Type::STREAM)?;
            sys::call("setsockopt", || socket.set_reuse_address(options.reuse_address))?;
            if options.reuse_port {
                sys::call("setsockopt", || socket.set_reuse_port(true))?;
            }
            socket::listen(socket, &address.into(), options.backlog).map(Self)
        })
    }

    /// Takes a waiting connection, as a non-blocking stream with its peer's address.
    /// Gives `None` if none waits and the listener is non-blocking.
    pub fn accept(&self) -> Result<Option<(TcpStream, SocketAddr)>> {
        let Some((stream, peer)) = self.accept_stream()? else { return Ok(None) };
        Ok(Some((TcpStream::accepted(stream), socket::internet(peer.as_socket())?)))
    }

    /// The address that it listens on.
    pub fn local_addr(&self) -> Result<SocketAddr> {
        self.local_internet_address()
    }
}
