//! What the tests share.

mod background;
mod connections;
mod process;
mod providers;
mod spy;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use nio_selector::{Result, Selector};

pub(crate) use background::{Background, Sleep, assert_sleeps};
pub(crate) use connections::{Registered, fill, noise, patient, reset, tcp_pair};
pub(crate) use process::{
    HEAP, allow_most_descriptors, heap_in_use, limit_descriptors, open_descriptors, survive_signals,
};
pub(crate) use providers::{Kind, on_each_provider};
pub(crate) use spy::Spy;
#[cfg(debug_assertions)]
pub(crate) use spy::system_calls;

/// So long that only a hang meets it, however busy the machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `condition` holds.
#[track_caller]
pub(crate) fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// The sorted attachments of the keys that are ready now, once for each time they are reported.
pub(crate) fn ready_now<A: Copy + Ord + Send>(selector: &Selector<A>) -> Result<Vec<A>> {
    let mut seen = Vec::new();
    let count = selector.select_each_now(|key| seen.push(*key.attachment()))?;
    assert_eq!(count, seen.len());
    seen.sort();
    Ok(seen)
}

/// Gives the other end of `peer` something to read.
pub(crate) fn send_byte(mut peer: impl Write) -> io::Result<()> {
    peer.write_all(b"!")
}
