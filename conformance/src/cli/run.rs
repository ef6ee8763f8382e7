//! `run`.

use std::path::PathBuf;

use super::output::say;
use super::{Error, Outcome, Status, stop_on_signals, subject};
use crate::campaign::{Finding, Origin, Runner, Tally};
use crate::judge::{Ending, Mode, Played, vet};
use crate::report::{Excerpt, render_finding};
use crate::scenario::{ScenarioFile, Show, find_files};
use crate::subject::Breakdown;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nio-conform run busy-loop.scenario\n  nio-conform run --subject jdk scenarios/"
)]
pub(super) struct Options {
    /// Scenario files, or folders that hold *.scenario files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How often to run a scenario that has a race
    #[arg(long, value_name = "N", default_value_t = 1000)]
    repeat: usize,
    #[command(flatten)]
    subject: subject::Options,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        let Some(files) = load(&self.paths)? else { return Ok(Status::BadInput) };
        let stop = stop_on_signals()?;
        let mut runner = Runner::new(&self.subject.launcher()?, self.subject.hang_after, stop);
        let mut tally = Tally::default();
        let ran = files.iter().try_for_each(|file| {
            let times = if file.scenario.has_race() { self.repeat } else { 1 };
            let played = runner
                .play_until_failure(&file.scenario, Mode::AsWritten, times)
                .map_err(|breakdown| match breakdown {
                    Breakdown::Subject(trouble) => {
                        Breakdown::new(format!("{}: {trouble}", file.path.display()))
                    }
                    interrupted => interrupted,
                })?;
            tally.record(&played);
            say(self.describe(file, played, &runner));
            Ok::<(), Breakdown>(())
        });
        say(format!(
            "{} passed, {} failed, {} skipped\n",
            tally.passed, tally.failed, tally.skipped
        ));
        ran?;
        match (tally.passed, tally.failed) {
            (0, 0) => Err(Error::NothingRan(": the subject lacks a step of every scenario")),
            (_, 0) => Ok(Status::Conforms),
            _ => Ok(Status::Violation),
        }
    }

    fn describe(&self, file: &ScenarioFile, played: Played, runner: &Runner) -> String {
        let (path, taken) = (file.path.display(), played.exchanges.len());
        match (&played.ending, played.exchanges.last()) {
            (Ending::Skipped, Some(last)) => {
                format!(
                    "skip {path}:{}: the subject lacks `{}`\n",
                    file.line_of(taken - 1),
                    last.step.show(&file.scenario.names)
                )
            }
            (Ending::Passed, _) if taken < file.places.len() => {
                format!(
                    "ok   {path} (up to line {}, which cannot run after this subject's answers)\n",
                    file.line_of(taken)
                )
            }
            _ => {
                let profile = runner.launcher().profile_for(file.scenario.profile);
                Finding::of(played, profile, Origin::File(file.path.clone())).map_or(
                    format!("ok   {path}\n"),
                    |finding| {
                        let replay = self.subject.command(&["run", &path.to_string()]);
                        format!(
                            "FAIL {path}\n{}\n\n",
                            render_finding(
                                &finding,
                                &Excerpt::of_file(file, &finding),
                                Some(&replay)
                            )
                        )
                    },
                )
            }
        }
    }
}

/// Reads and vets every file before any runs. `None` if some were bad, which has been reported.
pub(super) fn load(paths: &[PathBuf]) -> Result<Option<Vec<ScenarioFile>>, Error> {
    let paths = find_files(paths)?;
    if paths.is_empty() {
        return Err(Error::NothingRan(": no *.scenario file was found"));
    }
    let read = |path: &PathBuf| ScenarioFile::read(path).and_then(|file| vet(&file).map(|()| file));
    let files: Vec<_> = paths
        .iter()
        .filter_map(|path| read(path).map_err(|error| Error::from(error).report()).ok())
        .collect();
    Ok((files.len() == paths.len()).then_some(files))
}
