//! Counts of runs.

use nio_selector_model::Answer;

use crate::judge::{Coverage, Ending, Played};

/// How many runs ended in each way, and what they covered.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Runs in which every answer was right.
    pub passed: u64,
    /// Runs with a wrong answer.
    pub failed: u64,
    /// Runs that met a step which the subject lacks, or that the judge could not follow.
    pub skipped: u64,
    /// Steps taken.
    pub steps: u64,
    /// Races run.
    pub histories: u64,
    /// Races in which a call began while another was in progress.
    pub overlapping: u64,
    /// How often each rule applied.
    pub coverage: Coverage,
}

impl Tally {
    /// All runs.
    pub fn scenarios(&self) -> u64 {
        self.passed + self.failed + self.skipped
    }

    /// Counts one run.
    pub fn record(&mut self, played: &Played) {
        match played.ending {
            Ending::Passed => self.passed += 1,
            Ending::Violated(_) => self.failed += 1,
            Ending::Skipped | Ending::Unjudged => self.skipped += 1,
        }
        self.steps += played.exchanges.len() as u64;
        self.coverage.merge(&played.coverage);
        for exchange in &played.exchanges {
            if let Answer::History(history) = &exchange.answer {
                self.histories += 1;
                self.overlapping += u64::from(history.overlaps());
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Tally) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.skipped += other.skipped;
        self.steps += other.steps;
        self.histories += other.histories;
        self.overlapping += other.overlapping;
        self.coverage.merge(&other.coverage);
    }
}
