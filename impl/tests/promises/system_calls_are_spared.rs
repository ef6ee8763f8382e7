//! The system calls that a selector does without, which no user could tell from its answers.

use std::time::Duration;

use anyhow::Result;
use nio_selector::{Selector, UnixStream};

use crate::support::{
    Background, Registered, Sleep, Spy, assert_sleeps, on_each_provider, send_byte, system_calls,
};

#[test]
fn a_selector_without_keys_does_not_ask_the_kernel() -> Result<()> {
    let selector = Selector::open()?;
    let stream = Registered::with(&selector, ())?;
    assert_sleeps(&selector)?;
    stream.key.cancel();
    assert_eq!(system_calls(|| selector.select_now())?, ["epoll_ctl(DEL)"]);
    Ok(())
}

#[test]
fn one_poll_covers_a_hot_key_and_the_idle_cold_ones() -> Result<()> {
    let selector = Selector::open()?;
    let _cold = Registered::with(&selector, ())?;
    assert_sleeps(&selector)?;
    let hot = Registered::with(&selector, ())?;
    send_byte(&hot.peer)?;
    assert_eq!(system_calls(|| selector.select_now())?, ["poll"]);
    Ok(())
}

#[test]
fn the_default_provider_sleeps_in_epoll() -> Result<()> {
    let selector = Selector::open()?;
    let _stream = Registered::with(&selector, ())?;
    let own = selector.clone();
    let selection = Background::asleep(Sleep::Polling, move || system_calls(|| own.select()));
    selector.wakeup()?;
    assert_eq!(selection.join()?, ["poll", "epoll_ctl(ADD)", "epoll_wait"]);
    Ok(())
}

#[test]
fn a_wakeup_after_a_timeout_leaves_the_waker_alone() -> Result<()> {
    let selector = Selector::<()>::open()?;
    selector.select_timeout(Duration::from_millis(20))?;
    assert_eq!(system_calls(|| selector.wakeup())?, [""; 0]);
    Ok(())
}

#[test]
fn a_selection_that_is_woken_does_not_ask_again() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, spy) = Spy::open::<()>(kind)?;
        assert_sleeps(&selector)?;
        assert_eq!(spy.waits(), 1);
        Ok(())
    })
}

#[test]
fn a_stream_that_is_released_at_once_needs_no_shutdown() -> Result<()> {
    let (stream, _peer) = UnixStream::pair()?;
    assert_eq!(system_calls(|| stream.close())?, [""; 0]);
    Ok(())
}
