//! Users' code runs inside a selection, in callbacks and in the drops of attachments. A panic there
//! reaches the caller, and leaves the selector whole.

use std::panic::{AssertUnwindSafe, catch_unwind, panic_any};

use anyhow::Result;
use nio_selector::{Ops, Selector, UnixStream};

use crate::support::{Registered, assert_sleeps, on_each_provider, ready_now, send_byte};

struct Trouble;

#[track_caller]
fn assert_trouble<T>(call: impl FnOnce() -> T) {
    let panic = catch_unwind(AssertUnwindSafe(call)).err().expect("the panic was swallowed");
    assert!(panic.is::<Trouble>());
}

#[test]
fn a_callback_that_panics_loses_no_event() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let streams = Registered::numbered(&selector, 3)?;
        assert_sleeps(&selector)?;
        streams.iter().try_for_each(|stream| send_byte(&stream.peer))?;
        for fatal in 0..3 {
            assert_trouble(|| {
                selector.select_each(|key| {
                    let borrowed = key.attachment();
                    if *borrowed == fatal {
                        panic_any(Trouble);
                    }
                })
            });
            assert_eq!(ready_now(&selector)?, [0, 1, 2]);
        }
        Ok(())
    })
}

#[test]
fn what_a_callback_did_before_its_panic_counts() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let streams = Registered::numbered(&selector, 2)?;
        send_byte(&streams[0].peer)?;
        assert_trouble(|| {
            selector.select_each(|key| {
                key.cancel();
                streams[1].key.set_interest_ops(Ops::WRITE).unwrap();
                streams[1].peer.register(&selector, Ops::WRITE, 2).unwrap();
                panic_any(Trouble);
            })
        });
        assert_eq!(ready_now(&selector)?, [1, 2]);
        assert!(!streams[0].stream.is_registered());
        Ok(())
    })
}

/// An attachment that panics when it is dropped, if it is live.
struct Bomb {
    live: bool,
}

impl Drop for Bomb {
    fn drop(&mut self) {
        if self.live {
            panic_any(Trouble);
        }
    }
}

/// Registers streams of which only the selector has a handle, the first with a live bomb.
fn bombs(selector: &Selector<Bomb>) -> Result<Vec<UnixStream>> {
    let register = |number| Ok(Registered::with(selector, Bomb { live: number == 0 })?.peer);
    (0..3).map(register).collect()
}

#[track_caller]
fn assert_released(peers: &[UnixStream]) {
    for peer in peers {
        assert!(send_byte(peer).is_err(), "a descriptor was stranded");
    }
}

#[test_fork::test]
fn an_attachment_that_panics_strands_no_other_cancelled_key() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let peers = bombs(&selector)?;
        assert_sleeps(&selector)?;
        selector.keys()?.iter().for_each(|key| key.cancel());
        assert_trouble(|| selector.select_now());
        assert!(selector.keys()?.is_empty());
        assert_released(&peers);
        assert_sleeps(&selector)
    })
}

#[test_fork::test]
fn an_attachment_that_panics_does_not_stop_the_selectors_close() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let peers = bombs(&selector)?;
        assert_sleeps(&selector)?;
        assert_trouble(|| selector.close());
        assert!(!selector.is_open());
        assert_released(&peers);
        Ok(selector.close()?)
    })
}
