//! Which findings fail a run: those that no filter leaves out and no known failure excuses.

use std::fmt;
use std::str::FromStr;

use nio_selector_model::{Quirk, Rule};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Finding, Signature};
use crate::scenario::{quote, suggestion};

/// A part of the specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// One rule.
    Rule(Rule),
    /// The rules whose ids begin with this word.
    Chapter(&'static str),
    /// A quirk, whichever rule it breaks.
    Quirk(Quirk),
}

/// What a run answers for. The default is everything.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// If there are any: the only topics that count.
    pub only: Vec<Topic>,
    /// Topics that do not count.
    pub skip: Vec<Topic>,
    /// Failures that are known already.
    pub excuses: Vec<Excuse>,
}

/// What a known failure excuses.
#[derive(Clone, Debug)]
pub struct Excuse {
    /// The findings with this signature, or with these quirks.
    pub signature: Signature,
    /// Whether it takes a race, and so cannot be the cause of a finding without one.
    pub needs_race: bool,
}

/// How a finding counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// It fails the run.
    New,
    /// A known failure has the same signature, or the same quirks.
    Known,
    /// A filter leaves it out.
    Filtered,
}

impl Scope {
    /// How `finding` counts.
    pub fn standing(&self, finding: &Finding) -> Standing {
        let signature = &finding.signature;
        let concerns = |topic: &Topic| match topic {
            Topic::Quirk(quirk) => signature.quirks.contains(quirk),
            _ => topic.has(signature.rule),
        };
        if self.leaves_out(concerns, concerns) {
            Standing::Filtered
        } else if self.knows(finding) {
            Standing::Known
        } else {
            Standing::New
        }
    }

    /// Whether some way of breaking `rule` would count.
    pub fn watches(&self, rule: Rule) -> bool {
        let may_concern = |topic: &Topic| matches!(topic, Topic::Quirk(_)) || topic.has(rule);
        !self.leaves_out(may_concern, |topic| topic.has(rule))
    }

    /// A quirk accounts for a whole finding, so one that is known is known under every rule.
    fn knows(&self, finding: &Finding) -> bool {
        let (signature, has_race) = (&finding.signature, finding.scenario().has_race());
        let excuses = self.excuses.iter().filter(|excuse| has_race || !excuse.needs_race);
        let known = || excuses.clone().map(|excuse| &excuse.signature);
        match &signature.quirks[..] {
            [] => known().any(|known| known == signature),
            quirks => quirks.iter().all(|quirk| known().any(|known| known.quirks.contains(quirk))),
        }
    }

    fn leaves_out(
        &self,
        chosen: impl Fn(&Topic) -> bool,
        skipped: impl Fn(&Topic) -> bool,
    ) -> bool {
        !(self.only.is_empty() || self.only.iter().any(chosen)) || self.skip.iter().any(skipped)
    }
}

impl Topic {
    /// Whether it is `rule`, or the chapter of `rule`.
    pub fn has(self, rule: Rule) -> bool {
        self == Topic::Rule(rule) || self == Topic::Chapter(rule.chapter())
    }

    fn all() -> impl Iterator<Item = Topic> {
        let rules =
            Rule::all().flat_map(|rule| [Topic::Rule(rule), Topic::Chapter(rule.chapter())]);
        rules.chain(Quirk::VARIANTS.iter().copied().map(Topic::Quirk))
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Topic::Rule(rule) => rule.fmt(f),
            Topic::Chapter(chapter) => chapter.fmt(f),
            Topic::Quirk(quirk) => quirk.fmt(f),
        }
    }
}

impl FromStr for Topic {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        Topic::all().find(|topic| topic.to_string().eq_ignore_ascii_case(word)).ok_or_else(|| {
            let hint = suggestion(word, Topic::all().map(|topic| topic.to_string()));
            format!("there is no rule, chapter or quirk {}{hint}", quote(word))
        })
    }
}

/// A rule, and then each quirk after a `+`.
impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let misshapen = || format!("{} is not a rule with its quirks", quote(text));
        let mut topics = text.split('+').map(|word| word.trim().parse());
        let Some(Topic::Rule(rule)) = topics.next().transpose()? else { return Err(misshapen()) };
        let quirks = topics.map(|topic| match topic? {
            Topic::Quirk(quirk) => Ok(quirk),
            _ => Err(misshapen()),
        });
        Ok(Self { rule, quirks: quirks.collect::<Result<_, _>>()? })
    }
}

impl From<&Finding> for Excuse {
    fn from(finding: &Finding) -> Self {
        Self { signature: finding.signature.clone(), needs_race: finding.scenario().has_race() }
    }
}
