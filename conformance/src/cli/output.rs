//! What the program says, and how it ends.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use itertools::Itertools;

use crate::report::render_error;
use crate::scenario::FileError;
use crate::subject::Breakdown;

/// Why standard output takes no more. The run goes on, for its verdict and its reports.
static SILENCED: OnceLock<io::Error> = OnceLock::new();

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Conforms = 0,
    Violation = 1,
    BadInput = 2,
    NoVerdict = 3,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("{}", .0.iter().format("\n"))]
    Files(Vec<FileError>),
    #[error("no verdict: {0}")]
    Subject(#[from] Breakdown),
    #[error("no verdict: nothing ran{0}")]
    NothingRan(&'static str),
    #[error("no verdict: {0}")]
    NoVerdict(String),
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Error::Files(vec![error])
    }
}

impl Error {
    fn report(self) -> Status {
        let text = match &self {
            Error::Files(errors) => errors.iter().map(render_error).join("\n"),
            other => format!("error: {other}"),
        };
        let _ = writeln!(anstream::stderr(), "{text}");
        match self {
            Error::Usage(_) | Error::Files(_) => Status::BadInput,
            _ => Status::NoVerdict,
        }
    }
}

/// Prints to standard output, in colour only on a terminal.
pub(super) fn say(text: impl Display) {
    if SILENCED.get().is_none() {
        let mut output = BufWriter::new(anstream::stdout().lock());
        if let Err(error) = write!(output, "{text}").and_then(|()| output.flush()) {
            let _ = SILENCED.set(error);
        }
    }
}

/// A line in the layout of a run's summary.
pub(super) fn row(label: impl Display, text: impl Display) -> String {
    format!("{label:<10} {text}\n")
}

/// Reports what went wrong. A reader that has gone is no error, but output that is lost is one.
pub(super) fn finish(outcome: Result<Status, Error>) -> Status {
    let status = outcome.unwrap_or_else(Error::report);
    match SILENCED.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        Some(error) => {
            status.max(Error::Usage(format!("cannot write to standard output: {error}")).report())
        }
        None => status,
    }
}
