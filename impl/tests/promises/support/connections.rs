//! Channels with their other ends.

use std::io::{self, ErrorKind, Write};
use std::net;
use std::time::Duration;

use anyhow::{Context, Result};
use nio_selector::{Ops, SelectionKey, Selector, TcpListener, TcpStream, UnixStream};
use socket2::SockRef;

use super::PATIENCE;

/// A stream that is registered for READ, with its key and its peer.
pub(crate) struct Registered<A> {
    pub(crate) stream: UnixStream,
    pub(crate) key: SelectionKey<A>,
    pub(crate) peer: UnixStream,
}

impl<A: Send + 'static> Registered<A> {
    pub(crate) fn with(selector: &Selector<A>, attachment: A) -> Result<Self> {
        let (stream, peer) = UnixStream::pair()?;
        Ok(Self { key: stream.register(selector, Ops::READ, attachment)?, stream, peer })
    }
}

impl Registered<usize> {
    /// Streams whose attachments count from 0.
    pub(crate) fn numbered(selector: &Selector<usize>, count: usize) -> Result<Vec<Self>> {
        (0..count).map(|number| Self::with(selector, number)).collect()
    }
}

/// An accepted stream, and its client.
pub(crate) fn tcp_pair() -> Result<(TcpStream, net::TcpStream)> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    listener.set_blocking(true)?;
    let client = patient(listener.local_addr()?)?;
    Ok((listener.accept()?.context("no connection")?.0, client))
}

/// A blocking client that gives up where it would hang.
pub(crate) fn patient(server: net::SocketAddr) -> io::Result<net::TcpStream> {
    let client = net::TcpStream::connect(server)?;
    client.set_read_timeout(Some(PATIENCE))?;
    client.set_write_timeout(Some(PATIENCE))?;
    Ok(client)
}

pub(crate) fn reset(client: net::TcpStream) -> io::Result<()> {
    SockRef::from(&client).set_linger(Some(Duration::ZERO))
}

/// Writes to a non-blocking stream until it takes no more, and gives what it took.
pub(crate) fn fill(mut stream: impl Write) -> io::Result<Vec<u8>> {
    let (chunk, mut written) = (noise(0, 1 << 16), Vec::new());
    loop {
        match stream.write(&chunk) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(written),
            length => written.extend_from_slice(&chunk[..length?]),
        }
    }
}

/// Bytes that depend only on `seed`, and in which any loss or reordering shows.
pub(crate) fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}
