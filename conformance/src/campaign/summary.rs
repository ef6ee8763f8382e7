//! What a campaign found.

use std::time::Duration;

use nio_selector_model::{Profile, Rule};

use super::ledger::Ledger;
use super::{Finding, Plan, Tally};
use crate::source::Genre;
use crate::subject::{Abilities, Breakdown, Launcher};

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
    pub(super) fn new(
        launcher: &Launcher,
        plan: &Plan,
        abilities: Abilities,
        mut ledger: Ledger,
        elapsed: Duration,
        breakdown: Option<Breakdown>,
    ) -> Self {
        Self {
            subject: launcher.name.clone(),
            profile: launcher.profile,
            genre: plan.genre,
            seed: plan.seed,
            abilities,
            findings: ledger.take_findings(),
            built_in: ledger.built_in,
            random: ledger.random,
            elapsed,
            breakdown,
        }
    }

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
