//! `explain`.

use std::path::PathBuf;

use nio_selector_model::Profile;

use super::output::say;
use super::{Outcome, Status, subject};
use crate::judge::vet;
use crate::report::explain;
use crate::scenario::ScenarioFile;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nio-conform explain busy-loop.scenario\n  nio-conform explain busy-loop.scenario --profile jdk8"
)]
pub(super) struct Options {
    /// A scenario file
    file: PathBuf,
    /// Whose behaviour to trace: spec, jdk or jdk8 [default: the file's]
    #[arg(long, value_parser = subject::parse_profile)]
    profile: Option<Profile>,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        let file = ScenarioFile::read(&self.file)?;
        vet(&file)?;
        say(explain(&file.scenario, self.profile.unwrap_or(file.scenario.profile)));
        Ok(Status::Conforms)
    }
}
