//! The command line of `nio-conform`. Each command has a file, with its flags and its work.

mod check;
mod destination;
mod explain;
mod explore;
mod files;
mod filters;
mod jdk;
mod known;
mod output;
mod process;
mod progress;
mod publish;
mod record;
mod report;
mod rules;
mod run;
mod save;
mod subject;
mod tell;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::{Error, Status};
use self::process::{Orphanage, stop_on_signals};
use crate::source::Genre;

const EXAMPLES: &str = "\
Examples:
  nio-conform check                              check our epoll selector for 5 seconds
  nio-conform check --subject jdk --time 1m      check the JDK on PATH
  nio-conform check --subject 'exec:./driver'    check a program in any language
  nio-conform check --html report.html           also write a page that shows every rule
  nio-conform run scenarios/                     run scenario files
  nio-conform explain busy-loop.scenario         see what each step does, and by which rule
  nio-conform rules select.count                 read a rule, with an example

Exit codes: 0 conforms, 1 a violation, 2 bad usage or a bad scenario, 3 no verdict.";

const SERVE_EXAMPLES: &str = "\
Examples:
  printf 'selector s\\nwakeup s\\nselect s\\n' | nio-conform serve
  nio-conform check --subject 'exec:nio-conform serve --subject poll'";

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
    /// Write a subject's answers into scenario files, as their expectations
    Record(record::Options),
    /// Trace a scenario step by step: the three sets, each key's operations, and the rules applied
    Explain(explain::Options),
    /// Print the specification, or one rule with its example
    Rules(rules::Options),
    /// Visit every state of a small universe, and drive the subject through every transition
    Explore(explore::Options),
    /// Run short programs on racing threads, and judge each history by the model
    #[command(after_help = check::RACE_EXAMPLES)]
    Race(check::Options),
    /// Combine the results of several runs into a matrix of rules against subjects
    Report(report::Options),
    /// Put a built-in subject behind the driver protocol, on standard input and output
    #[command(after_help = SERVE_EXAMPLES)]
    Serve(subject::Options),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => execute(arguments.command),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => {
            output::say(help.render().ansi());
            Ok(Status::Conforms)
        }
    };
    ExitCode::from(output::finish(outcome) as u8)
}

fn execute(command: Command) -> Outcome {
    let _orphanage = Orphanage::open();
    match command {
        Command::Check(options) => options.execute(Genre::Sequence),
        Command::Race(options) => options.execute(Genre::Race),
        Command::Run(options) => options.execute(),
        Command::Record(options) => options.execute(),
        Command::Report(options) => options.execute(),
        Command::Explain(options) => options.execute(),
        Command::Explore(options) => options.execute(),
        Command::Rules(options) => options.execute(),
        Command::Serve(options) => options.serve(),
    }
}

type Outcome = Result<Status, Error>;
