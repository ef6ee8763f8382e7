//! A failure, named by its rule and shrunk.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use nio_selector_model::{Failure, Profile, Quirk, Rule};

use super::Runner;
use crate::judge::{Exchange, Mode, Played, Violation, quirks_behind};
use crate::scenario::{Scenario, Step, built_in, suggestion};
use crate::shrink::{Shrinker, renumber};
use crate::subject::Breakdown;

/// How often a candidate with a race is run before it is taken to pass.
const RACE_TRIES: usize = 300;

/// Where a failing scenario came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The built-in scenario with this path.
    BuiltIn(PathBuf),
    /// The random scenario with this index.
    Random(u64),
    /// A file of the user's.
    File(PathBuf),
    /// The explorer.
    Exploration,
}

/// What tells two findings apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The rule that is broken.
    pub rule: Rule,
    /// The quirks by which OpenJDK would answer the same. Empty if it would not.
    pub quirks: Vec<Quirk>,
}

/// A scenario that ends in a wrong answer.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The rule, and any quirks.
    pub signature: Signature,
    /// The profile that judged it.
    pub profile: Profile,
    /// The steps and the subject's answers, up to the wrong one.
    pub exchanges: Vec<Exchange>,
    /// The wrong answer, and the right ones.
    pub violation: Violation,
    /// Where it came from.
    pub origin: Origin,
}

impl Finding {
    /// The failure of a run, if it has one.
    pub fn of(played: Played, profile: Profile, origin: Origin) -> Option<Self> {
        let violation = played.violation()?.clone();
        let mut exchanges = played.exchanges;
        exchanges.truncate(violation.at + 1);
        let at_reset = violation.at == exchanges.len();
        let quirks = if at_reset || violation.only_unexpected {
            Vec::new()
        } else {
            quirks_behind(profile, &exchanges)
        };
        let signature = Signature { rule: violation.objection.rule, quirks };
        Some(Self { signature, profile, exchanges, violation, origin })
    }

    /// The steps, as a scenario for the model to judge.
    pub fn scenario(&self) -> Scenario {
        Scenario::of(self.profile, self.steps())
    }

    fn steps(&self) -> Vec<Step> {
        self.exchanges.iter().map(|exchange| exchange.step.clone()).collect()
    }

    /// How many calls it makes.
    pub fn size(&self) -> usize {
        self.exchanges.iter().flat_map(|exchange| exchange.step.calls()).count()
    }

    pub(crate) fn is_hang(&self) -> bool {
        self.violation.seen == Failure::Hang.into()
    }

    /// The simplest scenario that can be found to fail for the same cause.
    pub fn shrink(self, runner: &mut Runner) -> Result<Self, Breakdown> {
        let patience = runner.patience;
        runner.patience = hasty(patience);
        let shrunk = self.clone().shrink_in_haste(runner);
        runner.patience = patience;
        let shrunk = shrunk?;
        // The last run also confirms a hang, with the full patience.
        let tidy = shrunk.replay(runner, renumber(&shrunk.steps()), 10 * RACE_TRIES)?;
        Ok(tidy.unwrap_or(if shrunk.is_hang() { self } else { shrunk }))
    }

    fn shrink_in_haste(self, runner: &mut Runner) -> Result<Self, Breakdown> {
        // The rule is kept at first, so that a rare fault does not slide into a common one.
        let (shrunk, slid) = self.shrink_while(runner, true)?;
        if slid { Ok(shrunk.shrink_while(runner, false)?.0) } else { Ok(shrunk) }
    }

    /// Also says whether some candidate was turned down only for breaking another rule.
    fn shrink_while(
        mut self,
        runner: &mut Runner,
        same_rule: bool,
    ) -> Result<(Self, bool), Breakdown> {
        let mut shrinker = Shrinker::new(self.steps());
        let mut slid = false;
        while let Some(steps) = shrinker.propose() {
            match self.replay(runner, steps, RACE_TRIES)? {
                Some(smaller) if same_rule && smaller.signature.rule != self.signature.rule => {
                    slid = true
                }
                Some(smaller) => {
                    shrinker.accept(smaller.steps());
                    (self, slid) = (smaller, false);
                }
                None => {}
            }
        }
        Ok((self, slid))
    }

    /// The failure of `steps`, if it may have the same cause as this one.
    fn replay(
        &self,
        runner: &mut Runner,
        steps: Vec<Step>,
        race_tries: usize,
    ) -> Result<Option<Self>, Breakdown> {
        let scenario = Scenario::of(self.profile, steps);
        let tries = if scenario.has_race() { race_tries } else { 1 };
        let played = runner.play_until_failure(&scenario, Mode::Loosely, tries)?;
        let alike = |other: &Self| {
            let (ours, theirs) = (&self.signature.quirks, &other.signature.quirks);
            let same_quirks = ours.is_empty() == theirs.is_empty()
                && theirs.iter().all(|quirk| ours.contains(quirk));
            same_quirks && other.is_hang() == self.is_hang()
        };
        Ok(Self::of(played, self.profile, self.origin.clone()).filter(alike))
    }

    /// Whether a hang that was seen in haste is one with the full patience too.
    pub(super) fn is_confirmed(&self, runner: &mut Runner) -> Result<bool, Breakdown> {
        Ok(self.replay(runner, self.steps(), RACE_TRIES)?.is_some())
    }
}

/// The patience for a subject that is known to hang, or whose hangs are of no interest.
pub(super) fn hasty(patience: Duration) -> Duration {
    (patience / 20).max(Duration::from_millis(250)).min(patience)
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::BuiltIn(path) => {
                path.display().to_string().trim_end_matches(".scenario").fmt(f)
            }
            Origin::Random(index) => index.fmt(f),
            Origin::File(path) => path.display().fmt(f),
            Origin::Exploration => f.write_str("exploration"),
        }
    }
}

/// The index of a random scenario, or the name of a built-in one.
impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let all = || built_in().iter().map(|file| Origin::BuiltIn(file.path.clone()));
        let found = text
            .parse()
            .map(Origin::Random)
            .ok()
            .or_else(|| all().find(|origin| origin.to_string() == text));
        found.ok_or_else(|| {
            format!(
                "no built-in scenario has this name{}",
                suggestion(text, all().map(|o| o.to_string()))
            )
        })
    }
}

/// The rule and the quirks, joined by `+`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rule.fmt(f)?;
        self.quirks.iter().try_for_each(|quirk| write!(f, "+{quirk}"))
    }
}
