//! The runner's side of the driver protocol: a subject in another process.

mod process;

use std::io::{BufRead, BufReader, Read};

use nio_selector_model::{Answer, Profile};

use self::process::Process;
use super::{Breakdown, KillSwitch, Subject};
use crate::scenario::{Names, Show, Step, parse_reply, quote};

const MAX_REPLY_BYTES: usize = 16 << 20;

pub(super) struct Driver {
    process: BufReader<Process>,
    names: Names,
}

impl Driver {
    pub(super) fn start(command: &[String]) -> Result<Self, Breakdown> {
        let (program, arguments) =
            command.split_first().ok_or(Breakdown::new("the driver's command is empty"))?;
        let process = Process::spawn(program, arguments).map_err(|error| {
            Breakdown::new(format!("the driver `{program}` would not start: {error}"))
        })?;
        Ok(Self { process: BufReader::new(process), names: Names::Numbered })
    }

    /// Sends a step, or `reset`, and reads the reply.
    fn exchange(&mut self, step: Option<&Step>) -> Result<Answer, Breakdown> {
        let line =
            step.map_or("reset\n".to_owned(), |step| format!("{}\n", step.show(&self.names)));
        self.process.get_mut().send(&line);
        let mut bytes = Vec::new();
        let _ = self.process.by_ref().take(MAX_REPLY_BYTES as u64).read_until(b'\n', &mut bytes);
        let reply = String::from_utf8_lossy(&bytes);
        let fault = match (parse_reply(&reply, step, &self.names), self.process.buffer()) {
            _ if bytes.len() == MAX_REPLY_BYTES => {
                Some("the line is longer than 16 MiB".to_owned())
            }
            _ if !reply.ends_with('\n') => None,
            (Ok(answer), []) => return Ok(answer),
            // Every later answer would be taken for that of the wrong step.
            (Ok(_), more) => Some(format!(
                "a step has one line of answer, but {} followed",
                quote(&String::from_utf8_lossy(more))
            )),
            (Err(error), _) => Some(error.cause),
        };
        let (on, reply, process) = (line.trim_end(), reply.trim_end(), self.process.get_mut());
        let trouble = match (fault, process.end()) {
            (Some(fault), _) => format!("answered `{on}` with {}: {fault}", quote(reply)),
            (None, status) if reply.is_empty() => format!("ended ({status}) on `{on}`"),
            (None, status) => format!("ended ({status}) on `{on}`, after writing {}", quote(reply)),
        };
        Err(Breakdown::new(format!("the driver {trouble}\n{}", process.last_words())))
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
        self.process.get_ref().kill_switch()
    }
}
