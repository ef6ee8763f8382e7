//! How often each rule applied.

use nio_selector_model::Rule;
use rustc_hash::FxHashMap;

/// For each rule, the number of judged steps that applied it.
#[derive(Clone, Debug, Default)]
pub struct Coverage(FxHashMap<Rule, u64>);

impl Coverage {
    /// Counts one step that applied `rules`.
    pub fn record(&mut self, rules: &[Rule]) {
        for &rule in rules {
            *self.0.entry(rule).or_default() += 1;
        }
    }

    /// Adds the counts of `other`.
    pub fn merge(&mut self, other: &Coverage) {
        for (&rule, count) in &other.0 {
            *self.0.entry(rule).or_default() += count;
        }
    }

    /// How often `rule` applied.
    pub fn count(&self, rule: Rule) -> u64 {
        self.0.get(&rule).copied().unwrap_or(0)
    }

    /// The rules that never applied.
    pub fn unreached(&self) -> impl Iterator<Item = Rule> {
        Rule::all().filter(|&rule| self.count(rule) == 0)
    }
}
