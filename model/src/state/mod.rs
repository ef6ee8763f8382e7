//! All that the model knows at one instant.

mod choices;
mod invariants;
mod objects;
mod progress;
mod symmetry;
mod table;

pub(crate) use choices::{Actor, Choices, Fork, Scope};
pub use objects::{Activity, Channel, Key, Selector};
pub(crate) use objects::{ChannelGrounds, KeyGrounds, SelectorGrounds};
pub(crate) use progress::{Effect, Phase, Sample, Selection, Stage, Thread, Watch};
pub(crate) use table::{Aside, Table};

use crate::{Answer, Call, ChannelId, Dialect, KeyId, Rule, SelectorId, Verdict};

/// Every selector, channel and key, and every call in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) dialect: Dialect,
    pub(crate) selectors: Table<SelectorId, Selector>,
    pub(crate) channels: Table<ChannelId, Channel>,
    pub(crate) keys: Table<KeyId, Key>,
    pub(crate) threads: Vec<Thread>,
    /// A call hung, or did something that its answer does not reveal: nothing more can be judged.
    pub(crate) lost_track: bool,
    pub(crate) applied: Aside<Vec<Rule>>,
}

impl State {
    /// Independent open choices multiply, so no call is followed in more ways than this.
    pub const MOST_WAYS: usize = 512;

    /// The state in which nothing exists yet.
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            selectors: Table::new(),
            channels: Table::new(),
            keys: Table::new(),
            threads: Vec::new(),
            lost_track: false,
            applied: Aside::default(),
        }
    }

    /// The quirks and habits that this state follows.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The selector with this id, if one was opened.
    pub fn selector(&self, id: SelectorId) -> Option<&Selector> {
        self.selectors.get(id)
    }

    /// The channel with this id, if one was opened.
    pub fn channel(&self, id: ChannelId) -> Option<&Channel> {
        self.channels.get(id)
    }

    /// The key with this id, if one was made.
    pub fn key(&self, id: KeyId) -> Option<&Key> {
        self.keys.get(id)
    }

    /// Every selector that was ever opened.
    pub fn selectors(&self) -> impl Iterator<Item = (SelectorId, &Selector)> {
        self.selectors.iter()
    }

    /// Every channel that was ever opened.
    pub fn channels(&self) -> impl Iterator<Item = (ChannelId, &Channel)> {
        self.channels.iter()
    }

    /// Every key that was ever made.
    pub fn keys(&self) -> impl Iterator<Item = (KeyId, &Key)> {
        self.keys.iter()
    }

    /// The channel that a call concerns, by itself or through a key.
    pub fn channel_in(&self, call: Call) -> Option<ChannelId> {
        match call {
            Call::OpenChannel(c, _) | Call::Channel(c, _) | Call::World(c, _) => Some(c),
            Call::Register(registration) => Some(registration.channel),
            Call::Key(k, _) => self.key(k).map(|key| key.channel),
            Call::OpenSelector(_) | Call::Selector(..) => None,
        }
    }

    /// The rules that the latest step applied, in order.
    pub fn applied(&self) -> &[Rule] {
        &self.applied
    }

    /// Notes that `rule` applies, and hands it back to be kept as a ground.
    pub(crate) fn cite(&mut self, rule: Rule) -> Rule {
        if !self.applied.contains(&rule) {
            self.applied.push(rule);
        }
        rule
    }

    /// Settles a call's answer by `rule`.
    pub(crate) fn by(&mut self, rule: Rule, answer: impl Into<Answer>) -> Verdict {
        Verdict { answer: answer.into(), rule: self.cite(rule) }
    }
}
