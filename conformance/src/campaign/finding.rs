//! A failure, named by its rule.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use nio_selector_model::{Answer, Call, Failure, Profile, Quirk, Rule, State};

use crate::judge::{Exchange, Played, Violation, quirks_behind};
use crate::scenario::{Scenario, Step, built_in, suggestion};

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
        let quirks = if violation.is_at_reset(&exchanges) || violation.only_unexpected {
            Vec::new()
        } else {
            quirks_behind(profile, &exchanges)
        };
        let signature = Signature { rule: violation.objection.rule, quirks };
        let mut finding = Self { signature, profile, exchanges, violation, origin };
        if let Some(history) = finding.history() {
            let rule = &mut finding.signature.rule;
            *rule = State::new(profile.into()).culprit(&history, *rule);
        }
        Some(finding)
    }

    /// The calls and their answers, if the model objects to the last one and none races.
    pub(super) fn history(&self) -> Option<Vec<(Call, Answer)>> {
        (!self.is_at_reset() && !self.violation.only_unexpected).then_some(())?;
        let call = |Exchange { step, answer }: &Exchange| match step {
            Step::Call(call) => Some((*call, answer.clone())),
            Step::Race(_) => None,
        };
        self.exchanges.iter().map(call).collect()
    }

    /// The signature that the wrong answer has by itself, whatever led up to it. It tells more
    /// failures apart while they are not yet shrunk.
    pub(super) fn symptom(&self) -> Signature {
        Signature { rule: self.violation.objection.rule, quirks: self.signature.quirks.clone() }
    }

    /// The steps, as a scenario for the model to judge.
    pub fn scenario(&self) -> Scenario {
        Scenario::of(self.profile, self.steps())
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        self.exchanges.iter().map(|exchange| exchange.step.clone()).collect()
    }

    /// How many calls it makes.
    pub fn size(&self) -> usize {
        self.exchanges.iter().flat_map(|exchange| exchange.step.calls()).count()
    }

    pub(super) fn is_at_reset(&self) -> bool {
        self.violation.is_at_reset(&self.exchanges)
    }

    pub(crate) fn is_hang(&self) -> bool {
        self.violation.seen == Failure::Hang.into()
    }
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
