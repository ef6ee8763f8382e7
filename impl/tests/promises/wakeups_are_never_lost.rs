//! Wakeups and interrupts, in numbers that no scenario has.

use std::io::Read;
use std::os::unix::net;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use nio_selector::{Interrupt, Selector};

use crate::support::{Background, Kind, PATIENCE, assert_sleeps, on_each_provider};

#[test]
fn a_hundred_thousand_wakeups_count_as_one() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open::<()>()?;
        (0..100_000).try_for_each(|_| selector.wakeup())?;
        let own = selector.clone();
        assert_eq!(Background::start(move || own.select()).join()?, 0);
        assert_sleeps(&selector)
    })
}

/// Ends each of `rounds` selections, from a thread that acts as soon as the last one has returned.
fn race_with_entry(
    selector: &Selector,
    rounds: usize,
    end: impl Fn(&Interrupt) -> nio_selector::Result<()>,
) -> Result<()> {
    let ((tell, entering), own) = (mpsc::channel(), selector.clone());
    let selecting = Background::start(move || {
        (0..rounds).try_for_each(|_| {
            Interrupt::take();
            tell.send(Interrupt::current())?;
            assert_eq!(own.select()?, 0);
            anyhow::Ok(())
        })
    });
    for round in 0..rounds {
        end(&entering.recv_timeout(PATIENCE).with_context(|| format!("round {round} hangs"))?)?;
    }
    selecting.join()
}

#[test]
fn an_interrupt_on_entry_to_select_always_ends_it() -> Result<()> {
    race_with_entry(&Selector::open()?, 200_000, Interrupt::interrupt)
}

#[test]
fn a_wakeup_on_entry_to_select_always_ends_it() -> Result<()> {
    on_each_provider(|kind| {
        let selector = kind.open()?;
        // More than a pipe holds, in case that each left a byte behind.
        let rounds = if kind == Kind::Poll { 70_000 } else { 20_000 };
        race_with_entry(&selector, rounds, |_| selector.wakeup())
    })
}

#[test_fork::test]
fn a_wakeup_never_writes_to_a_recycled_descriptor() -> Result<()> {
    on_each_provider(|kind| (0..200).try_for_each(|_| close_under_wakeups(kind)))
}

fn close_under_wakeups(kind: Kind) -> Result<()> {
    let (selector, done) = (kind.open::<()>()?, Arc::new(AtomicBool::new(false)));
    let own = selector.clone();
    let selecting = Background::start(move || while own.select().is_ok() {});
    let (own, stop) = (selector.clone(), done.clone());
    let waking = Background::start(move || {
        while !stop.load(Relaxed) {
            own.wakeup().unwrap();
            std::thread::yield_now();
        }
    });

    selector.close()?;
    // These two take the numbers that the selector had, and each can read what the other is sent.
    let (one, other) = net::UnixStream::pair()?;
    selector.wakeup()?;
    done.store(true, Relaxed);
    waking.join();
    selecting.join();
    for mut end in [&one, &other] {
        end.set_nonblocking(true)?;
        assert!(end.read(&mut [0; 8]).is_err(), "a wakeup was written to a stranger");
    }
    Ok(())
}
