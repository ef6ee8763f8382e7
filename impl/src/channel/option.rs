//! Socket options, for [`Channel::option`] and [`Channel::set_option`].
//! Any other is within reach of [`Channel::with_fd`].
//!
//! ```
//! use nio_selector::{TcpStream, option};
//!
//! let stream = TcpStream::unconnected_v4()?;
//! stream.set_option(option::NO_DELAY, true)?;
//! assert!(stream.option(option::NO_DELAY)?);
//! # Ok::<(), nio_selector::Error>(())
//! ```

use std::io;
use std::time::Duration;

use socket2::Socket;

use super::handle::Channel;
use crate::error::Result;

/// A socket option whose value is a `T`.
#[derive(Clone, Copy, Debug)]
pub struct SocketOption<T> {
    get: fn(&Socket) -> io::Result<T>,
    set: fn(&Socket, T) -> io::Result<()>,
}

/// `TCP_NODELAY`: send small writes at once.
pub const NO_DELAY: SocketOption<bool> =
    SocketOption { get: Socket::tcp_nodelay, set: Socket::set_tcp_nodelay };
/// `SO_KEEPALIVE`: probe an idle connection.
pub const KEEP_ALIVE: SocketOption<bool> =
    SocketOption { get: Socket::keepalive, set: Socket::set_keepalive };
/// `SO_LINGER`, rounded up to whole seconds. With zero, closing resets the connection.
pub const LINGER: SocketOption<Option<Duration>> = SocketOption {
    get: Socket::linger,
    set: |socket, time| socket.set_linger(time.map(whole_seconds)),
};
/// `SO_SNDBUF`, in bytes. Linux doubles the value that is set.
pub const SEND_BUFFER: SocketOption<usize> = SocketOption {
    get: Socket::send_buffer_size,
    set: |socket, size| socket.set_send_buffer_size(size.min(LARGEST)),
};
/// `SO_RCVBUF`, in bytes. Linux doubles the value that is set.
pub const RECEIVE_BUFFER: SocketOption<usize> = SocketOption {
    get: Socket::recv_buffer_size,
    set: |socket, size| socket.set_recv_buffer_size(size.min(LARGEST)),
};
/// `SO_REUSEADDR`: bind to a port that old connections still use.
pub const REUSE_ADDRESS: SocketOption<bool> =
    SocketOption { get: Socket::reuse_address, set: Socket::set_reuse_address };
/// `SO_BROADCAST`: allow datagrams to a broadcast address.
pub const BROADCAST: SocketOption<bool> =
    SocketOption { get: Socket::broadcast, set: Socket::set_broadcast };
/// `SO_OOBINLINE`: deliver TCP urgent data among the rest.
pub const URGENT_INLINE: SocketOption<bool> =
    SocketOption { get: Socket::out_of_band_inline, set: Socket::set_out_of_band_inline };
/// `IP_TTL`: the hop limit of IPv4 packets.
pub const TIME_TO_LIVE: SocketOption<u32> = SocketOption {
    get: Socket::ttl_v4,
    set: |socket, hops| socket.set_ttl_v4(hops.min(LARGEST as u32)),
};

/// Options are C `int`s, and a larger value would wrap round.
const LARGEST: usize = i32::MAX as usize;

fn whole_seconds(time: Duration) -> Duration {
    Duration::from_secs(time.as_nanos().div_ceil(1_000_000_000).min(LARGEST as u128) as u64)
}

impl Channel {
    /// Reads a socket option. The kernel refuses one that this kind of channel lacks.
    pub fn option<T>(&self, option: SocketOption<T>) -> Result<T> {
        self.on_socket("getsockopt", option.get)
    }

    /// Sets a socket option. The kernel refuses one that this kind of channel lacks.
    pub fn set_option<T: Copy>(&self, option: SocketOption<T>, value: T) -> Result<()> {
        self.on_socket("setsockopt", |socket| (option.set)(socket, value))
    }
}
