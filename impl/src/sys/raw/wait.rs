//! The two calls that selections wait in.
//!
//! rustix makes them as `ppoll` and `epoll_pwait`, which every Linux has. x86-64 also has the forms
//! without a signal mask, which take a seventh less time when nothing is ready, so there we call
//! those. Both are always inlined: after a system call the processor may mispredict every return.

use std::io;
use std::time::Duration;

use rustix::event::PollFd;

use crate::sys::call::call_once;

/// The timeout of a call that only asks.
pub(crate) const NO_WAIT: Option<Duration> = Some(Duration::ZERO);

/// Room for the answer of `epoll_wait`.
#[cfg(target_os = "linux")]
pub(crate) struct EpollBuffer(pub(crate) Vec<rustix::event::epoll::Event>);

// SAFETY: an event's data could be a pointer, which is why it is not `Send`. Ours are integers.
#[cfg(target_os = "linux")]
unsafe impl Send for EpollBuffer {}

/// Gives the number of descriptors that have events.
#[inline(always)]
pub(crate) fn poll(fds: &mut [PollFd<'_>], timeout: Option<Duration>) -> io::Result<usize> {
    call_once("poll", || {
        cfg_select! {
            all(target_os = "linux", target_arch = "x86_64", target_pointer_width = "64") => {
                let (first, count) = (fds.as_mut_ptr(), fds.len());
                // SAFETY: a `PollFd` is a `struct pollfd`, and the kernel writes only their events.
                unsafe { syscalls::syscall!(syscalls::Sysno::poll, first, count, millis(timeout)) }
            }
            _ => rustix::event::poll(fds, timespec(timeout).as_ref()),
        }
    })
}

/// Replaces the buffer's events, up to its capacity, and gives their number.
#[cfg(target_os = "linux")]
#[inline(always)]
pub(crate) fn epoll_wait(
    epoll: &std::os::fd::OwnedFd,
    EpollBuffer(events): &mut EpollBuffer,
    timeout: Option<Duration>,
) -> io::Result<usize> {
    events.clear();
    call_once("epoll_wait", || {
        cfg_select! {
            all(target_arch = "x86_64", target_pointer_width = "64") => {
                let epoll = std::os::fd::AsRawFd::as_raw_fd(epoll);
                let (first, room) = (events.as_mut_ptr(), events.capacity());
                // SAFETY: an `Event` is a `struct epoll_event`. The kernel writes no more than
                // `room` of them, and says how many.
                unsafe {
                    syscalls::syscall!(syscalls::Sysno::epoll_wait, epoll, first, room, millis(timeout))
                        .inspect(|&count| events.set_len(count))
                }
            }
            _ => {
                let room = rustix::buffer::spare_capacity(events);
                rustix::event::epoll::wait(epoll, room, timespec(timeout).as_ref())
            }
        }
    })
}

/// Rounded up, so that a short wait is no busy loop, and cut to what the calls take. -1 is for ever.
#[inline]
fn millis(timeout: Option<Duration>) -> i32 {
    let Some(timeout) = timeout else { return -1 };
    let seconds = timeout.as_secs().min(24 * 60 * 60) as i32;
    seconds * 1000 + timeout.subsec_nanos().div_ceil(1_000_000) as i32
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64", target_pointer_width = "64")))]
fn timespec(timeout: Option<Duration>) -> Option<rustix::event::Timespec> {
    Duration::from_millis(millis(timeout).try_into().ok()?).try_into().ok()
}
