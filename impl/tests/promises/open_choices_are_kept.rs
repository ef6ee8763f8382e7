//! The model allows each of these either way, so no scenario holds us to what docs/library.md says.

use anyhow::Result;
use nio_selector::{Error, Ops, Selector};

use crate::support::{Background, Registered, Sleep, Spy, eventually, on_each_provider, send_byte};

#[test]
fn a_key_cancelled_during_a_selection_does_not_end_it() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, spy) = Spy::open(kind)?;
        let streams = Registered::numbered(&selector, 2)?;
        let selection = Background::selecting(&selector);
        spy.take();
        streams[0].key.cancel();
        send_byte(&streams[0].peer)?;
        eventually("the event is met", || selection.is_finished() || spy.waits() > 0);
        selection.await_sleep(Sleep::Polling);
        send_byte(&streams[1].peer)?;
        assert_eq!(selection.join()?, 1);
        Ok(())
    })
}

#[test]
fn a_callback_gets_a_changed_key_but_not_a_cancelled_one() -> Result<()> {
    let selector = Selector::open()?;
    let streams = Registered::numbered(&selector, 3)?;
    streams.iter().try_for_each(|each| send_byte(&each.peer))?;
    let count = selector.select_each(|_| {
        streams.iter().for_each(|each| each.key.set_interest_ops(Ops::empty()).unwrap());
    });
    assert_eq!(count?, 3);

    streams.iter().try_for_each(|each| each.key.set_interest_ops(Ops::READ))?;
    assert_eq!(selector.select_each(|_| streams.iter().for_each(|each| each.key.cancel()))?, 1);
    Ok(())
}

#[test]
fn a_callbacks_wakeup_does_not_merge_with_an_earlier_one() -> Result<()> {
    let selector = Selector::open()?;
    let ready = Registered::with(&selector, ())?;
    send_byte(&ready.peer)?;
    selector.wakeup()?;
    assert_eq!(selector.select_each(|_| selector.wakeup().unwrap())?, 1);
    ready.key.cancel();
    assert_eq!(Background::start(move || selector.select()).join()?, 0);
    Ok(())
}

#[test]
fn refusals_come_in_the_documented_order() -> Result<()> {
    let selector = Selector::open()?;
    let Registered { stream, key, .. } = Registered::with(&selector, ())?;
    let register = |ops| stream.register(&selector, ops, ());
    key.cancel();
    assert!(matches!(key.set_interest_ops(Ops::ACCEPT), Err(Error::CancelledKey)));

    // Each new reason hides all those before it.
    assert!(matches!(register(Ops::READ), Err(Error::CancelledKey)));
    selector.close()?;
    assert!(matches!(register(Ops::READ), Err(Error::ClosedSelector)));
    stream.set_blocking(true)?;
    assert!(matches!(register(Ops::READ), Err(Error::IllegalBlockingMode)));
    stream.close()?;
    assert!(matches!(register(Ops::READ), Err(Error::ClosedChannel)));
    assert!(matches!(register(Ops::ACCEPT), Err(Error::IllegalArgument { .. })));
    Ok(())
}
