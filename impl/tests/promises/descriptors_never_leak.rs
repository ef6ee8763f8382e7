//! Descriptors are not left behind: by a close, a drop, an open that fails, or in a child process.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
use nio_selector::{
    Channel, Error, FdChannel, Interrupt, Ops, TcpListener, TcpStream, UdpSocket, UnixDatagram,
    UnixListener, UnixStream, pipe,
};
use nix::libc::EMFILE;
use nix::unistd::Pid;

use crate::support::{
    Background, Registered, Sleep, allow_most_descriptors, assert_sleeps, limit_descriptors,
    on_each_provider, open_descriptors, ready_now, send_byte,
};

/// A channel from each call that opens one. Their socket files go into `folder`.
fn one_of_each(folder: &Path) -> nio_selector::Result<Vec<Channel>> {
    let path = || folder.join(fastrand::u64(..).to_string());
    let (tcp_listener, unix_path) = (TcpListener::bind("127.0.0.1:0")?, path());
    let unix_listener = UnixListener::bind(&unix_path)?;
    let (stream, datagram, pipe) = (UnixStream::pair()?, UnixDatagram::pair()?, pipe()?);
    tcp_listener.set_blocking(true)?;
    let mut channels: Vec<Channel> = vec![
        TcpStream::connect(tcp_listener.local_addr()?)?.into(),
        tcp_listener.accept()?.unwrap().0.into(),
        UnixStream::connect(&unix_path)?.into(),
        unix_listener.accept()?.unwrap().into(),
        UdpSocket::bind("127.0.0.1:0")?.into(),
        UnixDatagram::bind(path())?.into(),
        FdChannel::new(std::io::pipe()?.0, Ops::READ)?.into(),
    ];
    tcp_listener.set_blocking(false)?;
    channels.extend([tcp_listener.into(), unix_listener.into(), pipe.0.into(), pipe.1.into()]);
    channels.extend([stream.0.into(), stream.1.into(), datagram.0.into(), datagram.1.into()]);
    Ok(channels)
}

#[test_fork::test]
fn closing_releases_everything_although_handles_remain() -> Result<()> {
    let (folder, before) = (tempfile::tempdir()?, open_descriptors());
    on_each_provider(|kind| {
        let (selector, channels) = (kind.open()?, one_of_each(folder.path())?);
        let register = |channel: &Channel| channel.register(&selector, channel.valid_ops(), ());
        let _keys = channels.iter().map(register).collect::<Result<Vec<_>, _>>()?;
        // An interrupt handle remembers the selector that its thread last blocked on.
        let _interrupt = Interrupt::current();
        selector.select()?;
        channels.iter().try_for_each(Channel::close)?;
        selector.close()?;
        assert_eq!(open_descriptors(), before);
        Ok(())
    })
}

#[test_fork::test]
fn dropping_releases_everything_and_every_attachment() -> Result<()> {
    let (folder, before, token) = (tempfile::tempdir()?, open_descriptors(), Arc::new(()));
    on_each_provider(|kind| {
        let selector = kind.open()?;
        for channel in one_of_each(folder.path())? {
            channel.register(&selector, channel.valid_ops(), (channel.clone(), token.clone()))?;
        }
        assert!(selector.select()? > 0);
        drop(selector);
        assert_eq!((open_descriptors(), Arc::strong_count(&token)), (before, 1));
        Ok(())
    })
}

#[test_fork::test]
fn a_child_process_inherits_nothing() -> Result<()> {
    let inherited = || anyhow::Ok(Command::new("ls").arg("/proc/self/fd").output()?.stdout);
    let (folder, before) = (tempfile::tempdir()?, inherited()?);
    assert!(!before.is_empty());
    on_each_provider(|kind| {
        let _open = (kind.open::<()>()?, one_of_each(folder.path())?);
        assert_eq!(inherited()?, before);
        Ok(())
    })
}

/// Runs `call` with room for only `spare` more descriptors.
fn near_the_limit<T>(spare: usize, call: impl FnOnce() -> T) -> Result<T> {
    limit_descriptors(Pid::this(), 128)?;
    let mut ballast: Vec<_> = std::iter::from_fn(|| File::open("/dev/null").ok()).collect();
    ballast.truncate(ballast.len() - spare);
    let outcome = call();
    allow_most_descriptors()?;
    Ok(outcome)
}

#[test_fork::test]
fn an_open_that_meets_the_limit_says_so_and_leaves_nothing() -> Result<()> {
    let (folder, before) = (tempfile::tempdir()?, open_descriptors());
    on_each_provider(|kind| {
        // With each further descriptor to spare, the next system call that needs one fails.
        for spare in 0.. {
            let open_all = || kind.open::<()>().and_then(|_held| one_of_each(folder.path()));
            let outcome = near_the_limit(spare, open_all)?.map(drop);
            assert_eq!(open_descriptors(), before, "with {spare} to spare");
            match outcome {
                Err(Error::Io(error)) if error.raw_os_error() == Some(EMFILE) => {}
                outcome => return Ok(outcome.map(|()| assert!(spare > 15))?),
            }
        }
        unreachable!("the range has no end")
    })
}

#[test_fork::test]
fn a_selector_works_at_the_limit() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, listener) = (kind.open()?, TcpListener::bind("127.0.0.1:0")?);
        let streams = Registered::numbered(&selector, 2)?;
        assert_sleeps(&selector)?;
        let _client = std::net::TcpStream::connect(listener.local_addr()?)?;
        listener.register(&selector, Ops::ACCEPT, 2)?;
        selector.select()?;
        near_the_limit(0, || {
            assert!(listener.accept().is_err());
            send_byte(&streams[0].peer)?;
            selector.wakeup()?;
            assert_eq!(ready_now(&selector)?, [0, 2]);
            // The connection has waited, and gets the descriptor that a close sets free.
            streams[1].stream.close()?;
            selector.select_now()?;
            assert!(listener.accept()?.is_some());
            anyhow::Ok(())
        })?
    })
}

#[test_fork::test]
fn a_blocking_read_leaves_nothing_behind() -> Result<()> {
    let (stream, peer) = UnixStream::pair()?;
    stream.set_blocking(true)?;
    let (before, same) = (open_descriptors(), stream.clone());
    let read = Background::asleep(Sleep::Polling, move || same.try_read(&mut [0]));
    send_byte(&peer)?;
    assert_eq!((read.join()?, open_descriptors()), (Some(1), before));
    Ok(())
}
