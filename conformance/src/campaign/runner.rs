//! Playing scenarios on a subject that may hang, crash or leak.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::lane::{Lane, Task};
use super::watched::Remains;
use crate::judge::{Mode, Played, play};
use crate::scenario::Scenario;
use crate::subject::{Breakdown, Launcher};

/// How long a subject gets to start, unless steps get longer.
const START_UP: Duration = Duration::from_secs(15);
/// How many runs of one scenario the subject's thread is given at a time.
const BATCH: usize = 100;

/// A flag that ends a run early. A signal handler may set it.
pub type Stop = Arc<AtomicBool>;

/// Plays scenarios on a subject, and replaces the subject when it hangs or is left in a mess.
pub struct Runner {
    /// By how much a step may outrun its own time before it is answered with `!Hang`.
    pub patience: Duration,
    launcher: Launcher,
    stop: Stop,
    lane: Option<Lane>,
    restarts: usize,
}

impl Runner {
    /// A runner that starts its subject when it is first needed.
    pub fn new(launcher: &Launcher, patience: Duration, stop: Stop) -> Self {
        Self { patience, launcher: launcher.clone(), stop, lane: None, restarts: 0 }
    }

    /// The subject that it runs.
    pub fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    /// How often the subject had to be replaced.
    pub fn restarts(&self) -> usize {
        self.restarts
    }

    /// Plays a scenario, judged by the subject's profile.
    pub fn play(&mut self, scenario: &Scenario, mode: Mode) -> Result<Played, Breakdown> {
        self.play_until_failure(scenario, mode, 1)
    }

    /// Plays a scenario until it fails, at most `times` times, and gives the last run.
    pub fn play_until_failure(
        &mut self,
        scenario: &Scenario,
        mode: Mode,
        times: usize,
    ) -> Result<Played, Breakdown> {
        self.play_each(scenario, mode, times, |_| {})
    }

    /// As [`play_until_failure`](Self::play_until_failure), and shows every run to `observe`.
    pub(super) fn play_each(
        &mut self,
        scenario: &Scenario,
        mode: Mode,
        mut times: usize,
        mut observe: impl FnMut(&Played),
    ) -> Result<Played, Breakdown> {
        loop {
            let mut runs = self.play_batch(scenario, mode, times.min(BATCH))?;
            runs.iter().for_each(&mut observe);
            times = times.saturating_sub(runs.len());
            if let Some(last) = runs.pop().filter(|last| times == 0 || last.violation().is_some()) {
                return Ok(last);
            }
        }
    }

    fn play_batch(
        &mut self,
        scenario: &Scenario,
        mode: Mode,
        times: usize,
    ) -> Result<Vec<Played>, Breakdown> {
        let profile = match mode {
            Mode::AsWritten | Mode::Recording => self.launcher.profile_for(scenario.profile),
            Mode::Loosely => self.launcher.profile,
        };
        let lane = self.lane.take().map_or_else(|| self.start(), Ok)?;
        let task = Task { scenario: scenario.clone(), profile, mode, times };
        let Some(runs) = lane.run(task, self.patience, &self.stop)? else {
            self.restarts += 1;
            return Ok(vec![play(
                &mut Remains(lane.abandon().into_iter()),
                profile,
                scenario,
                mode,
            )?]);
        };
        if lane.is_spoilt() {
            self.restarts += 1;
            lane.retire();
        } else {
            self.lane = Some(lane);
        }
        Ok(runs)
    }

    fn start(&self) -> Result<Lane, Breakdown> {
        let lane = Lane::spawn(self.launcher.clone())?;
        // An empty scenario is just a `reset`: the first sign of life.
        let greeting = Task {
            scenario: Scenario::default(),
            profile: self.launcher.profile,
            mode: Mode::Loosely,
            times: 1,
        };
        let limit = START_UP.max(self.patience);
        match lane.run(greeting, limit, &self.stop)? {
            Some(_) if !lane.is_spoilt() => Ok(lane),
            Some(_) => {
                lane.retire();
                Err(Breakdown::new("the driver did not answer `reset` with `ok`"))
            }
            None => {
                let last_words = (lane.kill)();
                Err(Breakdown::new(format!(
                    "the driver did not answer its first `reset` within {limit:?}\n{last_words}"
                )))
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if let Some(lane) = self.lane.take() {
            lane.retire();
        }
    }
}
