//! The kinds of channel, and what can be done to the world around each.

use strum::{Display, EnumString, VariantArray};

use super::Ops;

/// How a channel starts its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)] //
#[derive(Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Kind {
    /// A connected TCP socket.
    Tcp,
    /// A connected Unix stream socket.
    Unix,
    /// The empty reading end of a pipe.
    PipeSource,
    /// The empty writing end of a pipe.
    PipeSink,
    /// A bound datagram socket.
    Udp,
    /// A TCP listener.
    Listener,
    /// A Unix stream listener.
    UnixListener,
    /// A TCP socket whose handshake is over, but whose connect is not finished.
    Connecting,
    /// A TCP socket whose handshake is under way, and stays so.
    Handshaking,
    /// A TCP socket connecting to a port where nobody listens.
    Refused,
    /// A new TCP socket.
    Unconnected,
}

/// I/O on a channel or on its other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)] //
#[derive(Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Action {
    /// The peer makes one byte readable.
    PeerSend,
    /// Read all there is.
    Drain,
    /// Write until it would block.
    Fill,
    /// The peer undoes a fill.
    PeerDrain,
    /// The peer shuts its output.
    PeerShutdown,
    /// The peer closes its end.
    PeerClose,
    /// The peer resets the connection.
    PeerReset,
    /// Shut the channel's own output.
    ShutdownOutput,
    /// The peer looks for the end of the stream.
    PeerSeesEnd,
    /// `finishConnect()`
    FinishConnect,
    /// A client connects to the listener.
    PeerConnect,
    /// `accept()`
    Accept,
}

impl Kind {
    /// The operations that a key of such a channel may be interested in.
    pub fn valid_ops(self) -> Ops {
        use Kind::*;
        match self {
            Tcp | Unix | Connecting | Handshaking | Refused | Unconnected => {
                Ops::READ | Ops::WRITE | Ops::CONNECT
            }
            Listener | UnixListener => Ops::ACCEPT,
            Udp => Ops::READ | Ops::WRITE,
            PipeSource => Ops::READ,
            PipeSink => Ops::WRITE,
        }
    }

    /// Whether `action` means anything for such a channel.
    pub fn has(self, action: Action) -> bool {
        use {Action::*, Kind::*};
        match action {
            PeerSend => matches!(self, Tcp | Unix | Connecting | Udp | PipeSource),
            Drain => matches!(self, Tcp | Unix | Udp | PipeSource),
            Fill | PeerDrain | PeerSeesEnd => matches!(self, Tcp | Unix | PipeSink),
            PeerShutdown | ShutdownOutput => matches!(self, Tcp | Unix),
            PeerClose => matches!(self, Tcp | Unix | PipeSource | PipeSink),
            PeerReset => self == Tcp,
            FinishConnect => matches!(self, Connecting | Handshaking | Refused),
            PeerConnect | Accept => matches!(self, Listener | UnixListener),
        }
    }
}
