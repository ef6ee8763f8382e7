//! Sharpening blame by the course of a scenario, as if each of its calls were needed to make it
//! fail. In a shrunk scenario each is.

use super::selection::{ADDS_KEY, BY_OPERATION, EACH_KEY, LEVEL, SUCCEEDS, THROWS, WRITE};
use super::{close, key, refusal, register, sets};
use crate::state::State;
use crate::{Answer, Call, KeyCall, Rule, SelectorCall, Verdict};

impl State {
    /// The rule broken by the last answer of `history`, which starts in this state. `blamed` is the
    /// one that [`blame`](Self::blame) gave.
    pub fn culprit(self, history: &[(Call, Answer)], blamed: Rule) -> Rule {
        self.sharpen(history, blamed).unwrap_or(blamed)
    }

    fn sharpen(mut self, history: &[(Call, Answer)], blamed: Rule) -> Option<Rule> {
        let [earlier @ .., (previous, its_answer), (last, seen)] = history else { return None };
        let right_answer =
            |state: &State| state.permits(*last).ok().map(|()| state.clone().follow(*last).answer);
        for (call, answer) in earlier {
            self.turn_out_as(*call, answer)?;
        }
        let right_before = right_answer(&self);
        let rule = self.turn_out_as(*previous, its_answer)?;
        let right = right_answer(&self)?;

        if last.is_question() {
            let had_no_say = right_before == Some(right) && !self.applied().contains(&blamed);
            let shows_state = !matches!(seen, Answer::Failed(_)) && blamed != key::OWNERS;
            let verdict = Verdict { answer: its_answer.clone(), rule };
            return side_effect(*previous, &verdict, *last).filter(|_| had_no_say && shows_state);
        }
        let calls = || history.iter().map(|&(call, _)| call);
        match (right, seen) {
            (Answer::Seen(right), Answer::Seen(seen)) if seen.len() < right.len() => {
                (blamed == LEVEL || BY_OPERATION.contains(&blamed)).then_some(EACH_KEY)
            }
            (Answer::Count(right), &Answer::Count(seen)) if seen < right => {
                // Readiness is one channel's affair, and a new channel is writable with no ado.
                let has_io = calls().any(|call| matches!(call, Call::World(..)));
                let is_beside_the_point = self.keys().count() > 1
                    || blamed == WRITE && !has_io && calls().count() > PLAINEST;
                (BY_OPERATION.contains(&blamed) && is_beside_the_point).then_some(ADDS_KEY)
            }
            _ => (blamed == SUCCEEDS && rule == THROWS).then_some(THROWS),
        }
    }
}

/// The calls that it takes to select a key: `selector`, `channel`, `register` and a selection.
const PLAINEST: usize = 4;

/// The rule by which `call` should have left the answer to `question` as it was.
fn side_effect(call: Call, verdict: &Verdict, question: Call) -> Option<Rule> {
    use {KeyCall::*, SelectorCall::*};
    match (call, question) {
        _ if matches!(verdict.answer, Answer::Failed(_)) => Some(refusal::CHANGES_NOTHING),
        (Call::Register(_), _) if verdict.rule == register::SAME_KEY => Some(verdict.rule),
        (Call::Key(_, Remove | IteratorRemove) | Call::Selector(_, Clear), _) => Some(sets::REMOVE),
        (_, Call::Selector(_, Keys)) => Some(sets::KEY_SET),
        (_, Call::Selector(_, Selected)) => Some(sets::SELECTED_SET),
        (_, Call::Key(_, Attachment)) => Some(key::ATTACHMENT),
        (Call::Selector(_, Close), Call::Key(..)) => Some(close::EVICTS_KEYS),
        (Call::Key(..) | Call::Channel(..), _) if !call.is_question() => Some(verdict.rule),
        _ => None,
    }
}
