//! What a campaign found.

use std::time::Duration;

use nio_selector_model::{Answer, Profile, Rule};

use super::Finding;
use crate::judge::{Coverage, Ending, Played};
use crate::source::Genre;
use crate::subject::{Abilities, Breakdown};

/// The result of a campaign.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The subject's name.
    pub subject: String,
    /// The profile that judged it.
    pub profile: Profile,
    /// Whether the scenarios were sequences or races.
    pub genre: Genre,
    /// The seed of the random scenarios.
    pub seed: u64,
    /// What the subject supports.
    pub abilities: Abilities,
    /// The runs of built-in scenarios.
    pub built_in: Tally,
    /// The runs of random scenarios.
    pub random: Tally,
    /// How long those took together.
    pub elapsed: Duration,
    /// One shrunk scenario for each broken rule, in the order of the specification.
    pub findings: Vec<Finding>,
    /// What ended the campaign before its limit, if anything did.
    pub breakdown: Option<Breakdown>,
}

impl Summary {
    /// All runs.
    pub fn total(&self) -> Tally {
        let mut total = self.built_in.clone();
        total.merge(&self.random);
        total
    }

    /// The rules that no run applied, apart from broken ones.
    pub fn unreached(&self) -> Vec<Rule> {
        let broken = |rule| self.findings.iter().any(|finding| finding.signature.rule == rule);
        self.total().coverage.unreached().filter(|&rule| !broken(rule)).collect()
    }
}

/// Counts of runs.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Runs in which every answer was right.
    pub passed: u64,
    /// Runs with a wrong answer.
    pub failed: u64,
    /// Runs that met a step which the subject lacks.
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
            Ending::Skipped => self.skipped += 1,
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

    fn merge(&mut self, other: &Tally) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.skipped += other.skipped;
        self.steps += other.steps;
        self.histories += other.histories;
        self.overlapping += other.overlapping;
        self.coverage.merge(&other.coverage);
    }
}
