//! The command line of `nio-conform`. Each command has a file, with its flags and its work.

mod check;
mod explain;
mod explore;
mod jdk;
mod output;
mod rules;
mod run;
mod save;
mod subject;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use self::output::{Error, Status};
use crate::campaign::Stop;
use crate::source::Genre;

const EXAMPLES: &str = "\
Examples:
  nio-conform check                              check our epoll selector for 5 seconds
  nio-conform check --subject jdk --time 1m      check the JDK on PATH
  nio-conform check --subject 'exec:./driver'    check a program in any language
  nio-conform run scenarios/                     run scenario files
  nio-conform explain busy-loop.scenario         see what each step does, and by which rule
  nio-conform rules select.count                 read a rule, with an example

Exit codes: 0 conforms, 1 a violation, 2 bad usage or a bad scenario, 3 no verdict.";

/// Checks a Java NIO selector against an executable specification.
#[derive(Parser)]
#[command(name = "nio-conform", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the built-in scenarios, then random ones; show one shrunk scenario per broken rule
    #[command(after_help = check::CHECK_EXAMPLES)]
    Check(check::Options),
    /// Run scenario files, or folders of them
    Run(run::Options),
    /// Trace a scenario step by step: the three sets, each key's operations, and the rules applied
    Explain(explain::Options),
    /// Print the specification, or one rule with its example
    Rules(rules::Options),
    /// Visit every state of a small universe, and drive the subject through every transition
    Explore(explore::Options),
    /// Run short programs on racing threads, and judge each history by the model
    #[command(after_help = check::RACE_EXAMPLES)]
    Race(check::Options),
    /// Put a built-in subject behind the driver protocol, on standard input and output
    Serve(subject::Options),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Check(options) => options.execute(Genre::Sequence),
        Command::Race(options) => options.execute(Genre::Race),
        Command::Run(options) => options.execute(),
        Command::Explain(options) => options.execute(),
        Command::Explore(options) => options.execute(),
        Command::Rules(options) => options.execute(),
        Command::Serve(options) => options.serve(),
    };
    ExitCode::from(outcome.unwrap_or_else(Error::report) as u8)
}

/// A flag that Ctrl-C and its kin set, so that a run can end its drivers and sum up.
fn stop_on_signals() -> Result<Stop, Error> {
    let stop = Stop::default();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, stop.clone())
            .map_err(|error| Error::Usage(error.to_string()))?;
    }
    Ok(stop)
}

type Outcome = Result<Status, Error>;
