//! What a program must do about each step: just make the call, or also look at its answer.

use nio_selector_model::{
    Action, Answer, Call, Form, History, Profile, Race, SelectorCall, SelectorId, Wait,
};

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

/// A race with a wrong answer in it.
pub(super) struct Finale {
    pub(super) race: Race,
    pub(super) history: History,
    /// The thread of the wrong answer, and its position there.
    pub(super) culprit: (usize, usize),
    pub(super) allowed: Vec<Answer>,
}

/// The steps up to the first wrong answer, which is the last cue's or the finale's.
pub(super) struct Script {
    pub(super) cues: Vec<Cue>,
    pub(super) finale: Option<Finale>,
}

impl Script {
    pub(super) fn of(profile: Profile, exchanges: &[Exchange]) -> Option<Self> {
        let mut judge = Judge::new(profile.into());
        let mut cues = Vec::new();
        for Exchange { step, answer } in exchanges {
            judge.permits(step).ok()?;
            let &Step::Call(call) = step else {
                return Self::ending_in_race(cues, judge, step, answer);
            };
            let mut right = right_answers(&judge, call);
            let cue = |role| Cue { call, answer: answer.clone(), role };
            if judge.hear(step, answer).is_err() {
                let found_nothing =
                    right.contains(&Answer::Count(0)) || right.contains(&Answer::seen([]));
                if found_nothing && own_time(call).is_some_and(|time| time < RELIABLE_TIMEOUT) {
                    right.push(Answer::Timeout);
                }
                cues.push(cue(Role::Checked(right)));
                return Some(Self { cues, finale: None });
            }
            let certain =
                right.len() == 1 || right.iter().all(|answer| matches!(answer, Answer::Failed(_)));
            cues.push(cue(if certain { Role::Certain } else { Role::Assumed }));
        }
        None
    }

    /// A race is repeated thousands of times, so what leads up to it must be quick and sure.
    fn ending_in_race(
        cues: Vec<Cue>,
        mut judge: Judge,
        step: &Step,
        answer: &Answer,
    ) -> Option<Self> {
        let (Step::Race(race), Answer::History(history)) = (step, answer) else { return None };
        let objection = judge.hear(step, answer).err()?;
        let is_simple = |cue: &Cue| {
            let leaves_client = matches!(cue.call, Call::World(_, Action::PeerConnect));
            matches!(cue.role, Role::Certain) && thread_for(cue.call).is_none() && !leaves_client
        };
        let (culprit, allowed) = (objection.call?, objection.allowed);
        let finale =
            Some(Finale { race: race.clone(), history: history.clone(), culprit, allowed });
        cues.iter().all(is_simple).then_some(Self { cues, finale })
    }

    /// Whether the selector needs a thread beside the main one.
    pub(super) fn has_thread(&self, s: SelectorId) -> bool {
        self.cues.iter().any(|cue| thread_for(cue.call) == Some(s))
    }
}

fn thread_for(call: Call) -> Option<SelectorId> {
    use SelectorCall::*;
    match call {
        Call::Selector(s, Select(_, Wait::Forever) | Interrupt | ClearInterrupt) => Some(s),
        _ => None,
    }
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
