//! Which rule a wrong answer breaks.

use super::{key, selection, sets};
use crate::state::State;
use crate::{
    Activity, Answer, Call, Failure, KeyCall, KeyId, Rule, SelectorCall, SelectorId, Verdict,
};

impl State {
    /// The rule broken by answering `seen` to `call`, where `allowed` would have led to this state.
    pub fn blame(&self, call: Call, allowed: &Verdict, seen: &Answer) -> Rule {
        let ground = |k: Option<KeyId>| Some(*self.key(k?)?.why);
        let particular = match (call, &allowed.answer, seen) {
            (Call::Selector(_, call), Answer::Failed(_), _) if selects(call) => None,
            (Call::Selector(s, call), ..) if selects(call) => {
                self.blame_selection(s, &allowed.answer, seen)
            }
            (Call::Selector(s, _), _, Answer::Failed(Failure::Hang))
                if self.selectors[s].activity() == Activity::Ended =>
            {
                Some(self.selectors[s].why.ended)
            }
            (.., Answer::Failed(Failure::Hang)) if self.is_any_blocked() => {
                Some(selection::HOLDS_NOBODY_UP)
            }
            (_, Answer::Failed(_), _) => None,
            (Call::Selector(_, SelectorCall::Keys), Answer::Keys(a), Answer::Keys(b)) => {
                ground(first_difference(a, b)).map(|why| why.registered)
            }
            (Call::Selector(_, SelectorCall::Selected), Answer::Keys(a), Answer::Keys(b)) => {
                ground(first_difference(a, b)).map(|why| why.selected)
            }
            (Call::Key(k, _), _, Answer::Failed(Failure::CancelledKey)) if self.keys[k].valid => {
                Some(self.keys[k].why.valid)
            }
            (Call::Key(_, KeyCall::Attach(_)), ..) => Some(key::ATTACHMENT),
            (Call::Key(_, KeyCall::Remove | KeyCall::IteratorRemove), ..) => Some(sets::REMOVE),
            (Call::Register(call), _, Answer::Failed(Failure::CancelledKey)) => {
                let same_pair = |(_, key): &(_, &crate::Key)| {
                    (key.channel, key.selector, key.valid) == (call.channel, call.selector, false)
                };
                self.keys().filter(same_pair).last().map(|(_, key)| key.why.registered)
            }
            _ => None,
        };
        particular.unwrap_or(allowed.rule)
    }

    fn blame_selection(&self, s: SelectorId, allowed: &Answer, seen: &Answer) -> Option<Rule> {
        let why = &self.selectors[s].why;
        match (allowed, seen) {
            // It spins: neither asleep nor over.
            (Answer::Blocked, Answer::Failed(Failure::Hang)) => None,
            (_, Answer::Blocked | Answer::Timeout | Answer::Failed(Failure::Hang)) => {
                Some(why.ended)
            }
            (_, Answer::Failed(Failure::Other(word))) if &**word == "WrongCount" => None,
            (_, Answer::Failed(_)) => Some(selection::SUCCEEDS),
            (Answer::Timeout, _) if why.waits != selection::BLOCKS => Some(why.waits),
            (Answer::Seen(a), Answer::Seen(b)) => {
                let (k, _) = first_difference(a, b)?;
                let times = |seen: &[(KeyId, _)]| seen.iter().filter(|&&(key, _)| key == k).count();
                let why = self.key(k)?.why;
                match (times(a), times(b)) {
                    (1, 1) => Some(why.ready),
                    (_, 0 | 1) => Some(why.found),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Questions that can trace a wrong answer to its cause, each with its right answer.
    ///
    /// A wrong count may be just that, or the sign of a key that was wrongly selected. Asking the
    /// subject for its sets tells which.
    pub fn cross_examination(&self, call: Call, seen: &Answer) -> Vec<(Call, Verdict)> {
        let mut state = self.clone();
        let ask_ready = |state: &mut Self, k| (Call::Key(k, KeyCall::Ready), state.ready(k));
        match (call, seen) {
            (Call::Selector(s, call), Answer::Count(_))
                if selects(call) && self.selectors[s].open =>
            {
                let mut questions =
                    vec![(Call::Selector(s, SelectorCall::Selected), state.selected_set(s))];
                let valid = self.selectors[s].selected.iter().filter(|&&k| self.keys[k].valid);
                questions.extend(valid.map(|&k| ask_ready(&mut state, k)));
                questions
            }
            (Call::Key(k, KeyCall::Is(_)), Answer::Bool(_)) => vec![ask_ready(&mut state, k)],
            _ => Vec::new(),
        }
    }
}

fn selects(call: SelectorCall) -> bool {
    matches!(call, SelectorCall::Select(..) | SelectorCall::Join | SelectorCall::CallbackReturn)
}

/// The least item that two sorted lists do not share.
fn first_difference<T: Copy + Ord>(a: &[T], b: &[T]) -> Option<T> {
    let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    a.get(common).into_iter().chain(b.get(common)).min().copied()
}
