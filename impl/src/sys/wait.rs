//! The two calls that selections wait in.
//!
//! With the kernel's defences against speculation, each return after a system call is mispredicted.
//! So these, and the functions that lead to them, are always inlined.

use std::io;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, PollTimeout};
#[cfg(target_os = "linux")]
use nix::sys::epoll::{Epoll, EpollEvent};

use super::call::call_once;

/// The timeout of a call that only asks.
pub(crate) const NO_WAIT: Option<Duration> = Some(Duration::ZERO);

/// Gives the number of descriptors that have events.
#[inline(always)]
pub(crate) fn poll(fds: &mut [PollFd<'_>], timeout: Option<Duration>) -> io::Result<usize> {
    call_once("poll", || nix::poll::poll(fds, millis(timeout))).map(|count| count as usize)
}

/// What the last [`poll`] said of `fd`.
#[inline]
pub(crate) fn revents(fd: &PollFd<'_>) -> PollFlags {
    // Only bits that were not asked for could be unknown to nix.
    fd.revents().unwrap_or(PollFlags::POLLERR)
}

/// Fills the start of `events`, and gives their number.
#[cfg(target_os = "linux")]
#[inline(always)]
pub(crate) fn epoll_wait(
    epoll: &Epoll,
    events: &mut [EpollEvent],
    timeout: Option<Duration>,
) -> io::Result<usize> {
    call_once("epoll_wait", || epoll.wait(events, millis(timeout)))
}

/// Rounded up, so that a short wait is no busy loop, and cut to what the calls take.
#[inline]
fn millis(timeout: Option<Duration>) -> PollTimeout {
    let Some(timeout) = timeout else { return PollTimeout::NONE };
    let part = timeout.subsec_nanos().div_ceil(1_000_000);
    let millis = timeout.as_secs().saturating_mul(1000).saturating_add(part.into());
    i32::try_from(millis).ok().and_then(|millis| millis.try_into().ok()).unwrap_or(PollTimeout::MAX)
}
