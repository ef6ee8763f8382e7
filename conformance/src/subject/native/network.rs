//! The far ends that all scenarios of one driver share, on loopback.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, Socket, Type};

pub(super) const LOOPBACK: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

pub(super) struct Network {
    /// Accepts the peers of connected sockets.
    pub(super) server: Port,
    /// Is bound but does not listen, so connections are refused.
    pub(super) deaf: Port,
    /// Has a full accept queue, so handshakes never end.
    pub(super) swamped: Port,
    _swamper: Socket,
}

pub(super) struct Port {
    pub(super) socket: Socket,
    pub(super) address: SocketAddr,
}

impl Network {
    pub(super) fn new() -> io::Result<Self> {
        let (server, deaf, swamped) = (Port::bind()?, Port::bind()?, Port::bind()?);
        // Accepted sockets inherit all three. A small window makes a fill cheap.
        server.socket.set_recv_buffer_size(1)?;
        server.socket.set_tcp_nodelay(true)?;
        reset_on_close(&server.socket)?;
        server.socket.listen(16)?;
        swamped.socket.listen(0)?;
        let swamper = Socket::new(Domain::IPV4, Type::STREAM, None)?;
        swamper.connect(&swamped.address.into())?;
        Ok(Self { server, deaf, swamped, _swamper: swamper })
    }
}

impl Port {
    fn bind() -> io::Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
        socket.bind(&LOOPBACK.into())?;
        let address = socket.local_addr()?.as_socket().ok_or(io::ErrorKind::AddrNotAvailable)?;
        Ok(Self { socket, address })
    }
}

/// A connection that ends with a reset leaves no port waiting, so ports do not run out.
pub(super) fn reset_on_close(socket: &Socket) -> io::Result<()> {
    socket.set_linger(Some(Duration::ZERO))
}
