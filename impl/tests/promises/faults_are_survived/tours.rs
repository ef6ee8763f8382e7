//! Short uses of the library that make every system call between them. Whichever call fails, each
//! result must be exactly the usual one.

use std::io::{IoSlice, IoSliceMut, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use anyhow::Result;
use nio_selector::{
    FdChannel, Ops, Selector, TcpListener, TcpStream, UdpSocket, UnixDatagram, UnixListener,
    UnixStream, option, pipe,
};

use super::Fault;
use crate::support::{Background, Kind, Sleep, eventually, ready_now, send_byte};

type Tour = fn(Fault, Kind) -> Result<()>;

pub(super) const ALL: [(&str, Tour); 6] = [
    ("the life of keys", life_of_keys),
    ("waking", waking),
    ("TCP", tcp),
    ("Unix sockets", unix),
    ("UDP", udp),
    ("pipes", pipes),
];

/// Takes keys into epoll and out of it in every way that there is.
fn life_of_keys(fault: Fault, kind: Kind) -> Result<()> {
    let selector = fault.retry(|| kind.open())?;
    let expect = |ready: &[usize]| {
        // Often enough for keys to turn hot or cold.
        for _ in 0..4 {
            assert_eq!(fault.retry(|| ready_now(&selector))?, ready);
        }
        anyhow::Ok(())
    };
    let (a, b) = fault.retry(UnixStream::pair)?;
    let keys = [a.register(&selector, Ops::READ, 0)?, b.register(&selector, Ops::READ, 1)?];
    expect(&[])?;
    keys[0].set_interest_ops(Ops::WRITE)?;
    expect(&[0])?;
    keys[0].set_interest_ops(Ops::READ)?;
    assert_eq!(fault.retry(|| selector.select_timeout(Duration::from_micros(100)))?, 0);
    fault.retry(|| send_byte(&a))?;
    fault.retry(|| send_byte(&b))?;
    expect(&[0, 1])?;
    keys[0].set_interest_ops(Ops::empty())?;
    expect(&[1])?;
    fault.retry(|| (&b).read(&mut [0]))?;
    expect(&[])?;

    // The next key takes the cancelled one's place, and the descriptor is watched anew.
    keys[1].cancel();
    expect(&[])?;
    b.register(&selector, Ops::WRITE, 2)?;
    expect(&[2])?;
    fault.retry(|| a.close())?;
    fault.retry(|| b.close())?;
    expect(&[])?;
    assert!(selector.keys()?.is_empty());
    Ok(())
}

/// Faults are injected into one thread, so to fail a sleep's calls it must be the one that sleeps.
fn once_this_thread_sleeps<T: Send + 'static>(
    call: impl FnOnce() -> T + Send + 'static,
) -> Background<T> {
    let sleeper = nix::unistd::gettid();
    Background::start(move || {
        eventually("the tour sleeps", || Sleep::Polling.holds(sleeper));
        call()
    })
}

/// A wakeup survives a selection that fails, and a waker that fails can be tried again.
fn waking(fault: Fault, kind: Kind) -> Result<()> {
    let selector = fault.retry(|| kind.open())?;
    let (stream, _peer) = fault.retry(UnixStream::pair)?;
    stream.register(&selector, Ops::READ, ())?;
    selector.wakeup()?;
    assert_eq!(fault.retry(|| selector.select())?, 0);

    let own = selector.clone();
    let waking = once_this_thread_sleeps(move || own.wakeup());
    assert_eq!(fault.retry(|| selector.select())?, 0);
    waking.join()?;

    for end in [Selector::wakeup, Selector::close] {
        let selection = Background::selecting(&selector);
        fault.retry(|| end(&selector))?;
        assert_eq!(selection.join()?, 0);
    }
    Ok(())
}

