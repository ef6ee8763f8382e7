//! Holding a subject's answers against the model.
//!
//! The [`Judge`] keeps every model state that is still possible. [`play`] takes a scenario through
//! a subject under its eyes.

mod coverage;
mod history;
mod outline;
mod play;
mod quirks;
mod stall;
mod vet;

pub use coverage::Coverage;
pub(crate) use history::{Precedents, events};
pub(crate) use play::play_with;
pub use play::{Ending, Exchange, Mode, Played, Violation, play};
pub use quirks::quirks_behind;
pub(crate) use stall::{RELIABLE_TIMEOUT, Stall, own_time, stall};
pub use vet::vet;

use itertools::Itertools;
use nio_selector_model::{Answer, Call, Dialect, Illegal, Outcome, Rule, State, Verdict};

use crate::scenario::Step;

/// The states of the model that agree with all answers so far. There is always at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Judge {
    states: Vec<State>,
    /// Some possible states were dropped, so no answer can be called wrong any more.
    overwhelmed: bool,
}

/// Why an answer is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    /// The rule that it breaks.
    pub rule: Rule,
    /// The answers that would have been right.
    pub allowed: Vec<Answer>,
    /// In a race: the thread, and the position in it, of the first call that cannot be explained.
    pub call: Option<(usize, usize)>,
}

impl Judge {
    /// A judge for a scenario that has not begun.
    pub fn new(dialect: Dialect) -> Self {
        Self { states: vec![State::new(dialect)], overwhelmed: false }
    }

    /// The likeliest of the possible states. After an objection: where a right answer would lead.
    pub fn state(&self) -> &State {
        &self.states[0]
    }

    /// Whether `step` may be taken, whichever state the subject is in.
    pub fn permits(&self, step: &Step) -> Result<(), Illegal> {
        if self.overwhelmed {
            return Err(Illegal::TooManyWays);
        }
        self.states.iter().try_for_each(|state| step.check(state))
    }

    /// Makes a permitted call, with one of the `wished` answers if it can, and else as by habit.
    ///
    /// Also gives the right answers. Where they are too many to list, the one that is closest to
    /// the first wish stands for them.
    pub(crate) fn steer(&mut self, call: Call, wished: &[Answer]) -> (Verdict, Vec<Answer>) {
        let (verdict, others) = self.states[0].outcomes(call, wished.first());
        let mut outcomes = self.all_outcomes(call, wished.first(), verdict, others);
        let allowed = answers_of(&outcomes);
        let granted = outcomes.iter().find(|outcome| wished.contains(&outcome.verdict.answer));
        let verdict = granted.unwrap_or(&outcomes[0]).verdict.clone();
        outcomes.retain(|outcome| outcome.verdict.answer == verdict.answer);
        self.keep(outcomes);
        (verdict, allowed)
    }

    /// Takes in the answer to a permitted step, and gives the rule that allows it.
    pub fn hear(&mut self, step: &Step, seen: &Answer) -> Result<Rule, Objection> {
        match step {
            Step::Call(call) => self.hear_call(*call, seen),
            Step::Race(race) => self.hear_race(race, seen),
        }
    }

    fn hear_call(&mut self, call: Call, seen: &Answer) -> Result<Rule, Objection> {
        let (verdict, others) = self.states[0].outcomes(call, Some(seen));
        if others.is_empty() && self.states.len() == 1 && verdict.answer == *seen {
            return Ok(verdict.rule);
        }
        let outcomes = self.all_outcomes(call, Some(seen), verdict, others);
        let (right, wrong): (Vec<_>, Vec<_>) = outcomes
            .into_iter()
            .partition(|outcome| looks_like(call, &outcome.verdict.answer, seen));
        if let Some(rule) = right.first().map(|outcome| outcome.verdict.rule) {
            self.keep(right);
            return Ok(rule);
        }
        let objection = Objection::of(call, seen, &wrong);
        let unproven = self.overwhelmed;
        self.keep(wrong);
        if unproven { Ok(objection.rule) } else { Err(objection) }
    }

    /// Supposes that `call` gave one of `expected`, or anything if that is empty. Says whether it can.
    fn suppose(&mut self, call: Call, expected: &[Answer]) -> bool {
        let (verdict, others) = self.states[0].outcomes(call, expected.first());
        let mut outcomes = self.all_outcomes(call, expected.first(), verdict, others);
        outcomes
            .retain(|outcome| expected.is_empty() || expected.contains(&outcome.verdict.answer));
        let possible = !outcomes.is_empty();
        self.keep(outcomes);
        possible
    }

    /// Adds the outcomes of the other states to those of the first, which has made the call.
    fn all_outcomes(
        &mut self,
        call: Call,
        foreseen: Option<&Answer>,
        verdict: Verdict,
        others: Vec<Outcome>,
    ) -> Vec<Outcome> {
        let mut first = Some((verdict, others));
        let mut outcomes = Vec::new();
        for mut state in self.states.drain(..) {
            let (verdict, others) = first.take().unwrap_or_else(|| state.outcomes(call, foreseen));
            self.overwhelmed |= others.len() >= State::MOST_WAYS;
            outcomes.push(Outcome { verdict, state });
            outcomes.extend(others);
            if self.overwhelmed {
                break;
            }
        }
        outcomes
    }

    fn keep(&mut self, outcomes: Vec<Outcome>) {
        self.states.clear();
        for Outcome { state, .. } in outcomes {
            if !self.states.contains(&state) {
                self.states.push(state);
            }
            if self.states.len() > State::MOST_WAYS {
                self.overwhelmed = true;
                break;
            }
        }
    }
}

impl Objection {
    /// The objection to `seen`, where the call could only have turned out as one of `outcomes`.
    fn of(call: Call, seen: &Answer, outcomes: &[Outcome]) -> Self {
        let rule =
            outcomes.first().map_or(Rule::of_hang(), |o| o.state.blame(call, &o.verdict, seen));
        Self { rule, allowed: answers_of(outcomes), call: None }
    }
}

fn answers_of(outcomes: &[Outcome]) -> Vec<Answer> {
    outcomes.iter().map(|outcome| outcome.verdict.answer.clone()).unique().collect()
}

/// Whether a driver could report `seen` for a call that gave `answer`.
fn looks_like(call: Call, answer: &Answer, seen: &Answer) -> bool {
    let found_nothing = || *answer == Answer::Count(0) || *answer == Answer::seen([]);
    let short = |call| own_time(call).is_some_and(|time| time < RELIABLE_TIMEOUT);
    answer == seen || *seen == Answer::Timeout && found_nothing() && short(call)
}
