//! Scenario files: finding them, reading them, and pointing into them.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::parse::{Place, parse_scenario};
use super::{Scenario, SyntaxError, TextFile};

/// A scenario, with the text that it was read from.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    /// Where it came from.
    pub path: PathBuf,
    /// The whole text of that file.
    pub text: Arc<str>,
    /// What the text says.
    pub scenario: Scenario,
    /// Where each step stands in the text.
    pub places: Vec<Place>,
    /// Where the `profile` line stands, if there is one.
    pub profile_place: Option<Place>,
}

/// A file that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// It cannot be read or written, or is no scenario as a whole.
    #[error("{}: {cause}", path.display())]
    Whole {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: io::Error,
    },
    /// One of its lines is malformed or illegal.
    #[error("{}:{}: {}", path.display(), line_number(text, error.span.start), error.cause)]
    Line {
        /// The file.
        path: PathBuf,
        /// Its text.
        text: Arc<str>,
        /// The offending word and the cause.
        error: SyntaxError,
    },
}

impl FileError {
    pub(crate) fn whole(path: &Path, cause: io::Error) -> Self {
        FileError::Whole { path: path.to_owned(), cause }
    }

    pub(crate) fn at(path: &Path, text: &Arc<str>, span: Range<usize>, cause: String) -> Self {
        let error = SyntaxError { span, cause, unknown_word: false };
        FileError::Line { path: path.to_owned(), text: text.clone(), error }
    }
}

/// The number, from 1, of the line that holds the byte at `position`.
fn line_number(text: &str, position: usize) -> usize {
    let before = &text[..position];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

impl ScenarioFile {
    /// Reads and parses a file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, TextFile::read(path)?.text)
    }

    /// Parses the text of a file.
    pub fn parse(path: &Path, text: Arc<str>) -> Result<Self, FileError> {
        let file = Self::parse_part(path, &text, 0..text.len())?;
        if file.places.is_empty() {
            return Err(FileError::whole(path, io::Error::other("the scenario has no steps")));
        }
        Ok(file)
    }

    /// Parses a scenario that is only part of its file, and may have no steps.
    pub(crate) fn parse_part(
        path: &Path,
        text: &Arc<str>,
        part: Range<usize>,
    ) -> Result<Self, FileError> {
        let located = parse_scenario(text, part)
            .map_err(|error| FileError::at(path, text, error.span, error.cause))?;
        Ok(Self {
            path: path.to_owned(),
            text: text.clone(),
            scenario: located.scenario,
            places: located.places,
            profile_place: located.profile_place,
        })
    }

    /// The line number of a step.
    pub fn line_of(&self, step: usize) -> usize {
        line_number(&self.text, self.places[step].line.start)
    }
}

/// The given files, and the `*.scenario` files below the given folders, in order.
pub fn find_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let entry = entry.map_err(|error| {
                let place = error.path().unwrap_or(path).to_owned();
                let cause = error
                    .into_io_error()
                    .unwrap_or_else(|| io::Error::other("the links form a loop"));
                FileError::whole(&place, cause)
            })?;
            let is_scenario =
                entry.path().extension().is_some_and(|ext| ext.eq_ignore_ascii_case("scenario"));
            if !entry.file_type().is_dir() && (is_scenario || entry.depth() == 0) {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}
