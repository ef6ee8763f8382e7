//! Real I/O on every kind of channel, driven by a selector.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Read, Write};
use std::net::{self, Shutdown};
use std::ops::Deref;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use nio_selector::{
    Channel, Error, FdChannel, ListenOptions, Ops, Selector, TcpListener, TcpStream, UdpSocket,
    UnixDatagram, UnixListener, UnixStream, pipe,
};
use socket2::SockRef;

use crate::support::{PATIENCE, noise, reset, tcp_pair};

/// Waits until `channel` is ready for `ops`.
fn await_ready(channel: &Channel, ops: Ops) -> Result<()> {
    let selector = Selector::open()?;
    let key = channel.register(&selector, ops, ())?;
    assert_eq!((selector.select_timeout(PATIENCE)?, key.ready_ops()?), (1, ops));
    Ok(())
}

/// Pumps more bytes than the buffers hold, and then the end of stream. Every other call is vectored,
/// with more pieces than one system call takes.
fn assert_carries(
    mut from: impl Write + Deref<Target = Channel>,
    mut to: impl Read + Deref<Target = Channel>,
) -> Result<()> {
    let (sent, selector) = (noise(1, 8 << 20), Selector::open()?);
    let (mut unsent, mut received, mut buffer) = (&sent[..], Vec::new(), vec![0; 50_000]);
    let writing = from.register(&selector, Ops::WRITE, ())?;
    to.register(&selector, Ops::READ, ())?;
    for vectored in [false, true].into_iter().cycle() {
        selector.select_timeout(PATIENCE)?;
        for key in selector.selected_keys()?.drain() {
            if key == writing {
                let pieces = Vec::from_iter(unsent.chunks(1000).take(2000).map(IoSlice::new));
                let length =
                    if vectored { from.write_vectored(&pieces) } else { from.write(unsent) };
                unsent = &unsent[length?..];
                if unsent.is_empty() {
                    from.close()?;
                }
                continue;
            }
            let mut pieces = Vec::from_iter(buffer.chunks_mut(40).map(IoSliceMut::new));
            match if vectored { to.read_vectored(&mut pieces) } else { to.read(&mut buffer) }? {
                0 => {
                    assert!(received == sent, "{} bytes came", received.len());
                    return Ok(());
                }
                length => received.extend_from_slice(&buffer[..length]),
            }
        }
    }
    unreachable!("the cycle has no end")
}

#[test]
fn tcp() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let mut client = TcpStream::connect(listener.local_addr()?)?;
    assert!(client.is_connection_pending());
    assert!(matches!(client.write(b"early").map_err(Error::from), Err(Error::IllegalState(_))));
    await_ready(&client, Ops::CONNECT)?;
    assert!(client.finish_connect()? && client.is_connected());

    await_ready(&listener, Ops::ACCEPT)?;
    let (server, peer) = listener.accept()?.context("no connection")?;
    assert_eq!([peer, server.peer_addr()?], [client.local_addr()?; 2]);
    assert_carries(client, server)
}

#[test]
fn tcp_half_close_leaves_the_other_direction_open() -> Result<()> {
    let (mut stream, mut client) = tcp_pair()?;
    stream.shutdown(Shutdown::Write)?;
    assert_eq!(client.read(&mut [0])?, 0);
    client.write_all(b"still")?;
    await_ready(&stream, Ops::READ)?;
    assert_eq!(stream.read(&mut [0; 16])?, 5);
    Ok(())
}

#[test]
fn tcp_reset_is_an_error_to_read_and_then_to_write() -> Result<()> {
    let (mut stream, client) = tcp_pair()?;
    reset(client)?;
    await_ready(&stream, Ops::READ)?;
    assert_eq!(stream.read(&mut [0]).unwrap_err().kind(), ErrorKind::ConnectionReset);
    assert_eq!(stream.write(b"!").unwrap_err().kind(), ErrorKind::BrokenPipe);
    Ok(())
}

#[test]
fn tcp_refusal_comes_from_finish_connect() -> Result<()> {
    let deaf = TcpStream::unconnected_v4()?;
    deaf.bind("127.0.0.1:0".parse()?)?;
    let client = TcpStream::connect(deaf.local_addr()?)?;
    await_ready(&client, Ops::CONNECT)?;
    let error = io::Error::from(client.finish_connect().unwrap_err());
    assert_eq!((error.kind(), client.is_open()), (ErrorKind::ConnectionRefused, false));
    Ok(())
}

