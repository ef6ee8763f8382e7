//! One chosen system call fails, or is overtaken, and the caller is told just what matters.

use std::io::{self, Write};
use std::thread;

use anyhow::Result;
use nio_selector::faults::{fail_nth, fail_when};
use nio_selector::{Error, Selector, TcpListener};
use nix::libc::{ECONNABORTED, ENOMEM};

use super::refuse;
use crate::support::{Background, Registered, assert_sleeps, on_each_provider, patient};

fn errno<T>(outcome: nio_selector::Result<T>) -> Option<i32> {
    io::Error::from(outcome.err()?).raw_os_error()
}

#[test]
fn accept_passes_over_a_client_that_gave_up() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    listener.set_blocking(true)?;
    let client = patient(listener.local_addr()?)?;
    let _injection = fail_nth(0, ECONNABORTED);
    assert_eq!(listener.accept()?.map(|(_, peer)| peer), Some(client.local_addr()?));
    Ok(())
}

#[test]
fn close_says_that_the_peer_could_not_be_told() -> Result<()> {
    let selector = Selector::open()?;
    let Registered { stream, key, .. } = Registered::with(&selector, ())?;
    let _injection = refuse("shutdown", ENOMEM);
    assert_eq!(errno(stream.close()), Some(ENOMEM));
    assert!(!stream.is_open() && !key.is_valid());
    Ok(())
}

#[test]
fn a_write_that_a_close_overtakes_meets_a_closed_channel() -> Result<()> {
    let (mut stream, _peer) = nio_selector::UnixStream::pair()?;
    let same = stream.clone();
    let _injection = fail_when(move |_| {
        thread::scope(|scope| _ = scope.spawn(|| same.close().unwrap()));
        None
    });
    assert!(matches!(stream.write(b"!").map_err(Error::from), Err(Error::ClosedChannel)));
    Ok(())
}

#[test]
fn a_wakeup_that_fails_can_be_made_again() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open::<()>()?;
        let selection = Background::selecting(&selector);
        let _injection = fail_nth(0, ENOMEM);
        assert_eq!(errno(selector.wakeup()), Some(ENOMEM));
        selector.wakeup()?;
        assert_eq!(selection.join()?, 0);
        Ok(())
    })
}

#[test]
fn a_wait_that_fails_is_reported() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let _stream = Registered::with(&selector, ())?;
        assert_sleeps(&selector)?;
        let _injection = fail_nth(0, ENOMEM);
        assert_eq!(errno(selector.select_now()), Some(ENOMEM));
        Ok(())
    })
}
