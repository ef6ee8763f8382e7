//! The one door that system calls go through.

use std::io;
use std::os::fd::AsFd;

use nix::fcntl::{FcntlArg, OFlag, fcntl};

/// Makes a system call, again if a signal interrupts it. Not for calls with a timeout.
#[inline(always)]
pub(crate) fn call<T, E: Into<io::Error>>(
    name: &'static str,
    mut syscall: impl FnMut() -> Result<T, E>,
) -> io::Result<T> {
    retry(|| call_once(name, &mut syscall))
}

/// Repeats `attempt` for as long as signals interrupt it.
#[inline(always)]
pub(crate) fn retry<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Makes a system call. `name` is what fault injection knows it by.
#[inline(always)]
pub(super) fn call_once<T, E: Into<io::Error>>(
    #[cfg_attr(not(all(feature = "fault-injection", debug_assertions)), expect(unused_variables))]
    name: &'static str,
    syscall: impl FnOnce() -> Result<T, E>,
) -> io::Result<T> {
    #[cfg(all(feature = "fault-injection", debug_assertions))]
    if let Some(error) = crate::faults::injected(name) {
        return Err(error);
    }
    syscall().map_err(Into::into)
}

pub(crate) fn set_nonblocking(fd: impl AsFd) -> io::Result<()> {
    let flags = OFlag::from_bits_retain(call("fcntl", || fcntl(&fd, FcntlArg::F_GETFL))?);
    call("fcntl", || fcntl(&fd, FcntlArg::F_SETFL(flags | OFlag::O_NONBLOCK))).map(drop)
}
