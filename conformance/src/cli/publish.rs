//! The flags that ask for reports, and the end of every run that has them.

use std::path::{Path, PathBuf};
use std::slice;

use super::destination::Destination;
use super::{Error, Outcome, Status};
use crate::report::results::{Results, Verdict};
use crate::report::{Matrix, junit};

/// The reports of one run.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
#[group(skip)]
pub(super) struct Options {
    /// Write the results as JSON, which `report` can combine with those of other runs
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    views: Views,
    /// What the reports call the subject
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
}

/// The reports that can show several runs.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Views {
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the results as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

type Format = fn(&[Results]) -> String;

/// Reports whose files are known to be writable.
#[derive(Default)]
pub(super) struct Reports {
    files: Vec<(Destination, Format)>,
    label: Option<String>,
}

impl Options {
    /// Checks the paths. No report may overwrite another, or one of the `inputs`.
    pub(super) fn prepare(&self, inputs: &[&Path]) -> Result<Reports, Error> {
        let mut reports = self.views.prepare(inputs)?;
        reports.add(&self.json, |runs| runs.iter().map(Results::to_json).collect(), inputs)?;
        Ok(Reports { label: self.label.clone(), ..reports })
    }
}

impl Views {
    pub(super) fn prepare(&self, inputs: &[&Path]) -> Result<Reports, Error> {
        let mut reports = Reports::default();
        reports.add(&self.junit, junit, inputs)?;
        reports.add(&self.html, |runs| Matrix::new(runs).html(), inputs)?;
        Ok(reports)
    }
}

impl Reports {
    fn add(
        &mut self,
        path: &Option<PathBuf>,
        format: Format,
        inputs: &[&Path],
    ) -> Result<(), Error> {
        let Some(path) = path else { return Ok(()) };
        let destination = Destination::new(path)?;
        let mut taken =
            inputs.iter().copied().chain(self.files.iter().map(|(file, _)| &*file.path));
        if taken.any(|other| destination.overwrites(other)) {
            let path = path.display();
            return Err(Error::Usage(format!(
                "{path} is named twice: a report would overwrite it"
            )));
        }
        self.files.push((destination, format));
        Ok(())
    }

    /// Writes every report, even if one of them fails.
    pub(super) fn write(&self, runs: &[Results]) -> Result<(), Error> {
        let written = self.files.iter().map(|(file, format)| file.write(format(runs).as_bytes()));
        Ok(written.fold(Ok(()), Result::and)?)
    }

    /// Writes the reports of a run, and ends as its verdict says.
    pub(super) fn conclude(&self, mut results: Results) -> Outcome {
        results.subject = self.label.clone().unwrap_or(results.subject);
        self.write(slice::from_ref(&results))?;
        match results.verdict {
            Verdict::Conforms => Ok(Status::Conforms),
            Verdict::Violation => Ok(Status::Violation),
            Verdict::NoVerdict => Err(Error::NoVerdict(results.trouble.unwrap_or_default())),
        }
    }
}
