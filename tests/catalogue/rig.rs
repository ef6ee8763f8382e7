//! A right subject with a fault between it and its caller.

use std::collections::{HashMap, HashSet};

use nio_conformance::model::{
    Activity, Answer, Call, Channel, ChannelId, Failure, Key, KeyCall, KeyId, Kind, Object, Ops,
    Profile, Selector, SelectorId, State,
};
use nio_conformance::scenario::{Names, Step};
use nio_conformance::subject::{Breakdown, KillSwitch, Subject};

/// What a fault makes of each call.
pub(crate) type Behaviour = fn(&mut Rig, Call) -> Answer;

pub(crate) struct Rig {
    inner: Box<dyn Subject>,
    behaviour: Behaviour,
    /// Follows the calls that reach the inner subject, so that a fault can see its fields.
    inside: State,
    breakdown: Option<Breakdown>,
    pub(crate) memory: Memory,
}

/// What a fault remembers until the scenario ends.
#[derive(Default)]
pub(crate) struct Memory {
    marks: HashSet<Object>,
    counts: HashMap<Object, u32>,
    pub(crate) ops: HashMap<KeyId, Ops>,
    pub(crate) unjoined: HashMap<SelectorId, Answer>,
    pub(crate) leaked: bool,
}

impl Rig {
    pub(crate) fn new(inner: Box<dyn Subject>, behaviour: Behaviour) -> Self {
        let inside = State::new(Profile::Spec.into());
        Self { inner, behaviour, inside, breakdown: None, memory: Memory::default() }
    }

    /// Makes a call on the right subject.
    pub(crate) fn pass(&mut self, call: Call) -> Answer {
        if self.inside.permits(call).is_err() {
            return illegal();
        }
        self.inside.follow(call);
        self.inner.step(&Step::Call(call)).unwrap_or_else(|breakdown| {
            self.breakdown = Some(breakdown);
            Failure::Io.into()
        })
    }

    /// Makes the `extra` calls, and then answers `call`.
    pub(crate) fn before(&mut self, call: Call, extra: impl IntoIterator<Item = Call>) -> Answer {
        extra.into_iter().for_each(|extra| drop(self.pass(extra)));
        self.pass(call)
    }

    /// Answers `call`, and then makes the `extra` calls.
    pub(crate) fn after(&mut self, call: Call, extra: impl IntoIterator<Item = Call>) -> Answer {
        let answer = self.pass(call);
        extra.into_iter().for_each(|extra| drop(self.pass(extra)));
        answer
    }

    /// Runs a selection for which the kernel is `told` other interest sets than the keys have.
    pub(crate) fn select_with(
        &mut self,
        s: SelectorId,
        call: Call,
        mut told: impl FnMut(&Self, KeyId, Ops) -> Ops,
    ) -> Answer {
        let mut restore = Vec::new();
        for k in self.valid_keys(s) {
            let interest = self.key(k).interest;
            let other = told(self, k, interest);
            if other != interest {
                self.pass(Call::Key(k, KeyCall::SetInterest(other)));
                restore.push(Call::Key(k, KeyCall::SetInterest(interest)));
            }
        }
        self.after(call, restore)
    }

    /// Runs a selection that overlooks the keys that are `missed`.
    pub(crate) fn select_without(
        &mut self,
        s: SelectorId,
        call: Call,
        mut missed: impl FnMut(&Self, KeyId) -> bool,
    ) -> Answer {
        self.select_with(s, call, |rig, k, ops| if missed(rig, k) { Ops::empty() } else { ops })
    }

    /// What `call` would answer.
    pub(crate) fn preview(&self, call: Call) -> Answer {
        let mut state = self.inside.clone();
        state.permits(call).map_or_else(|_| illegal(), |()| state.follow(call).answer)
    }

    pub(crate) fn selectors(&self) -> impl Iterator<Item = SelectorId> {
        self.inside.selectors().map(|(s, _)| s)
    }

    pub(crate) fn selector(&self, s: SelectorId) -> &Selector {
        self.inside.selector(s).expect("the selector was opened")
    }

    pub(crate) fn channel(&self, c: ChannelId) -> &Channel {
        self.inside.channel(c).expect("the channel was opened")
    }

    pub(crate) fn key(&self, k: KeyId) -> &Key {
        self.inside.key(k).expect("the key was made")
    }

    pub(crate) fn key_for(&self, c: ChannelId, s: SelectorId) -> Option<KeyId> {
        self.channel(c).keys.get(&s).copied()
    }

    pub(crate) fn kind_of(&self, k: KeyId) -> Kind {
        self.channel(self.key(k).channel).kind()
    }

    pub(crate) fn valid_keys(&self, s: SelectorId) -> Vec<KeyId> {
        self.selector(s).keys.iter().copied().filter(|&k| self.key(k).valid).collect()
    }

    pub(crate) fn is_selected(&self, k: KeyId) -> bool {
        self.selector(self.key(k).selector).selected.contains(&k)
    }

    pub(crate) fn is_blocked(&self, s: SelectorId) -> bool {
        self.selector(s).activity() == Activity::Blocked
    }

    pub(crate) fn is_paused(&self, s: SelectorId) -> bool {
        self.selector(s).activity() == Activity::InCallback
    }

    /// Counts one more event for `object`, and says how many that makes.
    pub(crate) fn count(&mut self, object: impl Into<Object>) -> u32 {
        let count = self.memory.counts.entry(object.into()).or_default();
        *count += 1;
        *count
    }

    /// Marks `object`, and then answers `call`.
    pub(crate) fn marking(&mut self, object: impl Into<Object>, call: Call) -> Answer {
        self.mark(object);
        self.pass(call)
    }

    pub(crate) fn mark(&mut self, object: impl Into<Object>) {
        self.memory.marks.insert(object.into());
    }

    pub(crate) fn is_marked(&self, object: impl Into<Object>) -> bool {
        self.memory.marks.contains(&object.into())
    }

    pub(crate) fn marked_keys(&self, s: SelectorId) -> Vec<KeyId> {
        let keys = self.inside.keys().filter(|&(k, key)| key.selector == s && self.is_marked(k));
        keys.map(|(k, _)| k).collect()
    }

    /// Says whether `object` was marked.
    pub(crate) fn unmark(&mut self, object: impl Into<Object>) -> bool {
        self.memory.marks.remove(&object.into())
    }
}

fn illegal() -> Answer {
    Failure::named("Illegal").into()
}

impl Subject for Rig {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        let answer = match step {
            Step::Call(call) => (self.behaviour)(self, *call),
            Step::Race(_) => Failure::Unsupported.into(),
        };
        self.breakdown.take().map_or(Ok(answer), Err)
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.inside = State::new(Profile::Spec.into());
        let answer = self.inner.reset()?;
        let leaked = std::mem::take(&mut self.memory).leaked;
        Ok(if leaked { Failure::named("DescriptorLeak").into() } else { answer })
    }

    fn prepare(&mut self, names: &Names, profile: Profile) {
        self.inner.prepare(names, profile);
    }

    fn kill_switch(&self) -> KillSwitch {
        self.inner.kill_switch()
    }
}