#[test]
fn tcp_listeners_share_a_port_only_if_asked_to() -> Result<()> {
    let sharing = ListenOptions { reuse_port: true, ..ListenOptions::default() };
    let first = TcpListener::bind_with("127.0.0.1:0", sharing)?;
    let error = io::Error::from(TcpListener::bind(first.local_addr()?).unwrap_err());
    assert_eq!(error.kind(), ErrorKind::AddrInUse);
    TcpListener::bind_with(first.local_addr()?, sharing)?;
    Ok(())
}

#[test]
fn wrapped_tcp() -> Result<()> {
    let listener = TcpListener::from_std(net::TcpListener::bind("127.0.0.1:0")?)?;
    assert!(listener.accept()?.is_none());
    let client = TcpStream::from_std(net::TcpStream::connect(listener.local_addr()?)?)?;
    await_ready(&listener, Ops::ACCEPT)?;
    assert_carries(client, listener.accept()?.context("no connection")?.0)
}

#[test]
fn a_descriptor_that_is_non_blocking_already_stays_so() -> Result<()> {
    let standard = net::UdpSocket::bind("127.0.0.1:0")?;
    standard.set_nonblocking(true)?;
    let socket = UdpSocket::from_std(standard)?;
    assert!(socket.with_fd(|fd| SockRef::from(&fd).nonblocking())??);
    Ok(())
}

#[test]
fn unix_stream() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("socket");
    let (listener, client) = (UnixListener::bind(&path)?, UnixStream::connect(&path)?);
    await_ready(&listener, Ops::ACCEPT)?;
    assert_carries(listener.accept()?.context("no connection")?, client)
}

#[test]
fn pipes() -> Result<()> {
    let (source, sink) = pipe()?;
    assert_carries(sink, source)
}

#[test]
fn trying_tells_not_yet_from_the_end_and_from_an_error() -> Result<()> {
    let ((one, other), mut buffer) = (UnixStream::pair()?, vec![0; 1 << 16]);
    let written: usize = std::iter::from_fn(|| one.try_write(&buffer).unwrap()).sum();
    let read: usize = std::iter::from_fn(|| other.try_read(&mut buffer).unwrap()).sum();
    assert!(written > 0 && read == written);
    one.shutdown(Shutdown::Write)?;
    assert_eq!(other.try_read(&mut buffer)?, Some(0));
    one.close()?;
    assert!(matches!(one.try_write(b"late"), Err(Error::ClosedChannel)));
    Ok(())
}

#[test]
fn any_descriptor() -> Result<()> {
    let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let input = FdChannel::new(cat.stdin.take().unwrap(), Ops::WRITE)?;
    assert_carries(input, FdChannel::new(cat.stdout.take().unwrap(), Ops::READ)?)?;
    assert!(cat.wait()?.success());
    Ok(())
}

#[test]
fn udp() -> Result<()> {
    let (one, other) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
    let mut buffer = [0; 4];
    one.connect(other.local_addr()?)?;
    for (datagram, arrives) in [("ping", "ping"), ("", ""), ("too long", "too ")] {
        assert_eq!(one.send(datagram.as_bytes())?, Some(datagram.len()));
        await_ready(&other, Ops::READ)?;
        assert_eq!(other.recv_from(&mut buffer)?, Some((arrives.len(), one.local_addr()?)));
        assert!(buffer.starts_with(arrives.as_bytes()));
    }
    assert_eq!(other.recv_from(&mut buffer)?, None);
    other.send_to(b"pong", one.local_addr()?)?;
    await_ready(&one, Ops::READ)?;
    assert_eq!((one.recv(&mut buffer)?, &buffer), (Some(4), b"pong"));
    Ok(())
}

#[test]
fn unix_datagram() -> Result<()> {
    let (folder, mut buffer) = (tempfile::tempdir()?, [0; 4]);
    let [one_path, other_path] = ["one", "other"].map(|name| folder.path().join(name));
    let (one, other) = (UnixDatagram::bind(&one_path)?, UnixDatagram::bind(&other_path)?);
    one.send_to(b"ping", &other_path)?;
    await_ready(&other, Ops::READ)?;
    assert_eq!((other.recv_from(&mut buffer)?, &buffer), (Some((4, Some(one_path))), b"ping"));

    // Unlike UDP, it drops nothing: a sender that is too fast has to wait.
    one.connect(&other_path)?;
    let sent = std::iter::from_fn(|| one.send(b"more").unwrap()).count();
    assert!(sent > 0);
    assert_eq!(std::iter::from_fn(|| other.recv(&mut buffer).unwrap()).count(), sent);
    await_ready(&one, Ops::WRITE)
}
