//! `check` and `race`.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use nio_selector_model::Rule;

use super::output::say;
use super::save::save;
use super::{Error, Outcome, Status, stop_on_signals, subject};
use crate::campaign::{Finding, Limit, Origin, Plan, Shard, Summary, check_with_progress};
use crate::report::{Excerpt, render_finding, render_summary};
use crate::scenario::FileError;
use crate::source::Genre;
use crate::subject::Breakdown;

pub(super) const CHECK_EXAMPLES: &str = "\
Examples:
  nio-conform check --time 1m --jobs 2
  nio-conform check --subject jdk --profile spec --save findings/
  nio-conform check --subject 'exec:python3 driver.py' --seed 1 --cases 10000";

pub(super) const RACE_EXAMPLES: &str = "\
Examples:
  nio-conform race --time 1m
  nio-conform race --subject jdk --save findings/";

#[derive(clap::Args)]
pub(super) struct Options {
    /// The same seed gives the same scenarios [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to run
    #[arg(long, default_value = "5s", value_parser = subject::parse_time)]
    time: Duration,
    /// Run this many random scenarios, however long they take
    #[arg(long, value_name = "N", conflicts_with = "time")]
    cases: Option<u64>,
    /// Run just one scenario: a random one by its index, or a built-in one by its name
    #[arg(long, conflicts_with_all = ["time", "cases", "shard"])]
    case: Option<Origin>,
    /// Leave out the built-in scenarios
    #[arg(long)]
    random_only: bool,
    /// Stop at the first finding
    #[arg(long)]
    fail_fast: bool,
    /// How many subjects to run side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Run only the Ith of N shares of the scenarios, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Write each finding into this folder, as a scenario file and, for jdk, as a Java program
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Also print how often each rule applied
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    subject: subject::Options,
}

impl Options {
    pub(super) fn execute(self, genre: Genre) -> Outcome {
        let limit = self.case.clone().map(Limit::Only).or(self.cases.map(Limit::Cases));
        let plan = Plan {
            genre,
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            limit: limit.unwrap_or(Limit::Time(self.time)),
            built_in: !self.random_only,
            fail_fast: self.fail_fast,
            jobs: self.jobs.into(),
            shard: self.shard,
            hang_after: self.subject.hang_after,
            stop: stop_on_signals()?,
        };
        let launcher = self.subject.launcher()?;
        let spinner = spinner();
        let summary = check_with_progress(&launcher, &plan, &|scenarios, findings| {
            if scenarios % 64 == 0 {
                spinner.set_message(format!(
                    "{} scenarios, {findings} findings",
                    HumanCount(scenarios)
                ));
            }
        });
        spinner.finish_and_clear();
        self.report(summary?)
    }

    fn report(&self, summary: Summary) -> Outcome {
        for finding in &summary.findings {
            let replay = self.replay_command(&summary, finding);
            say(render_finding(finding, &Excerpt::of_finding(finding), Some(&replay)) + "\n\n");
        }
        if self.coverage {
            let coverage = summary.total().coverage;
            Rule::all().for_each(|rule| {
                say(format!("{:>13}  {rule}\n", HumanCount(coverage.count(rule)).to_string()))
            });
        }
        say(render_summary(&summary));
        if let Some(folder) = &self.save {
            save(folder, &summary, self.subject.jdk().as_ref())
                .map_err(|cause| FileError::whole(folder, cause))?;
        }
        let total = summary.total();
        match (summary.breakdown, summary.findings.len()) {
            (Some(Breakdown::Interrupted) | None, broken @ 1..) => {
                say(format!(
                    "result     {broken} {}\n",
                    if broken == 1 { "violation" } else { "violations" }
                ));
                Ok(Status::Violation)
            }
            (Some(breakdown), _) => Err(breakdown.into()),
            _ if total.passed == 0 || total.steps == 0 => Err(Error::NothingRan("")),
            _ => {
                say("result     conforms\n");
                Ok(Status::Conforms)
            }
        }
    }

    fn replay_command(&self, summary: &Summary, finding: &Finding) -> String {
        let command = if summary.genre == Genre::Race { "race" } else { "check" };
        self.subject.command(&[
            command,
            "--seed",
            &summary.seed.to_string(),
            "--case",
            &finding.origin.to_string(),
        ])
    }
}

/// Shows itself only on a terminal.
pub(super) fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}")
        .expect("the template is well-formed");
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
