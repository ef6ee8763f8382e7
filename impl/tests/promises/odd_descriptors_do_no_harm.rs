//! Duplicates, forks, urgent data and regular files.

use std::io::{ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net;

use anyhow::Result;
use nio_selector::{Error, FdChannel, Ops, PipeSource, UnixStream, option};
use nix::libc::EPERM;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork};
use socket2::SockRef;

use crate::support::{
    Background, Kind, PATIENCE, Registered, assert_sleeps, on_each_provider, ready_now, send_byte,
    tcp_pair,
};

#[test]
fn a_duplicate_does_not_keep_a_closed_channel_firing() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let closed = Registered::with(&selector, ())?;
        assert_sleeps(&selector)?;
        let _duplicate = closed.stream.with_fd(|fd| fd.try_clone_to_owned())??;
        closed.stream.close()?;
        send_byte(&closed.peer)?;
        assert_sleeps(&selector)
    })
}

#[test]
fn closing_a_wrapped_socket_leaves_its_duplicate_working() -> Result<()> {
    let (selector, (duplicate, mut peer)) = (Kind::HotSet.open()?, net::UnixStream::pair()?);
    let stream = UnixStream::from_std(duplicate.try_clone()?)?;
    stream.register(&selector, Ops::READ, ())?;
    stream.close()?;
    selector.select_now()?;
    send_byte(&duplicate)?;
    assert_eq!(peer.read(&mut [0])?, 1);
    Ok(())
}

/// Forks, and gives the child's id in the parent and `None` in the child.
#[expect(unsafe_code, reason = "there is no safe fork")]
fn fork_child() -> Result<Option<Pid>> {
    // SAFETY: the process's only other thread is the test harness's, which waits and holds no lock.
    Ok(match unsafe { fork() }? {
        ForkResult::Parent { child } => Some(child),
        ForkResult::Child => None,
    })
}

#[test_fork::test]
fn a_forked_child_disturbs_nothing_by_holding_or_dropping_its_copies() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, (mut gate, gatekeeper)) = (kind.open()?, std::io::pipe()?);
        let streams = Registered::numbered(&selector, 2)?;
        assert_sleeps(&selector)?;
        let Some(child) = fork_child()? else {
            drop(gatekeeper);
            let waited = gate.read(&mut [0]);
            drop((selector, streams));
            std::process::exit(waited.is_err().into());
        };

        streams[0].stream.close()?;
        send_byte(&streams[0].peer)?;
        assert_sleeps(&selector)?;

        drop(gatekeeper);
        assert_eq!(waitpid(child, None)?, WaitStatus::Exited(child, 0));
        assert_sleeps(&selector)?;
        send_byte(&streams[1].peer)?;
        assert_eq!(ready_now(&selector)?, [1]);
        Ok(())
    })
}

#[test]
fn urgent_data_is_not_readable_and_makes_no_selection_spin() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, (mut stream, mut client)) = (kind.open()?, tcp_pair()?);
        stream.register(&selector, Ops::READ, ())?;
        SockRef::from(&client).send_out_of_band(b"!")?;
        assert_sleeps(&selector)?;
        let selection = Background::selecting(&selector);
        client.write_all(b"plain")?;
        assert_eq!(selection.join()?, 1);
        let mut buffer = [0; 16];
        let length = stream.read(&mut buffer)?;
        assert_eq!(&buffer[..length], b"plain");
        assert_sleeps(&selector)
    })
}

#[test]
fn urgent_data_is_readable_inline() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, (mut stream, client)) = (kind.open()?, tcp_pair()?);
        stream.set_option(option::URGENT_INLINE, true)?;
        stream.register(&selector, Ops::READ, ())?;
        SockRef::from(&client).send_out_of_band(b"!")?;
        assert_eq!(selector.select_timeout(PATIENCE)?, 1);
        assert_eq!(stream.read(&mut [0; 16])?, 1);
        assert_sleeps(&selector)
    })
}

#[test]
fn what_cannot_be_polled_is_refused_with_the_reason() -> Result<()> {
    let open = std::fs::File::open::<&str>;
    for file in [tempfile::tempfile()?, open("/")?, open("/dev/null")?] {
        let error = std::io::Error::from(FdChannel::new(file, Ops::READ).unwrap_err());
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains("cannot be polled"), "{error}");
    }
    Ok(())
}

/// Epoll refuses a regular file for good, where `poll` calls it always ready.
#[test]
fn a_regular_file_in_disguise_starves_no_other_key() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let file = PipeSource::from_std(OwnedFd::from(tempfile::tempfile()?).into())?;
        file.register(&selector, Ops::READ, "file")?;
        let sound = Registered::with(&selector, "sound")?;
        send_byte(&sound.peer)?;
        if kind == Kind::Epoll {
            let refusal = selector.select_now();
            assert!(matches!(refusal, Err(Error::Io(it)) if it.raw_os_error() == Some(EPERM)));
        }
        for _ in 0..10 {
            assert!(ready_now(&selector)?.contains(&"sound"));
        }
        file.close()?;
        (&sound.stream).read_exact(&mut [0])?;
        assert_sleeps(&selector)
    })
}
