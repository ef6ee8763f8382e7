//! What a program's statements so far have brought about, as far as the next one depends on it.

use std::collections::{BTreeSet, HashMap, HashSet};

use nio_selector_model::{
    Action, Answer, Call, ChannelId, KeyId, Kind, Object, SelectorCall, SelectorId,
};

use super::calls::{self, Code, name};
use super::script::Cue;
use super::world;
use crate::subject::Jdk;

#[derive(Default)]
pub(super) struct Scene {
    kinds: HashMap<ChannelId, Kind>,
    filled: HashSet<ChannelId>,
    owners: HashMap<KeyId, SelectorId>,
    /// The selectors whose selection is still to be joined.
    pub(super) blocked: BTreeSet<SelectorId>,
    /// The selector whose callback the statements are in.
    pub(super) paused: Option<SelectorId>,
}

impl Scene {
    pub(super) fn note(&mut self, cue: &Cue) {
        match cue.call {
            Call::OpenChannel(c, kind) => _ = self.kinds.insert(c, kind),
            Call::Register(call) => _ = self.owners.insert(call.key, call.selector),
            Call::Selector(s, _) if cue.answer == Answer::Blocked => _ = self.blocked.insert(s),
            Call::Selector(s, SelectorCall::Join) => _ = self.blocked.remove(&s),
            Call::World(c, Action::Fill) => _ = self.filled.insert(c),
            Call::World(c, Action::PeerDrain) => _ = self.filled.remove(&c),
            Call::World(c, Action::FinishConnect) if cue.answer == Answer::Bool(true) => {
                _ = self.kinds.insert(c, Kind::Tcp)
            }
            _ => {}
        }
    }

    /// A call that declares nothing, made on the current thread.
    pub(super) fn code(&self, jdk: &Jdk, call: Call) -> Code {
        match call {
            Call::Register(call) => Code::shown("nameOf", calls::register(call)),
            Call::Selector(s, call) => calls::on_selector(s, call),
            Call::Key(k, call) => calls::on_key(k, self.owners[&k], call),
            Call::Channel(c, call) => calls::on_channel(c, call),
            Call::World(c, action) => world::act(
                jdk,
                &name(Object::Channel(c)),
                self.kinds[&c],
                self.filled.contains(&c),
                action,
            ),
            Call::OpenSelector(_) | Call::OpenChannel(..) => {
                unreachable!("these declare a variable")
            }
        }
    }
}