/// Sends four bytes, in a plain and a vectored call.
fn exchange(fault: Fault, mut from: impl Write, mut to: impl Read) -> Result<()> {
    let mut buffer = [0; 4];
    assert_eq!(fault.retry(|| from.write(b"pi"))?, 2);
    assert_eq!(fault.retry(|| to.read(&mut buffer))?, 2);
    assert_eq!(fault.retry(|| from.write_vectored(&[IoSlice::new(b"ng")]))?, 2);
    assert_eq!(fault.retry(|| to.read_vectored(&mut [IoSliceMut::new(&mut buffer[2..])]))?, 2);
    assert_eq!(&buffer, b"ping");
    Ok(())
}

fn tcp(fault: Fault, kind: Kind) -> Result<()> {
    // A connect that fails closes its stream, so all of it is tried again.
    let (listener, client) = fault.retry(|| {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let client = TcpStream::connect(listener.local_addr()?)?;
        client.set_blocking(true)?;
        assert!(client.finish_connect()?);
        nio_selector::Result::Ok((listener, client))
    })?;
    listener.set_blocking(true)?;
    let (server, peer) = fault.retry(|| listener.accept())?.unwrap();
    assert_eq!(fault.retry(|| server.peer_addr())?, peer);
    fault.retry(|| server.set_option(option::LINGER, Some(Duration::from_secs(1))))?;
    fault.retry(|| server.set_option(option::NO_DELAY, true))?;
    exchange(fault, &server, &client)?;

    let selector = fault.retry(|| kind.open())?;
    server.register(&selector, Ops::READ, ())?;
    fault.retry(|| server.close())?;
    assert_eq!(fault.retry(|| selector.select_now())?, 0);
    assert_eq!(fault.retry(|| (&client).read(&mut [0]))?, 0);
    // A reset leaves no port in `TIME_WAIT`.
    fault.retry(|| client.set_option(option::LINGER, Some(Duration::ZERO)))
}

fn unix(fault: Fault, _: Kind) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let new_path = || folder.path().join(fastrand::u64(..).to_string());
    let (listener, path) = fault.retry(|| {
        let path = new_path();
        UnixListener::bind(&path).map(|listener| (listener, path))
    })?;
    let client = fault.retry(|| UnixStream::connect(&path))?;
    let server = fault.retry(|| listener.accept())?.unwrap();
    exchange(fault, &client, &server)?;
    fault.retry(|| client.shutdown(Shutdown::Write))?;
    assert_eq!(fault.retry(|| (&server).read(&mut [0]))?, 0);

    let path = new_path();
    let socket = fault.retry(|| UnixDatagram::bind(&path))?;
    assert_eq!(fault.retry(|| socket.send_to(b"ping", &path))?, Some(4));
    assert_eq!(fault.retry(|| socket.recv_from(&mut [0; 8]))?, Some((4, Some(path))));
    Ok(())
}

fn udp(fault: Fault, _: Kind) -> Result<()> {
    let socket = fault.retry(|| UdpSocket::bind("127.0.0.1:0"))?;
    let address = fault.retry(|| socket.local_addr())?;
    socket.set_blocking(true)?;
    fault.retry(|| socket.connect(address))?;
    assert_eq!(fault.retry(|| socket.send_to(b"ping", address))?, Some(4));
    assert_eq!(fault.retry(|| socket.recv_from(&mut [0; 8]))?, Some((4, address)));
    Ok(())
}

fn pipes(fault: Fault, _: Kind) -> Result<()> {
    let (source, sink) = fault.retry(pipe)?;
    let duplicate = || sink.with_fd(|fd| fd.try_clone_to_owned())?.map_err(Into::into);
    let wrapped = fault.retry(|| duplicate().and_then(|fd| FdChannel::new(fd, Ops::WRITE)))?;
    exchange(fault, &wrapped, &source)?;

    // A read that has to sleep makes calls of its own.
    let writing = once_this_thread_sleeps(move || send_byte(&sink));
    source.set_blocking(true)?;
    assert_eq!(fault.retry(|| (&source).read(&mut [0]))?, 1);
    Ok(writing.join()?)
}
