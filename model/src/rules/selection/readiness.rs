//! From the kernel's events to ready operations.

use super::take;
use crate::rules::register;
use crate::state::{Sample, State, Watch};
use crate::vocabulary::rule::rules;
use crate::world::{Events, Link};
use crate::{KeyId, Ops, Quirk, Rule};

rules! {
    /// READ is ready while the channel is connected, if it is a stream, and data waits or the
    /// peer has shut its output.
    READ = "ready.read", Documented("SelectionKey.OP_READ");
    /// WRITE is ready while the channel is connected, if it is a stream, and its buffer has room
    /// or its own output is shut.
    WRITE = "ready.write", Documented("SelectionKey.OP_WRITE");
    /// CONNECT is ready from the end of the handshake until `finish-connect` is called.
    CONNECT = "ready.connect", Documented("SelectionKey.OP_CONNECT");
    /// ACCEPT is ready while a connection waits.
    ACCEPT = "ready.accept", Documented("SelectionKey.OP_ACCEPT");
    /// An error or a hang-up makes every operation of interest ready.
    HANGUP = "ready.hangup", Customary;
    /// A key with an empty interest set is never ready, not even after a hang-up.
    NO_INTEREST = "ready.no-interest", Documented("Selector");
    /// Readiness is a level, not an edge: every selection finds it for as long as it lasts.
    LEVEL = "ready.level-triggered", Documented("Selector");
}

/// The rules that say when each operation is ready.
pub(crate) static BY_OPERATION: [Rule; 5] = [READ, WRITE, CONNECT, ACCEPT, HANGUP];

impl Sample {
    /// The operations of `interest` that are ready.
    pub(super) fn ready_ops(self, interest: Ops) -> Ops {
        if self.is_hangup() {
            return interest;
        }
        let (input, output) = (self.events.contains(Events::IN), self.events.contains(Events::OUT));
        let mut ready = Ops::empty();
        ready.set(Ops::READ | Ops::ACCEPT, input && self.link == Link::Established);
        ready.set(Ops::WRITE, output && self.link == Link::Established);
        ready.set(Ops::CONNECT, output && self.link == Link::Pending);
        ready & interest
    }

    pub(super) fn is_hangup(self) -> bool {
        self.events.contains(Events::HANGUP)
    }
}

/// The events that the kernel is asked for. It adds hang-ups to any question.
fn events_for(interest: Ops) -> Events {
    let mut events = Events::empty();
    events.set(Events::IN, interest.intersects(Ops::READ | Ops::ACCEPT));
    events.set(Events::OUT, interest.intersects(Ops::WRITE | Ops::CONNECT));
    events.set(Events::HANGUP, !interest.is_empty());
    events
}

impl State {
    /// What the kernel says of the watched channel, or would say now if it has not been asked.
    pub(super) fn sample(&self, watch: &Watch) -> Sample {
        watch.sample.unwrap_or_else(|| {
            let endpoint = &self.channels[self.keys[watch.key].channel].endpoint;
            Sample { events: endpoint.events() & events_for(watch.interest), link: endpoint.link() }
        })
    }

    /// Whether the kernel has something for this key that the selection acts on.
    pub(super) fn has_event(&self, watch: &Watch) -> bool {
        let sample = self.sample(watch);
        if self.dialect.has(Quirk::EmptyReturn) {
            return !sample.events.is_empty();
        }
        !sample.ready_ops(watch.interest).is_empty()
    }

    /// The operations that the selection reports for this key.
    pub(super) fn found_ops(&self, watch: &Watch) -> Ops {
        if self.dialect.has(Quirk::LiveInterest) {
            return self.current_ops(watch);
        }
        self.sample(watch).ready_ops(watch.interest)
    }

    /// The sampled events, translated by what key and channel have become since.
    pub(super) fn current_ops(&self, watch: &Watch) -> Ops {
        let key = &self.keys[watch.key];
        let channel = &self.channels[key.channel];
        let is_stream = channel.kind().valid_ops().contains(Ops::CONNECT);
        let link = if is_stream && !channel.open { Link::Absent } else { channel.endpoint.link() };
        Sample { link, ..self.sample(watch) }.ready_ops(key.interest)
    }

    /// Whether the key is valid and its channel open. In a race the one can lag behind the other.
    pub(super) fn is_live(&self, k: KeyId) -> bool {
        self.keys[k].valid && self.channels[self.keys[k].channel].open
    }

    /// The general and the most particular rule that decide whether this key is ready.
    pub(super) fn readiness_rules(&self, watch: &Watch) -> [Rule; 2] {
        let sample = self.sample(watch);
        let found = sample.ready_ops(watch.interest);
        let by_operation =
            match (if found.is_empty() { watch.interest } else { found }).iter().next() {
                None => NO_INTEREST,
                Some(_) if sample.is_hangup() => HANGUP,
                Some(Ops::READ) => READ,
                Some(Ops::WRITE) => WRITE,
                Some(Ops::CONNECT) => CONNECT,
                Some(_) => ACCEPT,
            };
        let key = &self.keys[watch.key];
        let rule = if key.interest != watch.interest {
            take::IGNORES_CHANGES
        } else if key.why.interest != register::NEW_KEY {
            take::TAKES_INTEREST
        } else if found.intersects(key.ready) {
            LEVEL
        } else {
            by_operation
        };
        [by_operation, rule]
    }
}
