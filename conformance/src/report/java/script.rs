//! What a program must do about each step: just make the call, or also look at its answer.

use nio_selector_model::{Answer, Call, Form, Profile, SelectorCall, Wait};

use crate::judge::{Exchange, Judge, RELIABLE_TIMEOUT, own_time};
use crate::scenario::Step;
use crate::subject::complaint;

/// One step of a program.
pub(super) struct Cue {
    pub(super) call: Call,
    /// What the subject answered.
    pub(super) answer: Answer,
    pub(super) role: Role,
}

pub(super) enum Role {
    /// Every right selector gives this answer, or, if it is an error, some error.
    Certain,
    /// The answer is one of several right ones, and what follows may depend on it.
    Assumed,
    /// The answer is wrong, and these are right.
    Checked(Vec<Answer>),
}

/// The steps up to the first wrong answer. `None` if there is none, or a race comes before it:
/// judging a race takes the model.
pub(super) fn script(profile: Profile, exchanges: &[Exchange]) -> Option<Vec<Cue>> {
    let mut judge = Judge::new(profile.into());
    let mut cues = Vec::new();
    for Exchange { step, answer } in exchanges {
        let (&Step::Call(call), Ok(())) = (step, judge.permits(step)) else { return None };
        let mut right = right_answers(&judge, call);
        let cue = |role| Cue { call, answer: answer.clone(), role };
        if judge.hear(step, answer).is_err() {
            let found_nothing =
                right.contains(&Answer::Count(0)) || right.contains(&Answer::seen([]));
            if found_nothing && own_time(call).is_some_and(|time| time < RELIABLE_TIMEOUT) {
                right.push(Answer::Timeout);
            }
            cues.push(cue(Role::Checked(right)));
            return Some(cues);
        }
        let certain =
            right.len() == 1 || right.iter().all(|answer| matches!(answer, Answer::Failed(_)));
        cues.push(cue(if certain { Role::Certain } else { Role::Assumed }));
    }
    None
}

fn right_answers(judge: &Judge, call: Call) -> Vec<Answer> {
    if let Call::Selector(s, SelectorCall::Select(Form::Paused, _)) = call {
        // The judge would list only one key, but any of those that are ready may come first.
        let each =
            right_answers(judge, Call::Selector(s, SelectorCall::Select(Form::Each, Wait::No)));
        let firsts = |answer| match answer {
            Answer::Seen(seen) if !seen.is_empty() => {
                seen.into_iter().map(|one| Answer::seen([one])).collect()
            }
            other => vec![other],
        };
        return each.into_iter().flat_map(firsts).collect();
    }
    let objection = judge.clone().hear(&Step::Call(call), &complaint("Never")).err();
    objection.map(|objection| objection.allowed).unwrap_or_default()
}
