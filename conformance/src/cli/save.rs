//! `--save`: findings as files.

use std::path::Path;
use std::{fs, io};

use super::output::say;
use crate::campaign::Summary;
use crate::report::{JavaProgram, regression_text};
use crate::subject::Jdk;

/// Writes each finding as a scenario and, if the subject is `jdk`, as a Java program.
pub(super) fn save(folder: &Path, summary: &Summary, jdk: Option<&Jdk>) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let write = |name: String, text: String| {
        let path = folder.join(name);
        fs::write(&path, text).inspect(|()| say(format!("saved      {}\n", path.display())))
    };
    for finding in &summary.findings {
        let signature = &finding.signature;
        write(format!("{signature}.scenario"), regression_text(finding, &summary.subject))?;
        match jdk.map(|jdk| JavaProgram::of(finding, jdk)) {
            Some(Some(program)) => write(format!("{}.java", program.class), program.source)?,
            Some(None) => {
                say("           (no Java program: it takes the suite to judge this one)\n")
            }
            None => {}
        }
    }
    Ok(())
}
