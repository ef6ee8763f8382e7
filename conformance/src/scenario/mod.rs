//! The scenario language: test file, recording, counterexample and driver protocol in one.
//!
//! ```
//! use nio_conformance::scenario::Scenario;
//!
//! let scenario: Scenario = "selector s\nSELECT-NOW  s => 0  # nothing is ready".parse()?;
//! assert_eq!(scenario.to_string(), "selector s\nselect-now s => 0\n");
//! # Ok::<(), nio_conformance::scenario::SyntaxError>(())
//! ```

mod built_in;
mod file;
mod names;
mod parse;
mod parse_answer;
mod print;
mod recording;
mod text_file;
mod tokens;
mod verb;

pub use built_in::{built_in, built_in_named, example_of};
pub use file::{FileError, ScenarioFile, find_files};
pub use names::Names;
pub(crate) use names::Sort;
pub(crate) use parse::MAX_LINE_BYTES;
pub use parse::{Place, parse_step};
pub use parse_answer::parse_reply;
pub use print::Show;
pub use text_file::TextFile;
pub use tokens::SyntaxError;
pub(crate) use tokens::{after_keyword, lines_of, quote, span_of, suggestion};
pub use verb::{Operand, Slot, Verb};

use nio_selector_model::{Answer, Call, Illegal, Profile, Race, State};

/// What one line of a scenario does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// One call.
    Call(Call),
    /// Several threads' calls at once.
    Race(Race),
}

impl Step {
    /// The call, or all calls of the race.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        let (call, race) = match self {
            Step::Call(call) => (Some(*call), None),
            Step::Race(race) => (None, Some(race.calls())),
        };
        call.into_iter().chain(race.into_iter().flatten())
    }

    /// The same step with every call replaced.
    pub fn map(&self, mut change: impl FnMut(Call) -> Call) -> Step {
        match self {
            Step::Call(call) => Step::Call(change(*call)),
            Step::Race(Race(threads)) => Step::Race(Race(
                threads
                    .iter()
                    .map(|calls| calls.iter().map(|&call| change(call)).collect())
                    .collect(),
            )),
        }
    }

    /// Whether a scenario may take this step in `state`.
    pub fn check(&self, state: &State) -> Result<(), Illegal> {
        match self {
            Step::Call(call) => state.permits(*call),
            Step::Race(race) => state.permits_race(race),
        }
    }
}

/// A step, and what it is expected to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The step.
    pub step: Step,
    /// The alternatives that were written down. With none, the model alone judges the step.
    pub expected: Vec<Answer>,
}

/// A sequence of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scenario {
    /// Whose behaviour the expectations describe.
    pub profile: Profile,
    /// What its selectors, channels and keys are called.
    pub names: Names,
    /// Its steps.
    pub lines: Vec<Line>,
}

impl Scenario {
    /// A scenario without expectations, whose objects are called `s1`, `c1`, `k1` and so on.
    pub fn of(profile: Profile, steps: impl IntoIterator<Item = Step>) -> Self {
        let lines = steps.into_iter().map(|step| Line { step, expected: Vec::new() }).collect();
        Self { profile, names: Names::Numbered, lines }
    }

    /// The steps without their expectations.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.lines.iter().map(|line| &line.step)
    }

    /// Whether runs of it can differ by timing.
    pub fn has_race(&self) -> bool {
        self.steps().any(|step| matches!(step, Step::Race(_)))
    }
}
