//! The kernel's view of whether a thread is blocked in a selection.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

const POLL_FAMILY: &[libc::c_long] = &[
    libc::SYS_epoll_pwait,
    libc::SYS_epoll_pwait2,
    libc::SYS_ppoll,
    libc::SYS_pselect6,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_epoll_wait,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_poll,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_select,
];

pub(super) struct SleepProbe {
    stat: File,
    syscall: File,
}

impl SleepProbe {
    pub(super) const DESCRIPTORS: usize = 2;

    pub(super) fn of_this_thread() -> io::Result<Self> {
        Ok(Self {
            stat: File::open("/proc/thread-self/stat")?,
            syscall: File::open("/proc/thread-self/syscall")?,
        })
    }

    /// Whether the thread is asleep in a call of the poll family.
    ///
    /// `syscall` alone is not enough: it still names the call while the thread is being woken.
    pub(super) fn is_blocked(&self) -> io::Result<bool> {
        let mut buffer = [0; 64];
        // "TID (NAME) STATE ...", where only the name can hold a bracket.
        let state = start_of(&self.stat, &mut buffer)?.rsplit_once(") ");
        if !state.is_some_and(|(_, rest)| rest.starts_with('S')) {
            return Ok(false);
        }
        let call = start_of(&self.syscall, &mut buffer)?.split(' ').next();
        Ok(call
            .and_then(|number| number.parse().ok())
            .is_some_and(|number| POLL_FAMILY.contains(&number)))
    }
}

fn start_of<'a>(file: &File, buffer: &'a mut [u8]) -> io::Result<&'a str> {
    let length = file.read_at(buffer, 0)?;
    str::from_utf8(&buffer[..length]).map_err(io::Error::other)
}
