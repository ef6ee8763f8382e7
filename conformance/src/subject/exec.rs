//! The runner's side of the driver protocol: a subject in another process.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use nio_selector_model::{Answer, Profile};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use parking_lot::Mutex;

use super::{Breakdown, KillSwitch, Subject};
use crate::scenario::{Names, Show, Step, parse_reply, quote};

const MAX_REPLY_BYTES: u64 = 16 << 20;
const STDERR_TAIL_BYTES: usize = 4096;
/// How long a driver gets to end by itself once its input has.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Driver {
    child: Child,
    /// The driver leads a process group, so that its own children end with it. Taken when killed,
    /// because the id may be reused once the driver is reaped.
    group: Arc<Mutex<Option<Pid>>>,
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when the driver's standard error ends.
    stderr_open: mpsc::Receiver<()>,
    names: Names,
}

impl Driver {
    pub(super) fn start(command: &[String]) -> Result<Self, Breakdown> {
        let (program, arguments) =
            command.split_first().ok_or(Breakdown::new("the driver's command is empty"))?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()
            .map_err(|error| {
                Breakdown::new(format!("the driver `{program}` would not start: {error}"))
            })?;

        let stderr_tail = Arc::<Mutex<VecDeque<u8>>>::default();
        let (still_open, stderr_open) = mpsc::channel();
        let (mut stderr, tail) = (child.stderr.take().expect("it is piped"), stderr_tail.clone());
        thread::spawn(move || {
            let mut chunk = [0; STDERR_TAIL_BYTES];
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                let mut tail = tail.lock();
                tail.extend(&chunk[..length]);
                let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
                tail.drain(..excess);
            }
            drop(still_open);
        });
        Ok(Self {
            group: Arc::new(Mutex::new(Some(Pid::from_raw(child.id() as i32)))),
            input: child.stdin.take(),
            output: BufReader::new(child.stdout.take().expect("it is piped")),
            child,
            stderr_tail,
            stderr_open,
            names: Names::Numbered,
        })
    }

    /// Sends a step, or `reset`, and reads the reply.
    fn exchange(&mut self, step: Option<&Step>) -> Result<Answer, Breakdown> {
        let line =
            step.map_or("reset\n".to_owned(), |step| format!("{}\n", step.show(&self.names)));
        // A driver that no longer reads shows it below, by not answering.
        let _ = self.input.as_mut().map(|input| input.write_all(line.as_bytes()));
        let mut reply = Vec::new();
        let _ = self.output.by_ref().take(MAX_REPLY_BYTES).read_until(b'\n', &mut reply);
        let reply = String::from_utf8_lossy(&reply);
        let on = line.trim_end();
        let trouble = match parse_reply(&reply, step, &self.names) {
            Ok(answer) => return Ok(answer),
            Err(_) if reply.is_empty() => format!("the driver ended ({}) on `{on}`", self.end()),
            Err(error) => {
                self.end();
                format!("the driver answered `{on}` with {}: {error}", quote(reply.trim_end()))
            }
        };
        Err(Breakdown::new(format!("{trouble}\n{}", last_words(&self.stderr_tail))))
    }

    /// Ends the driver and all its children, and says how it went.
    fn end(&mut self) -> String {
        self.input = None;
        let _ = self.stderr_open.recv_timeout(GRACE);
        kill(&self.group);
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

fn last_words(stderr_tail: &Mutex<VecDeque<u8>>) -> String {
    match String::from_utf8_lossy(stderr_tail.lock().make_contiguous()).trim_end() {
        "" => "It wrote nothing to standard error.".to_owned(),
        stderr => format!("Its last standard error:\n{stderr}"),
    }
}

fn kill(group: &Mutex<Option<Pid>>) {
    if let Some(group) = group.lock().take() {
        let _ = killpg(group, Signal::SIGKILL);
    }
}

impl Subject for Driver {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        self.exchange(Some(step))
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.exchange(None)
    }

    fn prepare(&mut self, names: &Names, _: Profile) {
        self.names = names.clone();
    }

    fn kill_switch(&self) -> KillSwitch {
        let (group, stderr_tail) = (self.group.clone(), self.stderr_tail.clone());
        Box::new(move || {
            kill(&group);
            last_words(&stderr_tail)
        })
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.end();
    }
}
