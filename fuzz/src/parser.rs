//! Bytes are a scenario file: it is refused with a message, or it prints and reads back the same.

use std::path::Path;

use nio_conformance::judge::vet;
use nio_conformance::report::render_error;
use nio_conformance::scenario::{FileError, ScenarioFile};

/// Panics if reading the file does, or if printing and parsing disagree.
pub fn check(bytes: &[u8]) {
    if let Err(error) = read(&String::from_utf8_lossy(bytes)) {
        assert!(render_error(&error).contains("input"), "the message must name the file");
    }
}

fn read(text: &str) -> Result<(), FileError> {
    let file = ScenarioFile::parse(Path::new("input"), text.into())?;
    let printed = file.scenario.to_string();
    assert_eq!(printed.parse().as_ref(), Ok(&file.scenario), "it was printed as\n{printed}");
    vet(&file)
}
