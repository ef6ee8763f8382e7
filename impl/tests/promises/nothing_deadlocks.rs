//! Users' code may call the library from wherever it runs: in the loop, in a callback, in the drop
//! of an attachment, and as its thread ends.

use std::cell::Cell;
use std::sync::mpsc;

use anyhow::Result;
use nio_selector::{Error, Interrupt, Ops, SelectionKey, Selector};

use crate::support::{Background, Registered, send_byte};

/// Every call but a selection, while `key`'s attachment is borrowed. Closes the selector.
fn call_everything(selector: &Selector<u8>, key: &SelectionKey<u8>) -> Result<()> {
    let _borrowed = key.attachment();
    let again = key.channel().register(selector, Ops::WRITE, 1);
    assert!(matches!(again, Err(Error::IllegalState(_))));
    assert_eq!(key.interest_ops_or(Ops::WRITE)?, Ops::READ);
    let other = Registered::with(selector, 2)?;
    assert_eq!((other.key.attach(3), selector.keys()?.iter().count()), (2, 2));
    selector.selected_keys()?.retain(|_| false);
    selector.wakeup()?;
    key.cancel();
    key.channel().close()?;
    selector.close()?;
    assert!(!other.key.is_valid() && !other.stream.is_registered());
    Ok(())
}

fn with_a_ready_key(body: fn(&Selector<u8>) -> Result<()>) -> Result<()> {
    let selector = Selector::open()?;
    let ready = Registered::with(&selector, 0)?;
    send_byte(&ready.peer)?;
    Background::start(move || body(&selector)).join()?;
    assert!(!ready.stream.is_open());
    Ok(())
}

#[test]
fn the_loop_may_call_everything() -> Result<()> {
    with_a_ready_key(|selector| {
        selector.select()?;
        selector.selected_keys()?.drain().try_for_each(|key| call_everything(selector, &key))
    })
}

#[test]
fn a_callback_may_call_everything() -> Result<()> {
    with_a_ready_key(|selector| {
        let outcome = selector.select_each(|key| call_everything(selector, key).unwrap());
        assert!(matches!(outcome, Err(Error::ClosedSelector)));
        Ok(())
    })
}

#[derive(Default)]
struct OnDrop(Option<Box<dyn FnOnce() + Send>>);

impl OnDrop {
    fn call(action: impl FnOnce() + Send + 'static) -> Self {
        Self(Some(Box::new(action)))
    }
}

impl Drop for OnDrop {
    fn drop(&mut self) {
        if let Some(action) = self.0.take() {
            action();
        }
    }
}

#[test]
fn the_drop_of_an_attachment_may_close_everything() -> Result<()> {
    type Ending = fn(&Selector<OnDrop>, SelectionKey<OnDrop>) -> nio_selector::Result<()>;
    let endings: [Ending; 3] = [
        |selector, key| key.channel().register(selector, Ops::READ, OnDrop::default()).map(drop),
        |selector, key| {
            drop(key);
            selector.close()
        },
        |selector, key| {
            key.cancel();
            drop(key);
            selector.select().map(drop)
        },
    ];
    for end in endings {
        let selector = Selector::open()?;
        let Registered { stream, key, peer: _peer } =
            Registered::with(&selector, OnDrop::default())?;
        selector.select_now()?;
        let (own_stream, own_selector) = (stream.clone(), selector.clone());
        key.attach(OnDrop::call(move || own_stream.close().and(own_selector.close()).unwrap()));
        let own_selector = selector.clone();
        Background::start(move || end(&own_selector, key)).join()?;
        assert!(!selector.is_open() && !stream.is_open() && !stream.is_registered());
    }
    Ok(())
}

#[test_fork::test]
fn a_thread_may_select_as_it_ends() -> Result<()> {
    thread_local!(static LAST_WILL: Cell<OnDrop> = Cell::default());
    let (selector, (tell, told)) = (Selector::<()>::open()?, mpsc::channel());
    Background::start(move || {
        // Thread-locals are dropped in the reverse order of their first use, so the library's go first.
        LAST_WILL.set(OnDrop::call(move || {
            Interrupt::current().interrupt().unwrap();
            tell.send(selector.select_now().unwrap()).unwrap();
        }));
        Interrupt::current();
    })
    .join();
    assert_eq!(told.recv()?, 0);
    Ok(())
}
