//! What `run` and `record` share: loading the files, and speaking of one that did not get to its end.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Error;
use crate::judge::Played;
use crate::scenario::{FileError, ScenarioFile, Show, find_files};
use crate::subject::Breakdown;

/// Reads every file before any runs, and refuses all the bad ones at once.
pub(super) fn load<T>(
    paths: &[PathBuf],
    read: impl Fn(&Path) -> Result<T, FileError>,
) -> Result<Vec<T>, Error> {
    let (files, errors): (Vec<_>, Vec<_>) =
        find_files(paths)?.iter().map(|path| read(path)).partition_result();
    match (files.is_empty(), errors.is_empty()) {
        (_, false) => Err(Error::Files(errors)),
        (true, _) => Err(Error::NothingRan(": no *.scenario file was found")),
        _ => Ok(files),
    }
}

/// The same breakdown, with the file in which it came.
pub(super) fn within(file: &ScenarioFile, breakdown: Breakdown) -> Breakdown {
    match breakdown {
        Breakdown::Subject(trouble) => {
            Breakdown::new(format!("{}: {trouble}", file.path.display()))
        }
        interrupted => interrupted,
    }
}

/// The line for a file whose step number `at` the subject lacks.
pub(super) fn lacking(file: &ScenarioFile, played: &Played, at: usize) -> String {
    let step = played.exchanges[at].step.show(&file.scenario.names);
    format!("skip {}:{}: the subject lacks `{step}`\n", file.path.display(), file.line_of(at))
}
