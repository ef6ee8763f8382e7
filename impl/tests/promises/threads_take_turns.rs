//! Two threads that select on one selector.

use std::io::Read;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use anyhow::Result;
use nio_selector::{Error, Selector};

use crate::support::{Background, Registered, Sleep, on_each_provider, send_byte};

type Selection = Background<nio_selector::Result<usize>>;

/// A blocked selection, and one that waits for its turn.
fn two_selections(selector: &Selector) -> (Selection, Selection) {
    let (first, own) = (Background::selecting(selector), selector.clone());
    (first, Background::asleep(Sleep::OnLock, move || own.select()))
}

#[test]
fn a_wakeup_ends_only_the_selection_whose_turn_it_is() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let idle = Registered::with(&selector, ())?;
        let (first, second) = two_selections(&selector);
        selector.wakeup()?;
        assert_eq!(first.join()?, 0);
        second.await_sleep(Sleep::Polling);
        send_byte(&idle.peer)?;
        assert_eq!(second.join()?, 1);
        Ok(())
    })
}

#[test]
fn closing_ends_both_selections() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let (first, second) = two_selections(&selector);
        selector.close()?;
        assert_eq!(first.join()?, 0);
        assert!(matches!(second.join(), Err(Error::ClosedSelector)));
        Ok(())
    })
}

#[test]
fn callbacks_never_overlap_and_each_event_goes_to_one_thread() -> Result<()> {
    const BYTES_EACH: usize = 2000;
    on_each_provider(|kind| {
        let selector = kind.open()?;
        let Registered { stream, peer, .. } = Registered::with(&selector, ())?;
        let inside = AtomicBool::new(false);
        let take_byte = || {
            assert!(!inside.swap(true, SeqCst), "two callbacks ran at once");
            thread::yield_now();
            (&stream).read_exact(&mut [0]).expect("the other thread was given the same event");
            inside.store(false, SeqCst);
        };
        // Each thread sends a byte before it selects, so there is always one for it to take.
        let send_and_take = || {
            for _ in 0..BYTES_EACH {
                send_byte(&peer).unwrap();
                assert_eq!(selector.select_each_now(|_| take_byte()).unwrap(), 1);
            }
        };
        thread::scope(|scope| [(); 2].map(|()| drop(scope.spawn(send_and_take))));
        assert_eq!(selector.select_now()?, 0);
        Ok(())
    })
}
