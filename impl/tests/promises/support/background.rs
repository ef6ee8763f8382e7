//! Calls on other threads, and the kernel's word on whether they are asleep.

use std::fs;
use std::os::unix::thread::JoinHandleExt;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use nio_selector::Selector;
use nix::libc::{self, c_long};
use nix::sys::pthread::pthread_kill;
use nix::sys::signal::Signal::SIGUSR1;
use nix::unistd::{Pid, gettid};

use super::eventually;

/// What a thread may be asleep in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sleep {
    Polling,
    OnLock,
}

impl Sleep {
    fn calls(self) -> &'static [c_long] {
        match self {
            Self::Polling => &[
                libc::SYS_epoll_pwait,
                libc::SYS_ppoll,
                #[cfg(target_arch = "x86_64")]
                libc::SYS_epoll_wait,
                #[cfg(target_arch = "x86_64")]
                libc::SYS_poll,
            ],
            Self::OnLock => &[libc::SYS_futex],
        }
    }

    /// Whether `thread`, of any process, is in this sleep. One that spins never is.
    pub(crate) fn holds(self, thread: Pid) -> bool {
        let read = |file| fs::read_to_string(format!("/proc/{thread}/task/{thread}/{file}"));
        let call = |line: String| line.split(' ').next()?.parse().ok();
        read("stat").is_ok_and(|stat| stat.contains(") S "))
            && read("syscall").ok().and_then(call).is_some_and(|call| self.calls().contains(&call))
    }
}

/// A call that is running on a thread of its own.
pub(crate) struct Background<T> {
    thread: JoinHandle<T>,
    id: Pid,
}

impl<T: Send + 'static> Background<T> {
    pub(crate) fn start(call: impl FnOnce() -> T + Send + 'static) -> Self {
        let (tell, id) = std::sync::mpsc::channel();
        let thread = thread::spawn(move || {
            tell.send(gettid()).unwrap();
            call()
        });
        Self { thread, id: id.recv().unwrap() }
    }

    /// Starts the call, and waits until it is asleep.
    #[track_caller]
    pub(crate) fn asleep(sleep: Sleep, call: impl FnOnce() -> T + Send + 'static) -> Self {
        let this = Self::start(call);
        this.await_sleep(sleep);
        this
    }

    #[track_caller]
    pub(crate) fn await_sleep(&self, sleep: Sleep) {
        eventually("the call sleeps", || self.is_finished() || sleep.holds(self.id));
        assert!(!self.is_finished(), "the call returned where it should have waited");
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Sends the thread the signal of [`survive_signals`](super::survive_signals).
    pub(crate) fn signal(&self) {
        // It fails only for a thread that has ended.
        pthread_kill(self.thread.as_pthread_t(), SIGUSR1).ok();
    }

    #[track_caller]
    pub(crate) fn join(self) -> T {
        eventually("the call returns", || self.is_finished());
        self.thread.join().unwrap()
    }
}

impl Background<nio_selector::Result<usize>> {
    /// A selection that is blocked.
    #[track_caller]
    pub(crate) fn selecting<A: Send>(selector: &Selector<A>) -> Self {
        let selector = selector.clone();
        Self::asleep(Sleep::Polling, move || selector.select())
    }
}

/// Shows that a selection neither returns nor spins. That also moves every hot key into epoll.
#[track_caller]
pub(crate) fn assert_sleeps<A: Send>(selector: &Selector<A>) -> Result<()> {
    let selection = Background::selecting(selector);
    selector.wakeup()?;
    assert_eq!(selection.join()?, 0);
    Ok(())
}
