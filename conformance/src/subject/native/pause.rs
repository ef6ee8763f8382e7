//! Letting another of the driver's threads run.

use std::cell::Cell;
use std::thread;
use std::time::{Duration, Instant};

/// A yield that lasts this long gave a whole time slice to some other program.
const SLICE: Duration = Duration::from_millis(1);
/// The machine is then taken to be busy for this many times as long.
const GRUDGE: u32 = 8;

/// Yields on an idle machine. On a busy one the shortest sleep is over sooner.
pub(super) fn pause() {
    thread_local!(static BUSY_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) });
    let start = Instant::now();
    if BUSY_UNTIL.get().is_some_and(|until| start < until) {
        return thread::sleep(Duration::from_nanos(1));
    }
    thread::yield_now();
    let lost = start.elapsed();
    if lost > SLICE {
        BUSY_UNTIL.set(Some(start + GRUDGE * lost));
    }
}
