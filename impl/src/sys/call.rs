//! The one door that system calls go through.

use std::io;
use std::time::Duration;

use rustix::event::Timespec;

/// Makes a system call, again if a signal interrupts it. Not for calls with a timeout.
#[inline]
pub(crate) fn call<T, E: Into<io::Error>>(
    name: &'static str,
    mut syscall: impl FnMut() -> Result<T, E>,
) -> io::Result<T> {
    loop {
        match call_once(name, &mut syscall) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Makes a system call. `name` is what fault injection knows it by.
#[inline]
pub(crate) fn call_once<T, E: Into<io::Error>>(
    #[cfg_attr(not(feature = "fault-injection"), expect(unused_variables))] name: &'static str,
    syscall: impl FnOnce() -> Result<T, E>,
) -> io::Result<T> {
    #[cfg(feature = "fault-injection")]
    if let Some(error) = crate::faults::injected(name) {
        return Err(error);
    }
    syscall().map_err(Into::into)
}

/// A timeout for the poll family, cut to a day so that it fits every call's argument.
#[inline]
pub(crate) fn timespec(timeout: Duration) -> Timespec {
    const DAY: u64 = 24 * 60 * 60;
    Timespec { tv_sec: timeout.as_secs().min(DAY) as _, tv_nsec: timeout.subsec_nanos() as _ }
}
