//! What a campaign is to do.

use std::str::FromStr;
use std::time::Duration;

use super::{Origin, Scope, Stop};
use crate::source::Genre;

/// The settings of a campaign.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Sequences or races.
    pub genre: Genre,
    /// Decides the random scenarios.
    pub seed: u64,
    /// When to stop.
    pub limit: Limit,
    /// Whether the built-in scenarios come first.
    pub built_in: bool,
    /// Whether to stop at the first finding that counts.
    pub fail_fast: bool,
    /// Which findings count.
    pub scope: Scope,
    /// How many subjects run side by side.
    pub jobs: usize,
    /// Which of the scenarios are this run's.
    pub shard: Shard,
    /// By how much a step may outrun its own time.
    pub hang_after: Duration,
    /// Ends the campaign early when it is set.
    pub stop: Stop,
}

impl Plan {
    /// The built-in scenarios and then `cases` random ones, on one subject.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self {
            genre: Genre::Sequence,
            seed,
            limit: Limit::Cases(cases),
            built_in: true,
            fail_fast: false,
            scope: Scope::default(),
            jobs: 1,
            shard: Shard::WHOLE,
            hang_after: Duration::from_secs(5),
            stop: Stop::default(),
        }
    }
}

/// How many random scenarios to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Limit {
    /// As many as fit into this time.
    Time(Duration),
    /// This many, over all shards.
    Cases(u64),
    /// Just this scenario, and no built-in ones before it.
    Only(Origin),
}

/// One of several runs that share the scenarios between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which run this is, from 0.
    index: u64,
    count: u64,
}

impl Shard {
    /// The only run.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// The index, among all scenarios, of this run's `n`th.
    pub(super) fn nth(self, n: u64) -> u64 {
        n.saturating_mul(self.count).saturating_add(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| i.parse::<u64>().ok().zip(n.parse().ok()));
        match numbers {
            Some((i, count)) if (1..=count).contains(&i) => Ok(Self { index: i - 1, count }),
            _ => Err("a shard is I/N, with I from 1 to N"),
        }
    }
}
