//! The model as a subject, which settles each open choice by its profile's habits.

use nio_selector_model::{
    Activity, Answer, Call, History, Profile, Race, SelectorCall, Span, State,
};

use super::{Breakdown, Subject, illegal};
use crate::scenario::{Names, Step};

/// A subject that is right by construction.
#[derive(Clone, Debug)]
pub struct ModelSubject(State);

impl ModelSubject {
    /// A subject that follows `profile`.
    pub fn new(profile: Profile) -> Self {
        Self(State::new(profile.into()))
    }

    /// Where the steps so far have led.
    pub fn state(&self) -> &State {
        &self.0
    }
}

impl Subject for ModelSubject {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        Ok(step.check(&self.0).map_or_else(|_| illegal(), |()| follow(&mut self.0, step)))
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.0 = State::new(self.0.dialect());
        Ok(Answer::Ok)
    }

    fn prepare(&mut self, _: &Names, profile: Profile) {
        *self = Self::new(profile);
    }
}

/// Takes a legal step in the habitual way.
pub(crate) fn follow(state: &mut State, step: &Step) -> Answer {
    match step {
        Step::Call(call) => state.follow(*call).answer,
        Step::Race(race) => Answer::History(take_turns(state, race)),
    }
}

/// Runs a race with the threads taking turns, one call at a time.
fn take_turns(state: &mut State, race: &Race) -> History {
    let mut threads: Vec<Vec<Span>> = vec![Vec::new(); race.0.len()];
    let mut clock = 0..;
    let mut tick = || clock.next().unwrap_or(u32::MAX);
    for _ in 0..2 * race.calls().count() {
        for (spans, calls) in threads.iter_mut().zip(&race.0) {
            let made = spans.len();
            match spans.last_mut().filter(|span| span.answer == Answer::Blocked) {
                Some(span) => {
                    let ended =
                        |&s: &_| state.selector(s).is_some_and(|s| s.activity() == Activity::Ended);
                    if let Some(s) = calls[made - 1].selecting_thread().filter(ended) {
                        span.answer = state.follow(Call::Selector(s, SelectorCall::Join)).answer;
                        span.returned = tick();
                    }
                }
                None => spans.extend(calls.get(made).map(|&call| Span {
                    called: tick(),
                    answer: state.follow(call).answer,
                    returned: tick(),
                })),
            }
        }
    }
    for span in threads.iter_mut().flatten().filter(|span| span.answer == Answer::Blocked) {
        span.returned = tick();
    }
    History(threads)
}
