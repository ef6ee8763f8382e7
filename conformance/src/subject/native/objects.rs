//! The real objects behind a scenario's names.

use std::sync::Arc;

use nio_selector::Channel;
use nio_selector_model::{Answer, Attachment, Call, ChannelId, KeyId, Object, Ops, SelectorId};
use rustc_hash::FxHashMap;

use super::fixture::Fixture;
use crate::scenario::{Names, Verb};

pub(super) type Selector = nio_selector::Selector<Option<Attachment>>;
pub(super) type Key = nio_selector::SelectionKey<Option<Attachment>>;

/// A result whose keys have not been given their names yet.
pub(super) enum Reply {
    Plain(Answer),
    Key(Option<Key>),
    Keys(Vec<Key>),
    Seen(Vec<(Key, Ops)>),
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Reply::Plain(answer)
    }
}

#[derive(Clone, Default)]
pub(super) struct Objects {
    pub(super) selectors: FxHashMap<SelectorId, Selector>,
    pub(super) channels: FxHashMap<ChannelId, Arc<Fixture>>,
    pub(super) keys: FxHashMap<KeyId, Key>,
    key_ids: FxHashMap<Key, KeyId>,
}

impl Objects {
    /// Whether the call's new name is free and its other names are bound.
    pub(super) fn can_make(&self, call: Call) -> bool {
        let new = match call {
            Call::OpenSelector(s) => Some(Object::Selector(s)),
            Call::OpenChannel(c, _) => Some(Object::Channel(c)),
            Call::Register(registration) => Some(Object::Key(registration.key)),
            _ => None,
        };
        Verb::objects(call).all(|object| self.has(object) == (Some(object) != new))
    }

    fn has(&self, object: Object) -> bool {
        match object {
            Object::Selector(s) => self.selectors.contains_key(&s),
            Object::Channel(c) => self.channels.contains_key(&c),
            Object::Key(k) => self.keys.contains_key(&k),
        }
    }

    /// Puts names to a reply. A key that `register` gives for the first time gets the step's name.
    pub(super) fn name(this: &mut Arc<Self>, call: Call, reply: Reply) -> Answer {
        if let (Call::Register(registration), Reply::Key(Some(key))) = (call, &reply)
            && !this.key_ids.contains_key(key)
        {
            let this = Arc::make_mut(this);
            this.keys.insert(registration.key, key.clone());
            this.key_ids.insert(key.clone(), registration.key);
        }
        let id = |key: &Key| this.key_ids.get(key).copied().unwrap_or(KeyId(Names::STRANGER));
        match reply {
            Reply::Plain(answer) => answer,
            Reply::Key(key) => Answer::Key(key.as_ref().map(id)),
            Reply::Keys(keys) => Answer::keys(keys.iter().map(id)),
            Reply::Seen(seen) => Answer::seen(seen.iter().map(|(key, ops)| (id(key), *ops))),
        }
    }

    pub(super) fn selector_id(&self, selector: Option<Selector>) -> SelectorId {
        let known = self.selectors.iter().find(|(_, known)| Some(*known) == selector.as_ref());
        known.map_or(SelectorId(Names::STRANGER), |(&id, _)| id)
    }

    pub(super) fn channel_id(&self, channel: &Channel) -> ChannelId {
        let known = self.channels.iter().find(|(_, fixture)| fixture.channel() == channel);
        known.map_or(ChannelId(Names::STRANGER), |(&id, _)| id)
    }

    /// A close that fails shows as a leak.
    pub(super) fn close_all(&self) {
        self.selectors.values().for_each(|selector| drop(selector.close()));
        self.channels.values().for_each(|fixture| fixture.dismantle());
    }
}
