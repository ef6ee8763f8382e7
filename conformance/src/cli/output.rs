//! What the program says, and how it ends.

use std::fmt::Display;
use std::io::{BufWriter, Write};

use crate::report::render_error;
use crate::scenario::FileError;
use crate::subject::Breakdown;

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
    #[error(transparent)]
    File(#[from] FileError),
    #[error("no verdict: {0}")]
    Subject(#[from] Breakdown),
    #[error("no verdict: nothing ran{0}")]
    NothingRan(&'static str),
}

impl Error {
    pub(super) fn report(self) -> Status {
        let text = match &self {
            Error::File(error) => render_error(error),
            other => format!("error: {other}"),
        };
        let _ = writeln!(anstream::stderr(), "{text}");
        match self {
            Error::Usage(_) | Error::File(_) => Status::BadInput,
            Error::Subject(_) | Error::NothingRan(_) => Status::NoVerdict,
        }
    }
}

/// Prints to standard output, in colour only on a terminal. A reader that has gone is no error.
pub(super) fn say(text: impl Display) {
    let _ = write!(BufWriter::new(anstream::stdout().lock()), "{text}");
}
