//! One life of a subject: its thread, and the watchdog that looks at it from outside.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use nio_selector_model::{Answer, Profile};
use parking_lot::Mutex;

use super::Stop;
use super::watched::{Pulse, Watched};
use crate::judge::{Mode, Played, Precedents, play_with};
use crate::scenario::Scenario;
use crate::subject::{Breakdown, KillSwitch, Launcher};

/// How often the watchdog looks.
const GLANCE: Duration = Duration::from_millis(20);

/// A scenario to be played until it fails, at most `times` times.
pub(super) struct Task {
    pub(super) scenario: Scenario,
    pub(super) profile: Profile,
    pub(super) mode: Mode,
    pub(super) times: usize,
}

type Runs = Result<Vec<Played>, Breakdown>;

pub(super) struct Lane {
    tasks: Sender<Task>,
    results: Receiver<Runs>,
    pulse: Arc<Mutex<Pulse>>,
    pub(super) kill: KillSwitch,
    thread: JoinHandle<()>,
}

impl Lane {
    pub(super) fn spawn(launcher: Launcher) -> Result<Self, Breakdown> {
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
            let mut precedents = Precedents::default();
            for task in inbox {
                let _ = outbox.send(task.perform(&mut watched, &mut precedents));
            }
        };
        let thread =
            thread::Builder::new().name("subject".into()).spawn(work).map_err(Breakdown::new)?;
        let kill =
            started.recv().map_err(|_| Breakdown::new("the subject panicked as it started"))??;
        Ok(Self { tasks, results, pulse, kill, thread })
    }

    /// The runs, or `None` if the subject hangs.
    pub(super) fn run(
        &self,
        task: Task,
        patience: Duration,
        stop: &Stop,
    ) -> Result<Option<Vec<Played>>, Breakdown> {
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
            match pulse.pending.map(|own_time| (pulse.beats, own_time)) {
                at if at != stuck_at => (stuck_at, since) = (at, Instant::now()),
                Some((_, own_time)) if since.elapsed() > own_time + patience => return Ok(None),
                _ => {}
            }
        }
    }

    pub(super) fn is_spoilt(&self) -> bool {
        self.pulse.lock().spoilt
    }

    /// Gives up on a subject that hangs, and returns its answers until then.
    pub(super) fn abandon(self) -> Vec<Answer> {
        let answers = std::mem::take(&mut self.pulse.lock().answers);
        (self.kill)();
        answers
    }

    pub(super) fn retire(self) {
        drop(self.tasks);
        let _ = self.thread.join();
    }
}

impl Task {
    fn perform(&self, subject: &mut Watched, precedents: &mut Precedents) -> Runs {
        let mut runs = Vec::new();
        loop {
            let played = runs.push_mut(play_with(
                precedents,
                subject,
                self.profile,
                &self.scenario,
                self.mode,
            )?);
            if played.violation().is_some()
                || runs.len() >= self.times
                || subject.pulse.lock().spoilt
            {
                return Ok(runs);
            }
        }
    }
}
