//! Selectable channels: one shared core, and a thin type for each kind of descriptor.

mod close;
mod fd;
mod handle;
mod io;
mod kind;
mod links;
pub mod option;
mod pipe;
mod socket;
mod tcp_listener;
mod tcp_stream;
mod udp;
mod unix;

pub use fd::FdChannel;
pub use handle::Channel;
pub(crate) use links::{Registration, SelectorId, Status};
pub use pipe::{PipeSink, PipeSource, pipe};
pub use tcp_listener::{ListenOptions, TcpListener};
pub use tcp_stream::TcpStream;
pub use udp::UdpSocket;
pub use unix::{UnixDatagram, UnixListener, UnixStream};
