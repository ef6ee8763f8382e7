//! The kernel's small tools, with no policy.

mod bell;
mod call;
mod raw;

pub(crate) use bell::{PipeBell, rung};
pub(crate) use call::{call, call_once, timespec};
#[cfg(target_os = "linux")]
pub(crate) use raw::EpollBuffer;
pub(crate) use raw::{Descriptor, InUse, Watched};
