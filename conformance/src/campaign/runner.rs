//! A subject on a thread of its own, under a watchdog.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use nio_selector_model::{Answer, Profile};
use parking_lot::Mutex;

use super::watched::{Pulse, Remains, Watched};
use crate::judge::{Mode, Played, play};
use crate::scenario::Scenario;
use crate::subject::{Breakdown, KillSwitch, Launcher};

/// How often the watchdog looks.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a subject gets to start, unless steps get longer.
const START_UP: Duration = Duration::from_secs(15);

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

type Task = (Scenario, Profile, Mode);

/// One life of the subject.
struct Lane {
    tasks: Sender<Task>,
    results: Receiver<Result<Played, Breakdown>>,
    pulse: Arc<Mutex<Pulse>>,
    kill: KillSwitch,
    thread: JoinHandle<()>,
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
        let profile = match mode {
            Mode::AsWritten => self.launcher.profile_for(scenario.profile),
            Mode::Loosely | Mode::Recording => self.launcher.profile,
        };
        let lane = self.lane.take().map_or_else(|| self.start(), Ok)?;
        let Some(played) =
            lane.run((scenario.clone(), profile, mode), self.patience, &self.stop)?
        else {
            self.restarts += 1;
            return play(&mut Remains(lane.abandon().into_iter()), profile, scenario, mode);
        };
        if lane.pulse.lock().spoilt {
            self.restarts += 1;
            lane.retire();
        } else {
            self.lane = Some(lane);
        }
        Ok(played)
    }

    /// Plays a scenario until it fails, at most `times` times, and gives the last run.
    pub fn play_until_failure(
        &mut self,
        scenario: &Scenario,
        mode: Mode,
        times: usize,
    ) -> Result<Played, Breakdown> {
        let mut played = self.play(scenario, mode)?;
        for _ in 1..times {
            if played.violation().is_some() {
                break;
            }
            played = self.play(scenario, mode)?;
        }
        Ok(played)
    }

    fn start(&self) -> Result<Lane, Breakdown> {
        let lane = Lane::spawn(self.launcher.clone())?;
        // An empty scenario is just a `reset`: the first sign of life.
        let greeting = (Scenario::default(), self.launcher.profile, Mode::Loosely);
        let limit = START_UP.max(self.patience);
        match lane.run(greeting, limit, &self.stop)? {
            Some(played) if played.violation().is_none() => Ok(lane),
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
        self.lane.take().map(Lane::retire);
    }
}

impl Lane {
    fn spawn(launcher: Launcher) -> Result<Self, Breakdown> {
        let (tasks, inbox) = mpsc::channel::<Task>();
        let (outbox, results) = mpsc::channel();
        let (announce, started) = mpsc::channel();
        let pulse = Arc::<Mutex<Pulse>>::default();
        let shared = pulse.clone();
        let work = move || {
            let mut watched = match launcher.start() {
                Ok(subject) => Watched { subject, pulse: shared },
                Err(breakdown) => return drop(announce.send(Err(breakdown))),
            };
            let _ = announce.send(Ok(watched.subject.kill_switch()));
            for (scenario, profile, mode) in inbox {
                let _ = outbox.send(play(&mut watched, profile, &scenario, mode));
            }
        };
        let thread =
            thread::Builder::new().name("subject".into()).spawn(work).map_err(Breakdown::new)?;
        let kill =
            started.recv().map_err(|_| Breakdown::new("the subject panicked as it started"))??;
        Ok(Self { tasks, results, pulse, kill, thread })
    }

    /// The result, or `None` if the subject hangs.
    fn run(
        &self,
        task: Task,
        patience: Duration,
        stop: &Stop,
    ) -> Result<Option<Played>, Breakdown> {
        self.pulse.lock().answers.clear();
        let _ = self.tasks.send(task);
        let (mut stuck_at, mut since) = (None, Instant::now());
        loop {
            if stop.load(Ordering::Relaxed) {
                (self.kill)();
                return Err(Breakdown::Interrupted);
            }
            match self.results.recv_timeout(GLANCE) {
                Ok(result) => return result.map(Some),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Breakdown::new("the judge panicked"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let pulse = self.pulse.lock();
            match pulse.pending.map(|own_time| (pulse.answers.len(), own_time)) {
                at if at != stuck_at => (stuck_at, since) = (at, Instant::now()),
                Some((_, own_time)) if since.elapsed() > own_time + patience => return Ok(None),
                _ => {}
            }
        }
    }

    /// Gives up on a subject that hangs, and returns its answers until then.
    fn abandon(self) -> Vec<Answer> {
        let answers = std::mem::take(&mut self.pulse.lock().answers);
        (self.kill)();
        answers
    }

    fn retire(self) {
        drop(self.tasks);
        let _ = self.thread.join();
    }
}
