//! Letting another of the driver's threads run.

use std::cell::Cell;
use std::thread;
use std::time::{Duration, Instant};

/// A yield that lasts this long gave a whole time slice to some other program.
const SLICE: Duration = Duration::from_millis(1);
/// For how long the machine is then taken to be busy.
const BUSY_FOR: Duration = Duration::from_millis(100);

/// Yields on an idle machine. On a busy one the shortest sleep is over sooner.
pub(super) fn pause() {
    thread_local!(static FOUND_BUSY: Cell<Option<Instant>> = const { Cell::new(None) });
    let start = Instant::now();
    if FOUND_BUSY.get().is_some_and(|then| start - then < BUSY_FOR) {
        return thread::sleep(Duration::from_nanos(1));
    }
    thread::yield_now();
    if start.elapsed() > SLICE {
        FOUND_BUSY.set(Some(start));
    }
}
