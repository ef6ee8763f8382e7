//! A timed selection has one deadline, of any length. A busy machine can delay a return, so these
//! tests look at what the provider is asked, and hold the clock only to "not before". Each has a
//! process of its own, where no stray signal adds a wait.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::support::{
    Background, Registered, Sleep, Spy, eventually, on_each_provider, send_byte, survive_signals,
};

#[test_fork::test]
fn a_timeout_below_a_millisecond_is_slept_through() -> Result<()> {
    on_each_provider(|kind| {
        let (selector, spy) = Spy::open(kind)?;
        let _idle = Registered::with(&selector, ())?;
        for timeout in [1, 400, 999, 1400].map(Duration::from_micros) {
            let start = Instant::now();
            assert_eq!(selector.select_timeout(timeout)?, 0);
            assert!(start.elapsed() >= timeout, "{timeout:?} was cut short");
            assert_eq!(spy.take().waits.len(), 1, "{timeout:?} was a busy loop");
        }
        Ok(())
    })
}

#[test_fork::test]
fn a_huge_timeout_waits() -> Result<()> {
    let millis = [1 << 31, 1 << 32, (1 << 32) + 1, u64::MAX].map(Duration::from_millis);
    on_each_provider(|kind| {
        for timeout in millis.into_iter().chain([Duration::MAX]) {
            let (selector, spy) = Spy::open(kind)?;
            let idle = Registered::with(&selector, ())?;
            let selection =
                Background::asleep(Sleep::Polling, move || selector.select_timeout(timeout));
            // Long enough for a timeout that has wrapped round to 1 ms to show.
            std::thread::sleep(Duration::from_millis(5));
            send_byte(&idle.peer)?;
            assert_eq!(selection.join()?, 1, "{timeout:?}");
            assert_eq!(spy.waits(), 1, "{timeout:?}");
        }
        Ok(())
    })
}

#[test_fork::test]
fn a_signal_storm_neither_restarts_nor_shortens_a_timeout() -> Result<()> {
    const TIMEOUT: Duration = Duration::from_millis(300);
    survive_signals()?;
    on_each_provider(|kind| {
        let (selector, spy) = Spy::open(kind)?;
        let (_idle, start) = (Registered::with(&selector, ())?, Instant::now());
        let selection = Background::start(move || selector.select_timeout(TIMEOUT));
        eventually("the selection ends in the storm", || {
            selection.signal();
            selection.is_finished()
        });
        assert_eq!(selection.join()?, 0);
        assert!(start.elapsed() >= TIMEOUT);

        let waits = spy.take().waits;
        println!("signals cut the selection into {} waits", waits.len());
        for [(earlier, _), (_, timeout)] in waits.array_windows() {
            let left = TIMEOUT.saturating_sub(*earlier - waits[0].0);
            assert!(timeout.is_some_and(|timeout| timeout <= left), "{timeout:?} of {left:?}");
        }
        Ok(())
    })
}

#[test_fork::test]
fn signals_do_not_end_a_selection() -> Result<()> {
    survive_signals()?;
    on_each_provider(|kind| {
        let (selector, spy) = Spy::open(kind)?;
        let idle = Registered::with(&selector, ())?;
        let selection = Background::selecting(&selector);
        eventually("signals have interrupted 200 waits", || {
            selection.signal();
            selection.is_finished() || spy.waits() > 200
        });
        selection.await_sleep(Sleep::Polling);
        send_byte(&idle.peer)?;
        assert_eq!(selection.join()?, 1);
        Ok(())
    })
}
