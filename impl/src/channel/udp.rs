//! UDP sockets.

use std::net::{SocketAddr, ToSocketAddrs};

use nix::poll::PollFlags;
use socket2::{Domain, SockRef, Type};

use super::handle::{Channel, Origin};
use super::io::if_ready;
use super::kind::channel_kind;
use super::socket::{self, READ_WRITE};
use crate::error::Result;
use crate::sys;

channel_kind! {
    /// A UDP socket: Java's `DatagramChannel`. Valid operations: READ and WRITE.
    ///
    /// Where a non-blocking socket would have to wait, its calls give `None`. The part of a datagram
    /// that does not fit the buffer is lost.
    ///
    /// ```
    /// use nio_selector::UdpSocket;
    ///
    /// let (one, other) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
    /// let mut buffer = [0; 1500];
    /// assert_eq!(other.recv_from(&mut buffer)?, None);
    ///
    /// one.send_to(b"ping", other.local_addr()?)?;
    /// other.set_blocking(true)?;
    /// assert_eq!(other.recv_from(&mut buffer)?, Some((4, one.local_addr()?)));
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    UdpSocket wraps std::net::UdpSocket, valid READ_WRITE
}

impl UdpSocket {
    /// Opens a socket on the first of the addresses that can be bound.
    pub fn bind(address: impl ToSocketAddrs) -> Result<Self> {
        socket::first_success(address, |address| {
            let socket = socket::open(Domain::for_address(address), Type::DGRAM)?;
            sys::call("bind", || socket.bind(&address.into()))?;
            Ok(Self(Channel::new(socket, READ_WRITE, Origin::Other)))
        })
    }

    /// Chooses the one peer that it receives from, and that [`send`](Self::send) sends to.
    pub fn connect(&self, peer: SocketAddr) -> Result<()> {
        self.on_socket("connect", |socket| socket.connect(&peer.into()))
    }

    /// Sends a datagram to the connected peer, and gives its length.
    pub fn send(&self, datagram: &[u8]) -> Result<Option<usize>> {
        if_ready(self.transmit(datagram))
    }

    /// Sends a datagram to `peer`, and gives its length.
    pub fn send_to(&self, datagram: &[u8], peer: SocketAddr) -> Result<Option<usize>> {
        if_ready(self.transfer("sendto", PollFlags::POLLOUT, |fd| {
            SockRef::from(&fd).send_to(datagram, &peer.into())
        }))
    }

    /// Receives a datagram, and gives its length.
    pub fn recv(&self, buffer: &mut [u8]) -> Result<Option<usize>> {
        if_ready(self.receive(buffer))
    }

    /// Receives a datagram, and gives its length and sender.
    pub fn recv_from(&self, buffer: &mut [u8]) -> Result<Option<(usize, SocketAddr)>> {
        let Some((length, sender)) = self.receive_from(buffer)? else { return Ok(None) };
        let sender = sender.and_then(|any| {
            let v4 = any.as_sockaddr_in().map(|&v4| v4.into());
            v4.or_else(|| any.as_sockaddr_in6().map(|&v6| v6.into()))
        });
        Ok(Some((length, socket::internet(sender)?)))
    }

    /// The address that it is bound to.
    pub fn local_addr(&self) -> Result<SocketAddr> {
        self.local_internet_address()
    }

    /// The address of the connected peer.
    pub fn peer_addr(&self) -> Result<SocketAddr> {
        self.peer_internet_address()
    }
}
