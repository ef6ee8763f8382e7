//! `report`.

use std::path::PathBuf;

use itertools::Itertools;

use super::output::say;
use super::{Outcome, Status, publish};
use crate::report::Matrix;
use crate::report::results::Results;

const EXAMPLES: &str = "\
Runs of the same subject and profile, such as shards, share a column.

Examples:
  nio-conform check --json epoll.json
  nio-conform check --subject jdk --profile spec --json jdk.json
  nio-conform report epoll.json jdk.json --html matrix.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Files that --json wrote
    #[arg(required = true, value_name = "FILE")]
    results: Vec<PathBuf>,
    #[command(flatten)]
    views: publish::Views,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        let paths = self.results.iter().map(PathBuf::as_path).collect_vec();
        let reports = self.views.prepare(&paths)?;
        let runs: Vec<_> = paths.into_iter().map(Results::read).try_collect()?;
        say(Matrix::new(&runs).markdown());
        reports.write(&runs)?;
        Ok(Status::Conforms)
    }
}
