//! The model as a relation.
//!
//! A call, its silent steps and its return are separate events. [`State::call`],
//! [`State::silent_steps`] and [`State::take_answer`] give them one by one, which is how a race is
//! judged. [`State::outcomes`] and [`State::follow`] run a call from start to end, and let every
//! selection in progress settle, which is how all other steps are judged.

mod legal;

pub use legal::Illegal;

use crate::state::{Actor, Choices, Fork, Scope, Stage, State, Thread};
use crate::{Answer, Call, SelectorId, ThreadId, Verdict};

/// The thread that makes a scenario's calls outside races.
const MAIN: ThreadId = ThreadId(0);

/// One way in which a call may turn out.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The answer, and its rule.
    pub verdict: Verdict,
    /// The state afterwards.
    pub state: State,
}

impl State {
    /// Makes a legal call, settling every open choice by the dialect's habits.
    pub fn follow(&mut self, call: Call) -> Verdict {
        self.begin_step();
        self.call(MAIN, call);
        self.run(Actor::Thread(MAIN), Vec::new(), &mut Choices::new(Scope::Habitual, None))
    }

    /// Makes a legal call as [`follow`](Self::follow) does, and also returns every other way in
    /// which it may turn out.
    ///
    /// Where the ways are too many to list, as with the order of callbacks, only the one that
    /// comes closest to `foreseen` is given. A list of [`MOST_WAYS`](Self::MOST_WAYS) was cut short.
    pub fn outcomes(&mut self, call: Call, foreseen: Option<&Answer>) -> (Verdict, Vec<Outcome>) {
        let mut choices = Choices::new(Scope::Alone, foreseen);
        self.begin_step();
        self.call(MAIN, call);
        let habitual = self.run(Actor::Thread(MAIN), Vec::new(), &mut choices);
        let mut others = Vec::new();
        while let Some(Fork { mut state, actor, script }) = choices.forks.pop() {
            others.push(Outcome { verdict: state.run(actor, script, &mut choices), state });
        }
        (habitual, others)
    }

    /// Forgets which rules were [`applied`](Self::applied).
    pub fn begin_step(&mut self) {
        self.applied.clear();
    }

    /// The event that a thread enters a call.
    pub fn call(&mut self, thread: ThreadId, call: Call) {
        self.note_bystander();
        let place = self.threads.partition_point(|other| other.id < thread);
        self.threads
            .insert(place, Thread { id: thread, stage: Stage::Called(call), effects: Vec::new() });
    }

    /// Every state that one silent step of a thread or a selection can lead to.
    pub fn silent_steps(&self) -> Vec<State> {
        let threads = self.threads.iter().filter(|thread| !thread.is_done());
        let selecting = self.selectors().filter(|(_, selector)| selector.selection.is_some());
        let actors = threads
            .map(|thread| Actor::Thread(thread.id))
            .chain(selecting.map(|(s, _)| Actor::Selection(s)));

        let mut choices = Choices::new(Scope::Racing, None);
        choices.forks.extend(actors.map(|actor| Fork {
            state: self.clone(),
            actor,
            script: Vec::new(),
        }));
        let mut next = Vec::new();
        while let Some(Fork { mut state, actor, script }) = choices.forks.pop() {
            if state.advance(actor, script, &mut choices) {
                next.push(state);
            }
        }
        next
    }

    /// Whether the thread's call has done all its work, and has only to return.
    pub fn has_decided(&self, thread: ThreadId) -> bool {
        self.threads.iter().any(|other| other.id == thread && other.is_done())
    }

    /// The event that a thread returns, or is seen to be blocked. `None` if it is not that far.
    pub fn take_answer(&mut self, thread: ThreadId) -> Option<Verdict> {
        let place = self.threads.iter().position(|other| other.id == thread)?;
        if let Stage::Awaiting(s) = self.threads[place].stage {
            let verdict = self.collect_selection(s).or_else(|| self.observe_selection(s))?;
            self.threads[place].stage = Stage::Decided(verdict);
        }
        match self.threads[place].is_done().then(|| self.threads.remove(place))?.stage {
            Stage::Decided(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// Whether no thread is inside a call and every selection is over or asleep.
    pub fn is_settled(&self) -> bool {
        self.threads.is_empty() && self.selectors().all(|(s, _)| self.is_at_rest(s))
    }

    /// Runs `first` until it stops, and then every selection that comes after it.
    fn run(&mut self, first: Actor, mut script: Vec<usize>, choices: &mut Choices) -> Verdict {
        while self.advance(first, std::mem::take(&mut script), choices) {}
        let later = match first {
            Actor::Thread(_) => 0,
            Actor::Selection(s) => usize::from(s) + 1,
        };
        for s in (later..self.selectors.extent()).map(SelectorId::from) {
            while self.selector(s).is_some()
                && self.advance(Actor::Selection(s), Vec::new(), choices)
            {}
        }
        self.take_answer(MAIN).expect("a legal call that runs alone comes to an answer")
    }

    /// Lets `actor` take one silent step, and says whether it could.
    fn advance(&mut self, actor: Actor, script: Vec<usize>, choices: &mut Choices) -> bool {
        choices.begin(actor, script);
        match actor {
            Actor::Selection(s) => self.advance_selection(s, choices),
            Actor::Thread(id) => {
                let place = self.threads.partition_point(|other| other.id < id);
                self.advance_thread(place, choices)
            }
        }
    }

    fn advance_thread(&mut self, place: usize, choices: &mut Choices) -> bool {
        let mut effects = Vec::new();
        let stage = match self.threads[place].stage {
            Stage::Called(call) => self.start(call, &mut effects, choices),
            Stage::Awaiting(s) => self.collect_selection(s).map(Stage::Decided),
            Stage::Decided(_) => return self.take_next_effect(place, choices),
        };
        let Some(stage) = stage else { return false };
        let thread = &mut self.threads[place];
        (thread.stage, thread.effects) = (stage, effects);
        true
    }

    fn take_next_effect(&mut self, place: usize, choices: &mut Choices) -> bool {
        let pending = self.threads[place].effects.len();
        if pending == 0 {
            return false;
        }
        let turn = choices.next_of(self, pending).end - 1;
        let effect = self.threads[place].effects.remove(turn);
        let sequel = self.take_effect(effect);
        self.threads[place].effects.extend(sequel);
        true
    }
}
