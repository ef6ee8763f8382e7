//! The driver's side of the protocol, for any subject.

use std::io::{self, BufRead, Write};
use std::{panic, thread};

use nio_selector_model::Failure;

use super::{Breakdown, Launcher, illegal};
use crate::scenario::{Names, Show, parse_step};

/// Answers the steps on standard input, until it ends or nobody reads the answers.
pub fn serve(launcher: &Launcher) -> Result<(), Breakdown> {
    thread::scope(|scope| scope.spawn(|| answer_lines(launcher)).join())
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn answer_lines(launcher: &Launcher) -> Result<(), Breakdown> {
    let mut subject = launcher.start()?;
    let mut names = Names::empty();
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let line = line.map_err(Breakdown::new)?;
        let line = String::from_utf8_lossy(&line);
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
        if output.write_all(format!("{}\n", answer.show(&names)).as_bytes()).is_err() {
            break;
        }
    }
    Ok(())
}
