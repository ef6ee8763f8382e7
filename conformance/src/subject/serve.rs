//! The driver's side of the protocol, for any subject.

use std::io::{self, BufRead, Read, Write};
use std::{panic, thread};

use nio_selector_model::Failure;

use super::{Breakdown, Launcher, illegal};
use crate::scenario::{MAX_LINE_BYTES, Names, Show, parse_step};

/// Answers the steps on standard input, until it ends or nobody reads the answers.
pub fn serve(launcher: &Launcher) -> Result<(), Breakdown> {
    thread::scope(|scope| scope.spawn(|| answer_lines(launcher)).join())
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn answer_lines(launcher: &Launcher) -> Result<(), Breakdown> {
    let mut subject = launcher.start()?;
    let mut names = Names::empty();
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(line) = read_line(&mut input).map_err(Breakdown::new)? {
        let answer = match line.trim() {
            "" => continue,
            "reset" => {
                names = Names::empty();
                subject.reset()?
            }
            line => match parse_step(line, &mut names) {
                Ok(step) => subject.step(&step)?,
                Err(error) if error.unknown_word => Failure::Unsupported.into(),
                Err(_) => illegal(),
            },
        };
        match output.write_all(format!("{}\n", answer.show(&names)).as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => {
                written.map_err(|error| Breakdown::new(format!("cannot answer: {error}")))?
            }
        }
    }
    Ok(())
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? {
        0 => Ok(None),
        1..=MAX_LINE_BYTES => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
        _ => Err(io::Error::other("a line of the input is longer than 1 MiB")),
    }
}
