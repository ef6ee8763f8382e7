//! Looking for an earlier wrong answer that accounts for a finding, so that the many symptoms of
//! one fault make one finding.

use nio_selector_model::{Answer, Call};

use super::{Finding, Runner};
use crate::judge::{Ending, Judge, Mode};
use crate::scenario::{Scenario, Step, Verb};
use crate::subject::Breakdown;

/// How many steps before the wrong answer are looked into, each with a run of its own.
const DEPTH: usize = 12;
/// In a longer scenario only the last of them is.
const SHORT: usize = 40;

impl Finding {
    /// The failure of a question that, asked earlier, shows the cause of this one.
    pub(super) fn root_cause(&self, runner: &mut Runner) -> Result<Option<Self>, Breakdown> {
        let Some(history) = self.history() else { return Ok(None) };
        let first = history.len().saturating_sub(if history.len() <= SHORT { DEPTH } else { 1 });
        let mut judge = Judge::new(self.profile.into());
        for (at, (call, answer)) in history.iter().enumerate() {
            if at >= first {
                let mut questions = judge.state().probing_questions();
                if let Some(same) = questions.iter().position(|question| question == call) {
                    questions.truncate(same);
                }
                let explains = |question, answer: &_| {
                    judge.state().clone().is_explained_by(question, answer, &history[at..])
                };
                if let Some(root) = self.interrupt(runner, at, questions, explains)? {
                    return Ok(Some(root));
                }
            }
            let _ = judge.hear(&Step::Call(*call), answer);
        }
        Ok(None)
    }

    /// Asks the questions after the first `at` steps, until a wrong answer `explains` the rest.
    fn interrupt(
        &self,
        runner: &mut Runner,
        at: usize,
        mut questions: Vec<Call>,
        explains: impl Fn(Call, &Answer) -> bool,
    ) -> Result<Option<Self>, Breakdown> {
        while !questions.is_empty() {
            let steps = self.exchanges[..at].iter().map(|exchange| exchange.step.clone());
            let steps = steps.chain(questions.iter().copied().map(Step::Call));
            let played = runner.play(&Scenario::of(self.profile, steps), Mode::Loosely)?;
            let last = played.exchanges.get(at..).and_then(|asked| asked.last());
            let Some((&Step::Call(question), answer)) = last.map(|last| (&last.step, &last.answer))
            else {
                break;
            };
            match &played.ending {
                Ending::Passed | Ending::Unjudged => break,
                // Each question was answered rightly, and only the `reset` failed.
                Ending::Violated(wrong) if wrong.is_at_reset(&played.exchanges) => break,
                Ending::Violated(_) if explains(question, answer) => {
                    return Ok(Self::of(played, self.profile, self.origin.clone()));
                }
                // Lacking, or wrong for some other reason.
                _ => questions.retain(|&other| Verb::of(other) != Verb::of(question)),
            }
        }
        Ok(None)
    }
}
