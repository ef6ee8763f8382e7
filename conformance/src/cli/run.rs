//! `run`.

use std::path::PathBuf;
use std::time::Instant;

use itertools::Itertools;
use nio_selector_model::Illegal;

use super::output::say;
use super::{Error, Outcome, files, filters, publish, stop_on_signals, subject};
use crate::campaign::{Finding, Origin, Runner, Scope, Standing};
use crate::judge::{Ending, Mode, Played, vet};
use crate::report::results::{Evidence, FileResult, FindingResult, Mark};
use crate::report::{Excerpt, render_finding};
use crate::scenario::ScenarioFile;

const EXAMPLES: &str = "\
Examples:
  nio-conform run busy-loop.scenario
  nio-conform run --subject jdk scenarios/ --junit junit.xml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Scenario files, or folders that hold *.scenario files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How often to run a scenario that has a race
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    #[command(flatten)]
    subject: subject::Options,
    #[command(flatten)]
    filters: filters::Options,
    #[command(flatten)]
    reports: publish::Options,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        let files = files::load(&self.paths, |path| {
            ScenarioFile::read(path).and_then(|file| vet(&file).map(|()| file))
        })?;
        let reports = self.reports.prepare(&files.iter().map(|file| &*file.path).collect_vec())?;
        let scope = self.filters.scope();
        let mut evidence = Evidence::new("run", self.subject.name());
        let start = Instant::now();
        match self.gather(&files, &scope, &mut evidence) {
            Err(Error::Subject(breakdown)) => evidence.breakdown = Some(breakdown),
            other => other?,
        }
        evidence.elapsed = start.elapsed();

        let count = |mark| evidence.files.iter().filter(|file| file.status == mark).count();
        let (passed, failed) = (count(Mark::Passed), count(Mark::Failed));
        let skipped = evidence.files.len() - passed - failed;
        let unreached = &files[evidence.files.len()..];
        let rest = match unreached.len() {
            0 => String::new(),
            count => format!(", {count} not run"),
        };
        say(format!("{passed} passed, {failed} failed, {skipped} skipped{rest}\n"));
        evidence.files.extend(unreached.iter().map(|file| result(file, Mark::Unreached, None)));
        reports.conclude(evidence.weigh(&scope))
    }

    fn gather(
        &self,
        files: &[ScenarioFile],
        scope: &Scope,
        evidence: &mut Evidence,
    ) -> Result<(), Error> {
        let stop = stop_on_signals()?;
        let launcher = self.subject.launcher()?;
        evidence.identify(&launcher);
        let mut runner = Runner::new(&launcher, self.subject.hang_after, stop);
        for file in files {
            let times = if file.scenario.has_race() { self.repeat as usize } else { 1 };
            let played = runner
                .play_until_failure(&file.scenario, Mode::AsWritten, times)
                .map_err(|breakdown| files::within(file, breakdown))?;
            evidence.tally.record(&played);
            let profile = launcher.profile_for(file.scenario.profile);
            let result = match Finding::of(played.clone(), profile, Origin::File(file.path.clone()))
            {
                Some(finding) => self.failure(file, &finding, scope, &mut evidence.findings),
                None => no_failure(file, &played),
            };
            evidence.files.push(result);
        }
        Ok(())
    }

    fn failure(
        &self,
        file: &ScenarioFile,
        finding: &Finding,
        scope: &Scope,
        findings: &mut Vec<FindingResult>,
    ) -> FileResult {
        let (path, standing) = (file.path.display(), scope.standing(finding));
        let excerpt = Excerpt::of_file(file, finding);
        let replay = self.subject.command(&["run", &path.to_string()]);
        say(match standing {
            Standing::New => {
                format!("FAIL {path}\n{}\n\n", render_finding(finding, &excerpt, Some(&replay)))
            }
            _ => format!("skip {path}: it breaks {}, which is filtered out\n", finding.signature),
        });
        findings.push(FindingResult::new(finding, standing, &excerpt, replay));
        result(file, standing.into(), Some(findings.len() - 1))
    }
}

fn no_failure(file: &ScenarioFile, played: &Played) -> FileResult {
    let (path, taken) = (file.path.display(), played.exchanges.len());
    if played.ending == Ending::Skipped {
        say(files::lacking(file, played, taken - 1));
        return result(file, Mark::Unsupported, None);
    }
    if played.ending == Ending::Unjudged {
        say(format!("skip {path}:{}: {}\n", file.line_of(taken - 1), Illegal::TooManyWays));
        return result(file, Mark::Unreached, None);
    }
    say(match taken < file.places.len() {
        true => format!(
            "ok   {path} (up to line {}, which cannot run after this subject's answers)\n",
            file.line_of(taken)
        ),
        false => format!("ok   {path}\n"),
    });
    result(file, Mark::Passed, None)
}

fn result(file: &ScenarioFile, status: Mark, finding: Option<usize>) -> FileResult {
    FileResult { path: file.path.display().to_string(), status, finding }
}
