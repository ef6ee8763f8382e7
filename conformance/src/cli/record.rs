//! `record`.

use std::path::{Path, PathBuf};

use nio_selector_model::{Failure, Profile};

use super::destination::Destination;
use super::output::say;
use super::{Error, Outcome, Status, files, stop_on_signals, subject};
use crate::campaign::{Finding, Origin, Runner};
use crate::judge::{Mode, Played, vet};
use crate::report::{Excerpt, render_finding};
use crate::scenario::{FileError, ScenarioFile, TextFile};
use crate::subject::illegal;

const EXAMPLES: &str = "\
Only expectations and the `profile` line change. A wrong answer is recorded too, and shown.

Examples:
  nio-conform record new.scenario
  nio-conform record --subject jdk --java /usr/lib/jvm/java-8-openjdk-amd64 scenarios/";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Scenario files, or folders that hold *.scenario files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    subject: subject::Options,
}

/// A scenario file that can be written again.
struct Tape {
    stored: TextFile,
    file: ScenarioFile,
    destination: Destination,
}

#[derive(Default)]
struct Counts {
    recorded: usize,
    unchanged: usize,
    wrong: usize,
}

impl Options {
    pub(super) fn execute(self) -> Outcome {
        let stop = stop_on_signals()?;
        let launcher = self.subject.launcher()?;
        let tapes =
            files::load(&self.paths, |path| Tape::load(path, |it| launcher.profile_for(it)))?;
        let mut runner = Runner::new(&launcher, self.subject.hang_after, stop);
        let mut counts = Counts::default();
        let ran = tapes.iter().try_for_each(|tape| tape.record(&mut runner, &mut counts));
        let Counts { recorded, unchanged, wrong } = counts;
        let skipped = tapes.len() - recorded - unchanged;
        say(format!("{recorded} recorded, {unchanged} unchanged, {skipped} skipped\n"));
        ran?;
        match (wrong, recorded + unchanged) {
            (0, 0) => Err(Error::NothingRan(" to its end")),
            (0, _) => Ok(Status::Conforms),
            _ => Ok(Status::Violation),
        }
    }
}

impl Tape {
    fn load(path: &Path, profile_for: impl Fn(Profile) -> Profile) -> Result<Self, FileError> {
        let stored = TextFile::read(path)?;
        let file = ScenarioFile::parse(path, stored.text.clone())?;
        // The old expectations may be wrong, so they have no say in what is legal.
        let mut bare = file.clone();
        bare.scenario.profile = profile_for(file.scenario.profile);
        bare.scenario.lines.iter_mut().for_each(|line| line.expected.clear());
        vet(&file).or_else(|_| vet(&bare))?;
        Ok(Self { stored, file, destination: Destination::new(path)? })
    }

    fn record(&self, runner: &mut Runner, counts: &mut Counts) -> Result<(), Error> {
        let (file, path) = (&self.file, self.file.path.display());
        if file.scenario.has_race() {
            say(format!("skip {path}: it has a race, so its answers depend on timing\n"));
            return Ok(());
        }
        let profile = runner.launcher().profile_for(file.scenario.profile);
        let played = runner
            .play(&file.scenario, Mode::Recording)
            .map_err(|breakdown| files::within(file, breakdown))?;
        match self.gap_in(&played) {
            Some(gap) => say(gap),
            None if self.write(&played, profile)? => {
                counts.recorded += 1;
                say(format!("new  {path}\n"));
            }
            None => {
                counts.unchanged += 1;
                say(format!("same {path}\n"));
            }
        }
        if let Some(finding) = Finding::of(played, profile, Origin::File(file.path.clone())) {
            counts.wrong += 1;
            say(render_finding(&finding, &Excerpt::of_file(file, &finding), None) + "\n\n");
        }
        Ok(())
    }

    /// Why not every step has an answer, if that is so. Half a recording is not written.
    fn gap_in(&self, played: &Played) -> Option<String> {
        let (file, exchanges) = (&self.file, &played.exchanges);
        let first = |answer| exchanges.iter().position(|exchange| exchange.answer == answer);
        if let Some(at) = first(Failure::Unsupported.into()) {
            return Some(files::lacking(file, played, at));
        }
        let at = first(illegal()).unwrap_or(exchanges.len());
        (at < file.places.len()).then(|| {
            let (path, line) = (file.path.display(), file.line_of(at));
            format!("skip {path}:{line}: this step cannot run after the subject's answers\n")
        })
    }

    /// Says whether the file changed.
    fn write(&self, played: &Played, profile: Profile) -> Result<bool, FileError> {
        let answers = played.exchanges.iter().map(|exchange| &exchange.answer);
        let right = played.violation().map_or(usize::MAX, |violation| violation.at);
        let edits = self.file.recording(profile, answers, right);
        if edits.is_empty() {
            return Ok(false);
        }
        let recorded = self.stored.edited(edits)?;
        // An answer may be too long for a line, and then the old file is the better one.
        ScenarioFile::parse(&recorded.path, recorded.text.clone())?;
        self.destination.write(recorded.bytes()).map(|()| true)
    }
}
