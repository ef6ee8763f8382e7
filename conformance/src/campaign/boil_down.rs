//! From a failure as it was met to the simplest scenario that shows its cause.

use std::time::Duration;

use super::{Finding, Runner};
use crate::judge::Mode;
use crate::scenario::{Scenario, Step};
use crate::shrink::{Shrinker, renumber};
use crate::subject::Breakdown;

/// How often a candidate with a race is run before it is taken to pass.
const RACE_TRIES: usize = 300;
/// How often a cause is traced to an earlier one.
const MAX_CAUSES: usize = 3;

impl Finding {
    /// The simplest scenario that can be found to fail for the same cause.
    pub fn shrink(self, runner: &mut Runner) -> Result<Self, Breakdown> {
        let patience = runner.patience;
        runner.patience = hasty(patience);
        let shrunk = self.clone().shrink_in_haste(runner);
        runner.patience = patience;
        let shrunk = shrunk?;
        // The last run also confirms a hang, with the full patience.
        let tidy = shrunk.replay(runner, renumber(&shrunk.steps()), 10 * RACE_TRIES)?;
        let tidy = tidy.filter(|tidy| shrunk.may_become(tidy));
        Ok(tidy.unwrap_or(if shrunk.is_hang() { self } else { shrunk }))
    }

    fn shrink_in_haste(self, runner: &mut Runner) -> Result<Self, Breakdown> {
        let mut shrunk = self.minimise(runner)?;
        for _ in 0..MAX_CAUSES {
            let Some(cause) = shrunk.root_cause(runner)? else { break };
            shrunk = cause.minimise(runner)?;
        }
        Ok(shrunk)
    }

    fn minimise(self, runner: &mut Runner) -> Result<Self, Breakdown> {
        // The symptom is kept at first, so that a rare fault does not slide into a common one.
        let (shrunk, may_slide) = self.shrink_while(runner, Self::looks_like)?;
        if may_slide { Ok(shrunk.shrink_while(runner, |_, _| true)?.0) } else { Ok(shrunk) }
    }

    /// Also says whether some candidate was turned down only because it was not `wanted`.
    fn shrink_while(
        mut self,
        runner: &mut Runner,
        wanted: fn(&Self, &Self) -> bool,
    ) -> Result<(Self, bool), Breakdown> {
        let mut shrinker = Shrinker::new(self.steps());
        let mut turned_down = false;
        while let Some(steps) = shrinker.propose() {
            match self.replay(runner, steps, RACE_TRIES)?.filter(|other| self.may_become(other)) {
                Some(smaller) if wanted(&self, &smaller) => {
                    shrinker.accept(smaller.steps());
                    self = smaller;
                }
                Some(_) => turned_down = true,
                None => {}
            }
        }
        Ok((self, turned_down))
    }

    fn looks_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.symptom(), other.symptom());
        ours.rule == theirs.rule && ours.quirks.is_empty() == theirs.quirks.is_empty()
    }

    /// Whether `other` may have the same cause. A quirk may match by chance, and so may be lost; but
    /// no failure turns into a hang or a failed `reset`, nor into a quirk that is another matter.
    fn may_become(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.signature, &other.signature);
        let no_new_quirk = theirs.quirks.iter().all(|quirk| ours.quirks.contains(quirk));
        (no_new_quirk || ours.quirks.is_empty() && ours.rule == theirs.rule)
            && (self.is_hang() || !other.is_hang())
            && (self.is_at_reset() || !other.is_at_reset())
    }

    fn replay(
        &self,
        runner: &mut Runner,
        steps: Vec<Step>,
        race_tries: usize,
    ) -> Result<Option<Self>, Breakdown> {
        let scenario = Scenario::of(self.profile, steps);
        let tries = if scenario.has_race() { race_tries } else { 1 };
        let played = runner.play_until_failure(&scenario, Mode::Loosely, tries)?;
        Ok(Self::of(played, self.profile, self.origin.clone()))
    }

    /// Whether a hang that was seen in haste is one with the full patience too.
    pub(super) fn is_confirmed(&self, runner: &mut Runner) -> Result<bool, Breakdown> {
        Ok(self.replay(runner, self.steps(), RACE_TRIES)?.is_some_and(|again| again.is_hang()))
    }
}

/// The patience for a subject that is known to hang, or whose hangs are of no interest.
pub(super) fn hasty(patience: Duration) -> Duration {
    (patience / 20).max(Duration::from_millis(250)).min(patience)
}
