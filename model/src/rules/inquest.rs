//! Tracing a wrong answer back to where a subject first went astray.
//!
//! One fault shows in many ways: a key that was not cancelled is still selected, refuses no call
//! and keeps its channel registered. If the model, told that the key is valid, would have given
//! the same answers, they are all that one fault.

use crate::state::State;
use crate::{Answer, Call, ChannelCall, Key, KeyCall, KeyId, Rule, SelectorCall, SelectorId};

impl State {
    /// The questions that show what later answers depend on, each before those that depend on it.
    pub fn probing_questions(&self) -> Vec<Call> {
        let of_selectors = |call| self.selectors().map(move |(s, _)| Call::Selector(s, call));
        let of_keys = |call| self.keys().map(move |(k, _)| Call::Key(k, call));
        let mut questions: Vec<_> = of_selectors(SelectorCall::IsOpen)
            .chain(of_selectors(SelectorCall::Join))
            .chain(self.channels().map(|(c, _)| Call::Channel(c, ChannelCall::IsOpen)))
            .chain(of_keys(KeyCall::Valid))
            .chain(of_selectors(SelectorCall::Keys))
            .chain(of_keys(KeyCall::Interest))
            .chain(of_selectors(SelectorCall::Selected))
            .chain(of_keys(KeyCall::Ready))
            .chain(of_keys(KeyCall::Attachment))
            .collect();
        questions.retain(|&question| self.permits(question).is_ok());
        questions
    }

    /// Whether the `later` answers would all be right, if the wrong `answer` to one of the
    /// [`probing_questions`](Self::probing_questions) were the truth.
    pub fn is_explained_by(
        mut self,
        question: Call,
        answer: &Answer,
        later: &[(Call, Answer)],
    ) -> bool {
        // Nothing can be expected beside a selection that ends at the wrong time.
        matches!(question, Call::Selector(_, SelectorCall::Join))
            || self.believe(question, answer).is_some()
                && later.iter().all(|(call, answer)| match self.permits(*call) {
                    Ok(()) => self.turn_out_as(*call, answer).is_some(),
                    Err(_) => matches!(answer, Answer::Failed(_)),
                })
    }

    /// Makes the state agree with the answer, if any state could.
    fn believe(&mut self, question: Call, answer: &Answer) -> Option<()> {
        match (question, answer) {
            (Call::Selector(s, SelectorCall::IsOpen), Answer::Bool(false)) => {
                self.follow(Call::Selector(s, SelectorCall::Close));
            }
            (Call::Channel(c, _), Answer::Bool(false)) => {
                self.follow(Call::Channel(c, ChannelCall::Close));
            }
            (Call::Key(k, _), Answer::Bool(false)) => {
                drop(self.follow(Call::Key(k, KeyCall::Cancel)))
            }
            (Call::Selector(s, _), Answer::Bool(true)) => {
                self.selectors[s].open = true;
                self.revive_all(|key| key.selector == s);
            }
            (Call::Channel(c, _), Answer::Bool(true)) => {
                self.channels[c].open = true;
                self.revive_all(|key| key.channel == c);
            }
            (Call::Key(k, _), Answer::Bool(true)) => self.revive(k),
            (Call::Selector(s, call), Answer::Keys(keys)) => self.believe_set(s, call, keys)?,
            (Call::Key(k, KeyCall::Interest), &Answer::Ops(ops)) => {
                (self.keys[k].interest, self.keys[k].posted_interest) = (ops, ops);
            }
            (Call::Key(k, _), &Answer::Ops(ops)) => self.keys[k].ready = ops,
            (Call::Key(k, _), &Answer::Attachment(new)) => self.keys[k].attachment = new,
            _ => return None,
        }
        Some(())
    }

    fn believe_set(&mut self, s: SelectorId, set: SelectorCall, keys: &[KeyId]) -> Option<()> {
        keys.iter().all(|&k| self.key(k).is_some_and(|key| key.selector == s)).then_some(())?;
        if set == SelectorCall::Selected {
            self.selectors[s].selected = keys.iter().copied().collect();
            return Some(());
        }
        for k in self.selectors[s].keys.clone().into_iter().filter(|k| !keys.contains(k)) {
            self.deregister(k, super::sets::KEY_SET);
        }
        for &k in keys {
            self.reinstate(k);
            if !self.keys[k].valid {
                self.enlist(k);
            }
        }
        Some(())
    }

    /// Undoes a close that has only just happened.
    fn revive_all(&mut self, belongs: impl Fn(&Key) -> bool) {
        let keys: Vec<_> = self.keys().filter(|(_, key)| belongs(key)).map(|(k, _)| k).collect();
        keys.into_iter().for_each(|k| self.revive(k));
    }

    fn revive(&mut self, k: KeyId) {
        self.reinstate(k);
        self.keys[k].valid = true;
        self.channels[self.keys[k].channel].open = true;
        self.selectors[self.keys[k].selector].cancelled.remove(&k);
    }

    fn reinstate(&mut self, k: KeyId) {
        let (s, c) = (self.keys[k].selector, self.keys[k].channel);
        self.selectors[s].keys.insert(k);
        self.channels[c].keys.insert(s, k);
    }

    /// Makes a legal call, in a way that gives `answer` if there is one, and names the rule.
    pub(super) fn turn_out_as(&mut self, call: Call, answer: &Answer) -> Option<Rule> {
        let (habitual, others) = self.outcomes(call, Some(answer));
        if habitual.answer == *answer {
            return Some(habitual.rule);
        }
        let outcome = others.into_iter().find(|other| other.verdict.answer == *answer)?;
        *self = outcome.state;
        Some(outcome.verdict.rule)
    }
}
