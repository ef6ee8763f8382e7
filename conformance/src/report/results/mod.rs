//! The results of a run as plain data. Every report is made from them, and `--json` stores them.
//!
//! Rules and profiles are text here, so that a file outlives any change to the specification.
//! Within a version, fields may be added but none may go or change its meaning.

mod gather;

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::gather::Evidence;
use crate::campaign::Standing;
use crate::scenario::FileError;

const FORMAT: &str = "nio-conform-results";
const VERSION: u64 = 1;

/// What one run of `check`, `race` or `run` showed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    format: String,
    version: u64,
    /// The release of the program that made the run.
    pub release: String,
    /// `check`, `race` or `run`.
    pub command: String,
    /// The subject's name, or the label that it was given.
    pub subject: String,
    /// The profile that judged it.
    pub profile: String,
    /// The seed of the random scenarios, if there were any.
    pub seed: Option<u64>,
    /// The outcome.
    pub verdict: Verdict,
    /// Why there is no verdict.
    pub trouble: Option<String>,
    /// How long the scenarios took.
    pub seconds: f64,
    /// How many were run.
    pub scenarios: u64,
    /// How many of them ended at a wrong answer.
    pub failed: u64,
    /// How many steps they took.
    pub steps: u64,
    /// The steps and kinds that the subject lacks.
    pub lacks: Vec<String>,
    /// Every rule of the specification.
    pub rules: Vec<RuleResult>,
    /// The wrong answers.
    pub findings: Vec<FindingResult>,
    /// The known failures that are stale: the place of each, and why.
    pub stale: Vec<String>,
    /// The files of a `run`.
    pub files: Vec<FileResult>,
}

/// The outcome of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Nothing is wrong that was not known or filtered out.
    Conforms,
    /// There is a new finding, or a stale known failure.
    Violation,
    /// The subject broke down, the run was interrupted, or nothing ran.
    NoVerdict,
}

/// What a run says of a rule or a file. Where several runs differ, the first in this order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)] //
#[derive(strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    /// It is broken.
    Failed,
    /// It is broken, but only in ways that are known.
    Known,
    /// A filter left it out, or left out the way in which it is broken.
    Filtered,
    /// It applied, and always held.
    Passed,
    /// It needs a step that the subject lacks.
    Unsupported,
    /// No scenario got to it.
    Unreached,
}

/// How one rule fared.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleResult {
    /// Its id.
    pub id: String,
    /// What it says.
    pub sentence: String,
    /// What it rests on.
    pub source: String,
    /// How it fared.
    pub status: Mark,
    /// How many right answers applied it.
    pub applied: u64,
}

/// One wrong answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindingResult {
    /// The id of the rule that it breaks.
    pub rule: String,
    /// The quirks by which OpenJDK would answer the same.
    pub quirks: Vec<String>,
    /// How it counts.
    pub standing: Standing,
    /// `seen X, allowed Y`.
    pub contrast: String,
    /// Its steps, as a scenario file.
    pub scenario: String,
    /// The finding as the terminal shows it.
    pub trace: String,
    /// What `explain` says of its steps, unless they are too many.
    pub explanation: Option<String>,
    /// The command that shows it again.
    pub replay: String,
}

/// How one scenario file fared.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileResult {
    /// The file.
    pub path: String,
    /// How it fared.
    pub status: Mark,
    /// The index of its finding, if it has one.
    pub finding: Option<usize>,
}

impl Results {
    /// Reads a file that [`to_json`](Self::to_json) wrote, in this release or an earlier one.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let foreign = |why| io::Error::other(format!("this is no file that `--json` wrote: {why}"));
        let read = || {
            let json: Value = serde_json::from_reader(BufReader::new(File::open(path)?))
                .map_err(|error| foreign(error.to_string()))?;
            match (json["format"] == FORMAT, &json["version"]) {
                (false, _) => Err(foreign(format!("its format is not `{FORMAT}`"))),
                (true, version) if *version != VERSION => Err(io::Error::other(format!(
                    "this release reads version {VERSION} of the results, not {version}"
                ))),
                _ => Self::deserialize(json).map_err(|error| foreign(error.to_string())),
            }
        };
        read().map_err(|cause| FileError::whole(path, cause))
    }

    /// The results as a JSON document.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data has a JSON form") + "\n"
    }

    /// The findings that break the rule with this id.
    pub fn findings_of(&self, rule: &str) -> impl Iterator<Item = &FindingResult> {
        self.findings.iter().filter(move |finding| finding.rule == rule)
    }
}

impl Mark {
    /// What it means, for a rule or a file.
    pub fn meaning(self) -> &'static str {
        match self {
            Mark::Failed => "broken",
            Mark::Known => "a known failure",
            Mark::Filtered => "filtered out",
            Mark::Passed => "held",
            Mark::Unsupported => "needs a step that the subject lacks",
            Mark::Unreached => "not reached",
        }
    }
}

impl From<Standing> for Mark {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::New => Mark::Failed,
            Standing::Known => Mark::Known,
            Standing::Filtered => Mark::Filtered,
        }
    }
}
