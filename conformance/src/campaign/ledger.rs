//! The books that the jobs of a campaign keep together.

use std::collections::HashMap;

use nio_selector_model::Rule;

use super::{Finding, Origin, Scope, Signature, Standing, Tally};
use crate::judge::Played;

#[derive(Default)]
pub(super) struct Ledger {
    pub(super) built_in: Tally,
    pub(super) random: Tally,
    findings: HashMap<Signature, Finding>,
    /// How often each symptom was seen before shrinking.
    sightings: HashMap<Signature, u64>,
}

impl Ledger {
    pub(super) fn record(&mut self, origin: &Origin, played: &Played) {
        match origin {
            Origin::Random(_) => self.random.record(played),
            _ => self.built_in.record(played),
        }
    }

    /// Whether a failure is worth shrinking. One with the symptom of a finding is not. Others may
    /// keep shrinking into a known finding, and so are tried ever more rarely.
    pub(super) fn deserves_shrinking(&mut self, failure: &Finding) -> bool {
        let symptom = failure.symptom();
        let sightings = self.sightings.entry(symptom.clone()).or_default();
        *sightings += 1;
        let is_power_of_four = sightings.is_power_of_two() && sightings.ilog2().is_multiple_of(2);
        is_power_of_four && self.findings.values().all(|known| known.symptom() != symptom)
    }

    /// Keeps the smallest finding of each signature.
    pub(super) fn file(&mut self, finding: Finding) {
        if self.findings.get(&finding.signature).is_none_or(|known| finding.size() < known.size()) {
            self.findings.insert(finding.signature.clone(), finding);
        }
    }

    pub(super) fn finding_count(&self) -> usize {
        self.findings.len()
    }

    pub(super) fn has_news(&self, scope: &Scope) -> bool {
        self.findings.values().any(|finding| scope.standing(finding) == Standing::New)
    }

    pub(super) fn has_hang(&self) -> bool {
        self.findings.values().any(Finding::is_hang)
    }

    pub(super) fn take_findings(&mut self) -> Vec<Finding> {
        let mut findings: Vec<_> = self.findings.drain().map(|(_, finding)| finding).collect();
        findings.sort_by_cached_key(|finding| {
            (
                Rule::all().position(|rule| rule == finding.signature.rule),
                finding.signature.quirks.clone(),
            )
        });
        findings
    }
}
