//! A driver's process: its three pipes, and its end.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, killpg};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::unistd::Pid;
use parking_lot::Mutex;

use crate::subject::KillSwitch;

const STDERR_TAIL_BYTES: usize = 4096;
/// How long a driver gets to end by itself once its input has.
const GRACE: Duration = Duration::from_millis(500);
/// How often a silent driver is asked whether it lives.
const PULSE_MILLIS: u8 = 20;

pub(super) struct Process {
    child: Child,
    output: ChildStdout,
    remote: Arc<Remote>,
    /// Disconnects when the driver's standard error ends.
    stderr_open: mpsc::Receiver<()>,
}

/// What other threads know of the process.
struct Remote {
    /// The driver leads a process group, so that its own children end with it. Taken when killed,
    /// because the id may be reused once the driver is reaped.
    group: Mutex<Option<Pid>>,
    stderr_tail: Mutex<VecDeque<u8>>,
}

impl Process {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()?;
        let group = Mutex::new(Some(Pid::from_raw(child.id() as i32)));
        let remote = Arc::new(Remote { group, stderr_tail: Mutex::default() });
        let (still_open, stderr_open) = mpsc::channel();
        let (output, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("they are piped");
        let process = Self { child, output, remote: remote.clone(), stderr_open };
        thread::Builder::new().spawn(move || {
            remote.listen(stderr);
            drop(still_open);
        })?;
        Ok(process)
    }

    /// A driver that no longer reads shows it by not answering.
    pub(super) fn send(&mut self, line: &str) {
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(line.as_bytes()));
    }

    /// Ends the driver and all its children, and says how it went.
    pub(super) fn end(&mut self) -> String {
        self.child.stdin = None;
        let _ = self.stderr_open.recv_timeout(GRACE);
        self.remote.kill();
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }

    pub(super) fn last_words(&self) -> String {
        self.remote.last_words()
    }

    pub(super) fn kill_switch(&self) -> KillSwitch {
        let remote = self.remote.clone();
        Box::new(move || {
            remote.kill();
            remote.last_words()
        })
    }

    fn has_ended(&self) -> bool {
        let look = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
        waitid(Id::Pid(Pid::from_raw(self.child.id() as i32)), look) != Ok(WaitStatus::StillAlive)
    }
}

/// The driver's standard output. It ends with the driver, even if a child of its holds the pipe.
impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_ended = false;
        while poll(&mut [PollFd::new(self.output.as_fd(), PollFlags::POLLIN)], PULSE_MILLIS)? == 0 {
            if has_ended {
                return Ok(0);
            }
            // One more look follows, for what it wrote just before its end.
            has_ended = self.has_ended();
        }
        self.output.read(buffer)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

impl Remote {
    fn listen(&self, mut stderr: ChildStderr) {
        let mut chunk = [0; STDERR_TAIL_BYTES];
        while let Ok(length @ 1..) = stderr.read(&mut chunk) {
            let mut tail = self.stderr_tail.lock();
            tail.extend(&chunk[..length]);
            let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
            tail.drain(..excess);
        }
    }

    fn last_words(&self) -> String {
        match String::from_utf8_lossy(self.stderr_tail.lock().make_contiguous()).trim_end() {
            "" => "It wrote nothing to standard error.".to_owned(),
            stderr => format!("Its last standard error:\n{stderr}"),
        }
    }

    fn kill(&self) {
        // The lock is held until the signal is sent, so that nobody reaps the driver before that.
        if let Some(group) = self.group.lock().take() {
            let _ = killpg(group, Signal::SIGKILL);
        }
    }
}
