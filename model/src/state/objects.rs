//! Selectors, channels and keys.
//!
//! Each carries a `why`: for everything that can be observed, the rule that last had a say in it.
//! That is the rule to blame when a subject shows something else.

use std::collections::{BTreeMap, BTreeSet};

use super::{Aside, Phase, Selection};
use crate::world::Endpoint;
use crate::{Attachment, ChannelId, KeyId, Kind, Ops, Rule, SelectorId};

/// A selector, and the thread that selects on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Selector {
    /// Whether it has not been closed.
    pub open: bool,
    /// The key set.
    pub keys: BTreeSet<KeyId>,
    /// The selected set, a subset of the key set.
    pub selected: BTreeSet<KeyId>,
    /// The cancelled set, a subset of the key set.
    pub cancelled: BTreeSet<KeyId>,
    /// Whether a wakeup is pending.
    pub wakeup: bool,
    /// The interrupt status of the selecting thread.
    pub interrupted: bool,
    pub(crate) selection: Option<Selection>,
    pub(crate) why: Aside<SelectorGrounds>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SelectorGrounds {
    pub(crate) wakeup: Rule,
    pub(crate) interrupted: Rule,
    /// Why a selection that finds nothing must wait.
    pub(crate) waits: Rule,
    /// Why the last selection did not wait any longer.
    pub(crate) ended: Rule,
}

/// What a selector's thread is doing, as far as a scenario has been told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    /// No selection is in progress.
    Idle,
    /// A selection is waiting.
    Blocked,
    /// A selection that was blocked has ended, and `join` will say so.
    Ended,
    /// A selection is paused inside a callback.
    InCallback,
}

impl Selector {
    /// What its thread is doing between two steps.
    pub fn activity(&self) -> Activity {
        match self.selection.as_ref().map(|selection| &selection.phase) {
            None => Activity::Idle,
            Some(Phase::Over(_)) => Activity::Ended,
            Some(Phase::Paused(_)) => Activity::InCallback,
            Some(_) => Activity::Blocked,
        }
    }
}

/// A selectable channel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Channel {
    /// Whether it has not been closed.
    pub open: bool,
    /// Whether it is in blocking mode.
    pub blocking: bool,
    /// Its key in each selector that has not yet deregistered it.
    pub keys: BTreeMap<SelectorId, KeyId>,
    pub(crate) endpoint: Endpoint,
    pub(crate) why: Aside<ChannelGrounds>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ChannelGrounds {
    pub(crate) open: Rule,
    pub(crate) keys: Rule,
}

impl Channel {
    /// What it is now: a finished connect turns `connecting` into `tcp`.
    pub fn kind(&self) -> Kind {
        self.endpoint.kind
    }

    /// How many connections wait to be accepted.
    pub fn connections_waiting(&self) -> u8 {
        self.endpoint.connections_waiting
    }
}

/// The tie between one channel and one selector.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Key {
    /// Its channel.
    pub channel: ChannelId,
    /// Its selector.
    pub selector: SelectorId,
    /// Whether it has not been cancelled, by itself or by a close.
    pub valid: bool,
    /// The interest set.
    pub interest: Ops,
    /// The ready set.
    pub ready: Ops,
    /// The attachment.
    pub attachment: Option<Attachment>,
    /// The interest set that the selector has been told of. It lags only within a call.
    pub(crate) posted_interest: Ops,
    pub(crate) why: Aside<KeyGrounds>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyGrounds {
    pub(crate) valid: Rule,
    pub(crate) interest: Rule,
    pub(crate) ready: Rule,
    pub(crate) attachment: Rule,
    /// Why it is in the key set, or is not.
    pub(crate) registered: Rule,
    /// Why it is in the selected set, or is not.
    pub(crate) selected: Rule,
    /// Why the last selection found it ready, or did not.
    pub(crate) found: Rule,
}

impl KeyGrounds {
    pub(crate) fn all(rule: Rule) -> Self {
        Self {
            valid: rule,
            interest: rule,
            ready: rule,
            attachment: rule,
            registered: rule,
            selected: rule,
            found: rule,
        }
    }
}
