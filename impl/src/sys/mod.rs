//! The kernel's small tools, with no policy.

mod bell;
mod call;
mod raw;

pub(crate) use bell::PipeBell;
#[cfg(target_os = "linux")]
pub(crate) use bell::rung;
pub(crate) use call::{call, retry};
pub(crate) use raw::descriptor::{Descriptor, InUse, Watched};
#[cfg(target_os = "linux")]
pub(crate) use raw::wait::{EpollBuffer, epoll_wait};
pub(crate) use raw::wait::{NO_WAIT, poll};
