//! Calls and selections that have begun and not yet returned.

use crate::world::{Events, Link};
use crate::{Call, Form, KeyId, Ops, Rule, SelectorId, ThreadId, Verdict, Wait};

/// A thread that is inside a call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Thread {
    pub(crate) id: ThreadId,
    pub(crate) stage: Stage,
    /// What the call has still to do. Other threads may see these happen in any order.
    pub(crate) effects: Vec<Effect>,
}

impl Thread {
    pub(crate) fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Decided(_)) && self.effects.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// Nothing has happened yet.
    Called(Call),
    /// The result will be that of this selector's selection.
    Awaiting(SelectorId),
    /// The result is settled.
    Decided(Verdict),
}

/// A part of a call that happens at an instant of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    /// The selector learns of the key's interest set.
    PostInterest(KeyId),
    /// The key becomes invalid, for this reason.
    Invalidate(KeyId, Rule),
    /// The invalid key joins the cancelled set.
    Enlist(KeyId),
    /// A selection in progress learns that one of its channels was closed.
    ReportClose(SelectorId),
    /// A closed selector lets go of the key.
    Evict(KeyId),
}

/// A selection in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Selection {
    pub(crate) form: Form,
    pub(crate) wait: Wait,
    pub(crate) phase: Phase,
    /// The keys that take part.
    pub(crate) watches: Vec<Watch>,
    /// Whether it has found a wakeup pending, once it has looked.
    pub(crate) woken: Option<bool>,
    pub(crate) channel_closed: bool,
    pub(crate) expired: bool,
}

impl Selection {
    pub(crate) fn new(form: Form, wait: Wait, phase: Phase) -> Self {
        let watches = Vec::new();
        Self { form, wait, phase, watches, woken: None, channel_closed: false, expired: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Step 1, with the keys that are still to be taken.
    Taking(Vec<KeyId>),
    /// Step 2.
    Asking,
    /// Step 3.
    Sweeping,
    /// Steps 4 and 5.
    Publishing,
    /// Inside the first callback, which was given this key.
    Paused(KeyId),
    /// The paused callback has returned.
    Resuming,
    Over(Verdict),
}

/// A key as one selection sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Watch {
    pub(crate) key: KeyId,
    /// The interest set that step 1 took.
    pub(crate) interest: Ops,
    /// What step 2 learnt, once it has asked.
    pub(crate) sample: Option<Sample>,
}

/// A channel's condition at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sample {
    pub(crate) events: Events,
    pub(crate) link: Link,
}
