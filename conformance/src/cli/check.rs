//! `check` and `race`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::destination::Destination;
use super::known::Known;
use super::output::say;
use super::save::save;
use super::{Error, Outcome, filters, known, progress, publish, stop_on_signals, subject, tell};
use crate::campaign::{Finding, Limit, Origin, Plan, Shard, Summary, check_with_progress};
use crate::report::Excerpt;
use crate::report::results::{Evidence, FindingResult};
use crate::scenario::FileError;
use crate::source::Genre;
use crate::subject::{Breakdown, Launcher};

pub(super) const CHECK_EXAMPLES: &str = "\
Examples:
  nio-conform check --time 1m --jobs 2
  nio-conform check --subject jdk --profile spec --save findings/ --html report.html
  nio-conform check --subject 'exec:python3 driver.py' --seed 1 --cases 10000
  nio-conform check --subject 'exec:./driver' --known known-failures.txt --update-known
  nio-conform check --subject 'exec:./driver' --known known-failures.txt --junit junit.xml";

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
    /// Stop at the first finding that is neither known nor filtered out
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
    #[command(flatten)]
    known: known::Options,
    #[command(flatten)]
    filters: filters::Options,
    #[command(flatten)]
    reports: publish::Options,
}

impl Options {
    pub(super) fn execute(self, genre: Genre) -> Outcome {
        let reports = self.reports.prepare(self.known.path().as_slice())?;
        let mut known = self.known.open()?;
        if let Some(folder) = &self.save {
            fs::create_dir_all(folder).map_err(|cause| FileError::whole(folder, cause))?;
            Destination::new(&folder.join("finding.scenario"))?;
        }
        let mut plan = self.plan(genre)?;
        let mut evidence = Evidence::new(command_of(genre), self.subject.name());
        match self.gather(&mut plan, &mut known, &mut evidence) {
            Err(Error::Subject(breakdown)) => evidence.breakdown = Some(breakdown),
            other => other?,
        }
        let results = evidence.weigh(&plan.scope);
        tell::verdict(&results);
        reports.conclude(results)
    }

    fn plan(&self, genre: Genre) -> Result<Plan, Error> {
        let limit = self.case.clone().map(Limit::Only).or(self.cases.map(Limit::Cases));
        Ok(Plan {
            genre,
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            limit: limit.unwrap_or(Limit::Time(self.time)),
            built_in: !self.random_only,
            fail_fast: self.fail_fast,
            scope: self.filters.scope(),
            jobs: self.jobs.into(),
            shard: self.shard,
            hang_after: self.subject.hang_after,
            stop: stop_on_signals()?,
        })
    }

    /// Runs the campaign, and shows what it found.
    fn gather(
        &self,
        plan: &mut Plan,
        known: &mut Known,
        evidence: &mut Evidence,
    ) -> Result<(), Error> {
        let launcher = self.subject.launcher()?;
        evidence.identify(&launcher);
        let summary = campaign(&launcher, plan, known)?;
        let updated = match summary.breakdown {
            None => known.update(&summary.findings, &mut plan.scope),
            Some(_) => Ok(String::new()),
        };
        for finding in &summary.findings {
            let (standing, excerpt) = (plan.scope.standing(finding), Excerpt::of_finding(finding));
            let replay = self.replay_command(plan, finding);
            tell::finding(finding, standing, &excerpt, &replay);
            evidence.findings.push(FindingResult::new(finding, standing, &excerpt, replay));
        }
        evidence.stale = known.show_stale();
        tell::summary(&summary, self.coverage);
        tell::excused(&evidence.findings);
        known.show_unseen(&summary.findings);
        say(updated?);
        if let Some(folder) = &self.save {
            save(folder, &summary, self.subject.jdk().as_ref())
                .map_err(|cause| FileError::whole(folder, cause))?;
        }
        evidence.take_in(summary);
        Ok(())
    }

    fn replay_command(&self, plan: &Plan, finding: &Finding) -> String {
        let (seed, case) = (plan.seed.to_string(), finding.origin.to_string());
        let flags: &[&str] = match finding.origin {
            Origin::File(_) => &["--known", &case, "--random-only", "--cases", "0"],
            _ => &["--seed", &seed, "--case", &case],
        };
        self.subject.command(&[&[command_of(plan.genre)], flags].concat())
    }
}

/// The known failures first, and then the plan.
fn campaign(launcher: &Launcher, plan: &mut Plan, known: &mut Known) -> Result<Summary, Breakdown> {
    let meter = progress::meter(&plan.limit);
    known.review(launcher, plan)?;
    meter.reset_elapsed();
    let mut summary = check_with_progress(launcher, plan, &|scenarios, findings| {
        meter.set_position(scenarios);
        if findings > 0 {
            meter.set_message(format!(", findings: {findings}"));
        }
    })?;
    known.add_replays(&mut summary.findings);
    Ok(summary)
}

fn command_of(genre: Genre) -> &'static str {
    if genre == Genre::Race { "race" } else { "check" }
}
