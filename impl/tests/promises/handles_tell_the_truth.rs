//! What handles, views and errors say of themselves.

use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;

use anyhow::Result;
use nio_selector::{Error, Interrupt, Ops, Selector, TcpListener, TcpStream, WeakKey, pipe};

use crate::support::{Registered, send_byte};

#[track_caller]
fn assert_distinct<T: Clone + Eq + Hash>(one: &T, other: &T) {
    let hasher = RandomState::new();
    assert!(*one == one.clone() && one != other);
    assert_eq!(hasher.hash_one(one), hasher.hash_one(one.clone()));
    assert_ne!(hasher.hash_one(one), hasher.hash_one(other));
}

#[test]
fn a_handle_is_equal_to_its_clones_alone() -> Result<()> {
    let selector = Selector::open()?;
    let streams = Registered::numbered(&selector, 2)?;
    assert_distinct(&selector, &Selector::open()?);
    assert_distinct(&streams[0].key, &streams[1].key);
    assert_distinct(&streams[0].stream, &streams[1].stream);
    Ok(())
}

#[test]
fn a_weak_key_reaches_its_key_until_that_is_gone() -> Result<()> {
    let selector = Selector::open()?;
    let key = Registered::with(&selector, ())?.key;
    let weak = key.downgrade();
    assert_eq!([weak.clone().upgrade(), WeakKey::default().upgrade()], [Some(key), None]);
    drop(selector);
    assert_eq!(weak.upgrade(), None);
    Ok(())
}

#[test]
fn the_key_set_has_its_own_keys_until_they_are_deregistered() -> Result<()> {
    let (selector, other) = (Selector::open()?, Selector::open()?);
    let (key, keys) = (Registered::with(&selector, ())?.key, selector.keys()?);
    assert!(!other.keys()?.contains(&key));
    key.cancel();
    assert_eq!((keys.contains(&key), keys.len(), keys.is_empty()), (true, 1, false));
    selector.select_now()?;
    assert_eq!((keys.contains(&key), keys.len(), keys.is_empty()), (false, 0, true));
    Ok(())
}

#[test]
fn the_selected_set_has_the_ready_keys_until_they_are_drained() -> Result<()> {
    let selector = Selector::open()?;
    let (streams, selected) = (Registered::numbered(&selector, 3)?, selector.selected_keys()?);
    streams[..2].iter().try_for_each(|each| send_byte(&each.peer))?;
    selector.select_now()?;
    assert!(selected.contains(&streams[1].key) && !selected.contains(&streams[2].key));
    assert_eq!((selected.len(), selected.is_empty()), (2, false));
    assert_eq!(selected.drain().len(), 2);
    assert_eq!((selected.len(), selected.is_empty()), (0, true));
    Ok(())
}

#[test]
fn a_stream_knows_how_far_its_connection_is() -> Result<()> {
    let stage = |stream: &TcpStream| (stream.is_connection_pending(), stream.is_connected());
    let (listener, stream) = (TcpListener::bind("127.0.0.1:0")?, TcpStream::unconnected_v4()?);
    stream.bind("127.0.0.1:0".parse()?)?;
    assert_ne!(stream.local_addr()?.port(), 0);
    assert_eq!(stage(&stream), (false, false));
    stream.start_connect(listener.local_addr()?)?;
    assert_eq!(stage(&stream), (true, false));
    stream.set_blocking(true)?;
    assert!(stream.finish_connect()? && stream.finish_connect()?);
    assert_eq!(stage(&stream), (false, true));
    stream.close()?;
    assert_eq!(stage(&stream), (false, false));
    Ok(())
}

#[test]
fn a_refused_operation_is_invalid_input_that_names_the_valid_ones() -> Result<()> {
    let refusal = pipe()?.0.register(&Selector::open()?, Ops::WRITE | Ops::ACCEPT, ()).unwrap_err();
    assert_eq!(refusal.to_string(), "the channel supports READ, not WRITE | ACCEPT");
    let converted = io::Error::from(refusal);
    assert_eq!(converted.kind(), ErrorKind::InvalidInput);
    assert!(matches!(converted.into(), Error::IllegalArgument { valid: Ops::READ, .. }));
    Ok(())
}

#[test]
fn debug_output_shows_the_state() -> Result<()> {
    let (selector, (_source, sink)) = (Selector::open()?, pipe()?);
    let key = sink.register(&selector, Ops::WRITE, 7)?;
    let fd = sink.with_fd(|fd| fd.as_raw_fd())?;
    let shown = |ready| {
        let channel = format!("Channel {{ fd: Some({fd}), valid_ops: WRITE }}");
        format!(
            "SelectionKey {{ channel: {channel}, valid: true, interest: WRITE, ready: {ready}, .. }}"
        )
    };
    assert_eq!(format!("{:?}", selector.keys()?), format!("{{{}}}", shown("none")));
    selector.select_now()?;
    let selected = selector.selected_keys()?;
    assert_eq!(format!("{selected:?}"), format!("{{{}}}", shown("WRITE")));
    assert_eq!(format!("{:?}", selected.drain()), format!("[{}]", shown("WRITE")));

    assert_eq!(format!("{:?} {:?}", key.attachment(), key.downgrade()), "7 WeakKey");
    assert_eq!(format!("{selector:?}"), "Selector { open: true, .. }");
    assert_eq!(format!("{:?}", Interrupt::current()), "Interrupt { interrupted: false }");
    Ok(())
}
