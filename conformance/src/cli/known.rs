//! The flags for known failures, and their part in a run.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Error;
use super::destination::Destination;
use super::output::{row, say};
use crate::campaign::{Excuse, Finding, Plan, Runner, Scope, Standing};
use crate::known::{Fate, KnownFailures, Review};
use crate::report::render_error;
use crate::subject::{Breakdown, Launcher};

#[derive(clap::Args)]
#[command(next_help_heading = "Known failures")]
#[group(skip)]
pub(super) struct Options {
    /// Replay this file's failures: findings like them pass, and one that is gone fails the run
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Add this run's findings to that file and drop its stale entries, creating it if need be
    #[arg(long, requires = "known")]
    update_known: bool,
}

/// The known failures of one run. There may be none.
#[derive(Default)]
pub(super) struct Known {
    failures: Option<KnownFailures>,
    reviews: Vec<Review>,
    update: Option<Destination>,
}

impl Options {
    pub(super) fn path(&self) -> Option<&Path> {
        self.known.as_deref()
    }

    pub(super) fn open(&self) -> Result<Known, Error> {
        let Some(path) = self.path() else { return Ok(Known::default()) };
        let failures = match path.try_exists() {
            Ok(false) if self.update_known => KnownFailures::empty(path)?,
            Ok(false) => {
                let path = path.display();
                return Err(Error::Usage(format!("there is no {path}: --update-known creates it")));
            }
            _ => KnownFailures::read(path)?,
        };
        let update = self.update_known.then(|| Destination::new(path)).transpose()?;
        Ok(Known { failures: Some(failures), reviews: Vec::new(), update })
    }
}

impl Known {
    /// Replays the entries, and lets those that are not stale excuse the plan's findings.
    pub(super) fn review(&mut self, launcher: &Launcher, plan: &mut Plan) -> Result<(), Breakdown> {
        if let Some(failures) = &self.failures {
            let mut runner = Runner::new(launcher, plan.hang_after, plan.stop.clone());
            self.reviews = failures.review(&mut runner)?;
            plan.scope.excuses.extend(self.reviews.iter().filter_map(Review::excuse));
        }
        Ok(())
    }

    /// Adds the failures of the replays that the campaign did not meet itself.
    pub(super) fn add_replays(&self, findings: &mut Vec<Finding>) {
        for replayed in self.reviews.iter().filter_map(Review::finding) {
            if !findings.iter().any(|finding| finding.signature == replayed.signature) {
                findings.push(replayed.clone());
            }
        }
    }

    /// Rewrites the file if that was asked for, after which all is known. Says what changed.
    pub(super) fn update(
        &mut self,
        findings: &[Finding],
        scope: &mut Scope,
    ) -> Result<String, Error> {
        let (Some(failures), Some(destination)) = (&self.failures, &self.update) else {
            return Ok(String::new());
        };
        let news = findings.iter().filter(|it| scope.standing(it) == Standing::New).collect_vec();
        destination.write(failures.updated(&self.reviews, &news)?.bytes())?;
        scope.excuses.extend(news.iter().map(|&finding| Excuse::from(finding)));
        let dropped = self.reviews.extract_if(.., |review| review.is_stale()).count();
        let (path, added) = (destination.path.display(), news.len());
        Ok(row("updated", format!("{path}: {added} added, {dropped} dropped")))
    }

    /// Shows the entries that are stale, and gives each in one line.
    pub(super) fn show_stale(&self) -> Vec<String> {
        let stale = self.reviews.iter().filter(|review| review.is_stale());
        let remarks = stale.map(|review| &review.remark);
        remarks.inspect(|it| say(render_error(it) + "\n\n")).map(ToString::to_string).collect()
    }

    /// Shows the entries with a race that failed neither in their replays nor among `findings`.
    pub(super) fn show_unseen(&self, findings: &[Finding]) {
        for Review { signature, fate, remark, .. } in &self.reviews {
            if matches!(fate, Fate::Unseen) && findings.iter().all(|it| it.signature != *signature)
            {
                say(row("unseen", remark));
            }
        }
    }
}
