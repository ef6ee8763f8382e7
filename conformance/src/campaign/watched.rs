//! What the watchdog knows of a subject: whether it is inside a step, and its answers so far.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use nio_selector_model::{Answer, Failure, Profile};
use parking_lot::Mutex;

use crate::judge::own_time;
use crate::scenario::{Names, Step};
use crate::subject::{Breakdown, Subject, complaint};

#[derive(Default)]
pub(super) struct Pulse {
    /// The answers of the current scenario.
    pub(super) answers: Vec<Answer>,
    /// How many steps have been answered in all.
    pub(super) beats: u64,
    /// While the subject is inside a step: the time that the step may rightly take.
    pub(super) pending: Option<Duration>,
    /// The subject panicked or could not clean up, and must not be used again.
    pub(super) spoilt: bool,
}

/// A subject that keeps its [`Pulse`] up to date.
pub(super) struct Watched {
    pub(super) subject: Box<dyn Subject>,
    pub(super) pulse: Arc<Mutex<Pulse>>,
}

impl Watched {
    fn watch(
        &mut self,
        own_time: Duration,
        act: impl FnOnce(&mut dyn Subject) -> Result<Answer, Breakdown>,
    ) -> Result<Answer, Breakdown> {
        self.pulse.lock().pending = Some(own_time);
        let result = panic::catch_unwind(AssertUnwindSafe(|| act(&mut *self.subject)));
        let mut pulse = self.pulse.lock();
        (pulse.pending, pulse.beats) = (None, pulse.beats + 1);
        pulse.spoilt |= result.is_err();
        let answer = result.unwrap_or_else(|_| Ok(complaint("Panic")))?;
        pulse.answers.push(answer.clone());
        Ok(answer)
    }
}

impl Subject for Watched {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        self.watch(step.calls().filter_map(own_time).sum(), |subject| subject.step(step))
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        let answer = self.watch(Duration::ZERO, |subject| subject.reset())?;
        self.pulse.lock().spoilt |= answer != Answer::Ok;
        Ok(answer)
    }

    fn prepare(&mut self, names: &Names, profile: Profile) {
        self.pulse.lock().answers.clear();
        self.subject.prepare(names, profile);
    }
}

/// Stands in for a subject that hung: repeats its answers, and then hangs.
pub(super) struct Remains(pub(super) std::vec::IntoIter<Answer>);

impl Subject for Remains {
    fn step(&mut self, _: &Step) -> Result<Answer, Breakdown> {
        self.reset()
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        Ok(self.0.next().unwrap_or(Failure::Hang.into()))
    }
}
