//! A descriptor table for one subject alone.
//!
//! With it a leak can be counted while other subjects and tests run, and no other thread's `fork`
//! keeps a closed channel alive. This is the crate's only `unsafe`: nix has no `close_range`.

#![allow(unsafe_code)]

use std::io;

use nix::dir::Dir;
use nix::errno::Errno;
use nix::fcntl::OFlag;
use nix::sys::stat::Mode;

pub(super) struct DescriptorTable(Dir);

impl DescriptorTable {
    /// Gives this thread, and those that it spawns, a table with just the three standard streams.
    pub(super) fn make_private() -> io::Result<Self> {
        // SAFETY: the call touches no memory, and closes descriptors only in this thread's new copy
        // of the table. The thread was spawned for the subject, and owns no descriptor yet.
        Errno::result(unsafe {
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_UNSHARE)
        })?;
        Ok(Self(Dir::open(
            "/proc/thread-self/fd",
            OFlag::O_RDONLY | OFlag::O_CLOEXEC,
            Mode::empty(),
        )?))
    }

    /// A number that rises and falls with the open descriptors.
    pub(super) fn count(&mut self) -> usize {
        self.0.iter().count()
    }
}
