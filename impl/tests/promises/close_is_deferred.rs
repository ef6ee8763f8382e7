//! A closed channel's descriptor is released once no selector has a key for it and no I/O call is
//! using it: not before, and not later.

use std::io::{ErrorKind, Read, Write};
use std::net::{self, Ipv4Addr};
use std::time::Duration;

use anyhow::Result;
use nio_selector::{Error, Ops, Selector, TcpListener, UnixStream, option};

use crate::support::{
    Background, Sleep, assert_sleeps, fill, on_each_provider, open_descriptors, send_byte, tcp_pair,
};

/// A listener on a loopback address of this process's own, where nobody else will take its port.
fn private_listener() -> Result<(TcpListener, net::SocketAddr)> {
    let listener = TcpListener::bind((Ipv4Addr::from(0x7f80_0000 | std::process::id()), 0))?;
    Ok((listener.clone(), listener.local_addr()?))
}

fn is_free(address: net::SocketAddr) -> bool {
    net::TcpListener::bind(address).is_ok()
}

#[test_fork::test]
fn a_port_is_released_when_the_last_selector_lets_go() -> Result<()> {
    on_each_provider(|kind| {
        let (selectors, (listener, address)) = ([kind.open()?, kind.open()?], private_listener()?);
        for selector in &selectors {
            listener.register(selector, Ops::ACCEPT, ())?;
            assert_sleeps(selector)?;
        }
        listener.close()?;
        selectors[0].select_now()?;
        assert!(!is_free(address), "released while a selector still watches it");
        selectors[1].select_now()?;
        assert!(is_free(address));
        Ok(())
    })
}

#[test_fork::test]
fn blocked_selections_end_to_release_a_port() -> Result<()> {
    on_each_provider(|kind| {
        let (selectors, (listener, address)) = ([kind.open()?, kind.open()?], private_listener()?);
        for selector in &selectors {
            listener.register(selector, Ops::ACCEPT, ())?;
        }
        let selections = selectors.each_ref().map(Background::selecting);
        listener.close()?;
        for selection in selections {
            assert_eq!(selection.join()?, 0);
        }
        assert!(is_free(address));
        selectors.iter().try_for_each(assert_sleeps)
    })
}

#[test_fork::test]
fn a_stream_ends_at_once_and_is_released_by_a_selection_or_a_selectors_close() -> Result<()> {
    on_each_provider(|kind| {
        let (selectors, (stream, mut client)) = ([kind.open()?, kind.open()?], tcp_pair()?);
        for selector in &selectors {
            stream.register(selector, Ops::READ, ())?;
            assert_sleeps(selector)?;
        }
        let with_stream = open_descriptors();
        stream.close()?;
        assert_eq!(client.read(&mut [0])?, 0);
        selectors[0].select_now()?;
        assert_eq!(open_descriptors(), with_stream);
        selectors[1].close()?;
        // A selector has two of its own.
        assert_eq!(open_descriptors(), with_stream - 3);
        Ok(())
    })
}

#[test_fork::test]
fn a_borrowed_descriptor_outlives_close_and_deregistration() -> Result<()> {
    let (selector, (stream, _peer)) = (Selector::open()?, UnixStream::pair()?);
    stream.register(&selector, Ops::READ, ())?;
    let with_stream = open_descriptors();
    stream.with_fd(|_| {
        stream.close()?;
        selector.select_now()?;
        assert!(!stream.is_registered());
        assert_eq!(open_descriptors(), with_stream);
        anyhow::Ok(())
    })??;
    assert_eq!(open_descriptors(), with_stream - 1);
    Ok(())
}

#[test]
fn close_ends_a_blocked_read_write_or_accept() -> Result<()> {
    let ((stream, _client), (listener, _)) = (tcp_pair()?, private_listener()?);
    let (reader, writer, acceptor) = (stream.clone(), stream.clone(), listener.clone());
    stream.set_blocking(true)?;
    listener.set_blocking(true)?;
    let blocked = [
        Background::asleep(Sleep::Polling, move || (&reader).read(&mut [0]).unwrap_err().into()),
        Background::asleep(Sleep::Polling, move || acceptor.accept().unwrap_err()),
        Background::asleep(Sleep::Polling, move || {
            std::io::copy(&mut std::io::repeat(0), &mut &writer).unwrap_err().into()
        }),
    ];
    stream.close()?;
    listener.close()?;
    for call in blocked {
        let error = call.join();
        assert!(matches!(error, Error::ClosedChannel), "{error}");
    }
    Ok(())
}

#[test_fork::test]
fn a_running_read_never_meets_the_next_owner_of_its_descriptor() -> Result<()> {
    let selector = Selector::open()?;
    for _ in 0..500 {
        let (stream, _peer) = UnixStream::pair()?;
        stream.register(&selector, Ops::READ, ())?;
        let mut own = stream.clone();
        let reading = Background::start(move || {
            loop {
                match own.read(&mut [0]) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::yield_now(),
                    outcome => return outcome.map_err(Error::from),
                }
            }
        });
        stream.close()?;
        selector.select_now()?;
        let (next_owner, next_peer) = UnixStream::pair()?;
        send_byte(&next_peer)?;
        let outcome = reading.join();
        assert!(matches!(outcome, Err(Error::ClosedChannel)), "{outcome:?}");
        (&next_owner).read_exact(&mut [0])?;
    }
    Ok(())
}

/// Closing shuts a registered stream down, which a write in progress must not take for a broken pipe.
#[test]
fn a_running_write_ends_with_a_closed_channel() -> Result<()> {
    let selector = Selector::open()?;
    for _ in 0..500 {
        let (stream, _peer) = UnixStream::pair()?;
        stream.register(&selector, Ops::READ, ())?;
        let mut own = stream.clone();
        let writing = Background::start(move || {
            loop {
                match own.write(b"!") {
                    Err(error) if error.kind() != ErrorKind::WouldBlock => {
                        return Error::from(error);
                    }
                    _ => {}
                }
            }
        });
        stream.close()?;
        let error = writing.join();
        assert!(matches!(error, Error::ClosedChannel), "{error}");
        selector.select_now()?;
    }
    Ok(())
}

#[test]
fn closing_loses_no_written_data() -> Result<()> {
    on_each_provider(|kind| {
        // With the longer linger time, a selection that lingered would outlast the test's patience.
        for linger in [None, Some(Duration::from_secs(3600))] {
            let (selector, (stream, mut client)) = (kind.open()?, tcp_pair()?);
            stream.set_option(option::LINGER, linger)?;
            stream.register(&selector, Ops::READ, ())?;
            let written = fill(&stream)?;
            stream.close()?;
            assert!(stream.clone().write(b"late").is_err());
            assert_eq!(Background::start(move || selector.select_now()).join()?, 0);
            let mut received = Vec::new();
            client.read_to_end(&mut received)?;
            assert!(received == written, "{} of {} bytes", received.len(), written.len());
        }
        Ok(())
    })
}

#[test]
fn zero_linger_still_resets() -> Result<()> {
    let (selector, (stream, mut client)) = (Selector::open()?, tcp_pair()?);
    stream.set_option(option::LINGER, Some(Duration::ZERO))?;
    stream.register(&selector, Ops::READ, ())?;
    stream.close()?;
    selector.select_now()?;
    assert_eq!(client.read(&mut [0]).unwrap_err().kind(), ErrorKind::ConnectionReset);
    Ok(())
}
