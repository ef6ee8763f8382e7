//! The kernel's small tools, with no policy.

mod bell;
mod call;
mod descriptor;
mod wait;

pub(crate) use bell::PipeBell;
#[cfg(target_os = "linux")]
pub(crate) use bell::rung;
pub(crate) use call::{call, retry, set_nonblocking};
pub(crate) use descriptor::{Descriptor, InUse, Watched};
#[cfg(target_os = "linux")]
pub(crate) use wait::epoll_wait;
pub(crate) use wait::{NO_WAIT, poll, revents};
