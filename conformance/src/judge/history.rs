//! Judging a race: could the model have made these calls and returns in this order?

use nio_selector_model::{Answer, History, Outcome, Race, Rule, State, ThreadId};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Judge, Objection};
use crate::scenario::Step;

/// Keeps the order of insertion, so that the state of the habitual choices stays first.
type States = indexmap::IndexSet<State, FxBuildHasher>;

/// The most keys and channels, summed over all states, that one search may hold.
const MOST_OBJECTS: usize = 2_000_000;

type Ruling = Result<Rule, Objection>;

/// Rulings on races. A race is run many times, and most of its histories come up again and again.
#[derive(Default)]
pub(crate) struct Precedents(FxHashMap<(Judge, Step, Answer), (Judge, Ruling)>);

impl Precedents {
    const CAPACITY: usize = 1024;

    /// As [`Judge::hear`].
    pub(super) fn hear(&mut self, judge: &mut Judge, step: &Step, seen: &Answer) -> Ruling {
        if let Step::Call(_) = step {
            return judge.hear(step, seen);
        }
        if self.0.len() >= Self::CAPACITY {
            self.0.clear();
        }
        let (after, ruling) =
            self.0.entry((judge.clone(), step.clone(), seen.clone())).or_insert_with(|| {
                let ruling = judge.hear(step, seen);
                (judge.clone(), ruling)
            });
        judge.clone_from(after);
        ruling.clone()
    }
}

impl Judge {
    pub(super) fn hear_race(&mut self, race: &Race, seen: &Answer) -> Ruling {
        let unexplained = |rule| Objection { rule, allowed: Vec::new(), call: None };
        let history = match seen {
            Answer::History(history) if history.fits(race) => history,
            _ => return Err(unexplained(Rule::of_hang())),
        };
        let mut states = self.states.clone();
        states.iter_mut().for_each(State::begin_step);
        for (tick, thread, position) in events(history) {
            let (id, call, span) =
                (ThreadId::from(thread), race.0[thread][position], &history.0[thread][position]);
            if tick == span.called {
                states.iter_mut().for_each(|state| state.call(id, call));
                continue;
            }
            // Silent steps are put off until a return needs them: they lose nothing by waiting.
            let Some(outcomes) = returns(states, id) else { return self.give_up() };
            let (right, wrong): (Vec<_>, Vec<_>) =
                outcomes.into_iter().partition(|outcome| outcome.verdict.answer == span.answer);
            if right.is_empty() {
                return Err(Objection {
                    call: Some((thread, position)),
                    ..Objection::of(call, &span.answer, &wrong)
                });
            }
            states = right.into_iter().map(|outcome| outcome.state).collect();
        }
        let Some(reached) = reachable(states, |_| true) else { return self.give_up() };
        let settled: Vec<_> = reached.into_iter().filter(State::is_settled).collect();
        if settled.is_empty() {
            return Err(unexplained(Rule::of_hang()));
        }
        self.states = settled;
        Ok(Rule::of_hang())
    }

    fn give_up(&mut self) -> Ruling {
        self.overwhelmed = true;
        Ok(Rule::of_hang())
    }
}

/// Every call and return as tick, thread and position in the thread, in order.
pub(crate) fn events(history: &History) -> Vec<(u32, usize, usize)> {
    let mut events = Vec::new();
    for (thread, spans) in history.0.iter().enumerate() {
        for (position, span) in spans.iter().enumerate() {
            events.extend([span.called, span.returned].map(|tick| (tick, thread, position)));
        }
    }
    events.sort_unstable();
    events
}

/// Every way in which `thread` can return after some silent steps, unless they are too many.
fn returns(states: Vec<State>, thread: ThreadId) -> Option<Vec<Outcome>> {
    let reached = reachable(states, |state| !state.has_decided(thread))?;
    let returned = |mut state: State| Some(Outcome { verdict: state.take_answer(thread)?, state });
    Some(reached.into_iter().filter_map(returned).collect())
}

/// The states that silent steps lead to, going on from those that `expand` picks, unless they are
/// too many.
fn reachable(states: Vec<State>, expand: impl Fn(&State) -> bool) -> Option<States> {
    let objects = 1 + states[0].keys().count() + states[0].channels().count();
    let mut reached: States = states.into_iter().collect();
    let mut next = 0;
    while let Some(state) = reached.get_index(next) {
        // One step of a selection may go on with any of its keys.
        if (reached.len() + objects) * objects > MOST_OBJECTS {
            return None;
        }
        if expand(state) {
            reached.extend(state.silent_steps());
        }
        next += 1;
    }
    Some(reached)
}
