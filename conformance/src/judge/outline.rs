//! What is certain about a scenario whatever the subject answers: its channels' fortunes, and which
//! selections it has begun.

use nio_selector_model::{
    Call, ChannelCall, Form, Illegal, Profile, SelectorCall, SelectorId, State, Wait,
};
use rustc_hash::FxHashSet;

use crate::scenario::Step;

pub(super) struct Outline {
    /// A state with no keys and no selections, where only channels change.
    world: State,
    may_be_blocked: FxHashSet<SelectorId>,
    may_be_paused: FxHashSet<SelectorId>,
}

impl Outline {
    pub(super) fn new(profile: Profile) -> Self {
        let (may_be_blocked, may_be_paused) = Default::default();
        Self { world: State::new(profile.into()), may_be_blocked, may_be_paused }
    }

    /// Takes in a step, unless it is illegal after any answers.
    pub(super) fn take(&mut self, step: &Step) -> Result<(), Illegal> {
        step.calls().try_for_each(|call| self.permits(call))?;
        match step {
            Step::Call(call) => self.note(*call),
            Step::Race(race) => {
                race.flaw().map_or(Ok(()), |flaw| Err(Illegal::BadRace(flaw)))?;
                // What follows a `select` in its thread may be dropped.
                for calls in &race.0 {
                    let sure =
                        calls.split_inclusive(|call| call.selecting_thread().is_some()).next();
                    sure.into_iter().flatten().for_each(|&call| self.note(call));
                }
                self.may_be_blocked.extend(race.calls().filter_map(Call::selecting_thread));
            }
        }
        Ok(())
    }

    fn permits(&self, call: Call) -> Result<(), Illegal> {
        use SelectorCall::{CallbackReturn, CallbackThrow, Join};
        match call {
            Call::Selector(s, Join) if !self.may_be_blocked.contains(&s) => {
                Err(Illegal::NotBlocked(s))
            }
            Call::Selector(s, CallbackReturn | CallbackThrow)
                if !self.may_be_paused.contains(&s) =>
            {
                Err(Illegal::NoCallback(s))
            }
            _ if concerns_world(call) => self.world.permits(call),
            _ => Ok(()),
        }
    }

    fn note(&mut self, call: Call) {
        use SelectorCall::{CallbackReturn, CallbackThrow, Select};
        match call {
            Call::Selector(s, Select(_, Wait::Forever)) => _ = self.may_be_blocked.insert(s),
            Call::Selector(s, Select(Form::Paused, _)) => _ = self.may_be_paused.insert(s),
            Call::Selector(s, CallbackReturn | CallbackThrow) => _ = self.may_be_paused.remove(&s),
            // In a race, another thread may have closed the channel first.
            _ if concerns_world(call) && self.world.permits(call).is_ok() => {
                self.world.follow(call);
            }
            _ => {}
        }
    }
}

fn concerns_world(call: Call) -> bool {
    use Call::{Channel, OpenChannel, OpenSelector, World};
    matches!(call, OpenSelector(_) | OpenChannel(..) | World(..) | Channel(_, ChannelCall::Close))
}
