//! Channels: opening, blocking mode and closing.

use crate::state::{Aside, ChannelGrounds, Effect, State};
use crate::vocabulary::rule::rules;
use crate::world::Endpoint;
use crate::{Answer, Channel, ChannelId, Failure, Kind, SelectorId, Verdict};

rules! {
    /// A new channel is open and has no keys.
    STARTS_OPEN = "channel.starts-open", Documented("SelectableChannel.isRegistered");
    /// An open channel may change its mode, except that one with a valid key is refused blocking
    /// mode with `IllegalBlockingMode`.
    BLOCKING_MODE = "channel.blocking-mode", Documented("SelectableChannel.configureBlocking");
    /// Closing a channel cancels its key in every selector.
    CLOSE_CANCELS = "channel.close-cancels", Documented("SelectableChannel");
    /// A closed channel stays closed, may be closed again, and refuses a change of mode with
    /// `ClosedChannel`.
    STAYS_CLOSED = "channel.stays-closed", Documented("Channel.close");
}

impl State {
    pub(super) fn open_channel(&mut self, c: ChannelId, kind: Kind) -> Verdict {
        let channel = Channel {
            open: true,
            blocking: false,
            keys: [].into(),
            endpoint: Endpoint::new(kind),
            why: Aside(ChannelGrounds { open: STARTS_OPEN, keys: STARTS_OPEN }),
        };
        self.channels.insert(c, channel);
        self.by(STARTS_OPEN, Answer::Ok)
    }

    pub(super) fn set_blocking(&mut self, c: ChannelId, blocking: bool) -> Verdict {
        let channel = &self.channels[c];
        if !channel.open {
            return self.by(STAYS_CLOSED, Failure::ClosedChannel);
        }
        if blocking && channel.keys.values().any(|&k| self.keys[k].valid) {
            return self.by(BLOCKING_MODE, Failure::IllegalBlockingMode);
        }
        self.channels[c].blocking = blocking;
        self.by(BLOCKING_MODE, Answer::Ok)
    }

    pub(super) fn close_channel(&mut self, c: ChannelId, effects: &mut Vec<Effect>) -> Verdict {
        let channel = &mut self.channels[c];
        let rule = if channel.open { CLOSE_CANCELS } else { STAYS_CLOSED };
        // A close that races with the first one does not return ahead of its effects.
        for (&s, &k) in &channel.keys {
            effects.push(Effect::Invalidate(k, CLOSE_CANCELS));
            effects.extend(channel.open.then_some(Effect::ReportClose(s)));
        }
        (channel.open, channel.why.open) = (false, STAYS_CLOSED);
        self.by(rule, Answer::Ok)
    }

    pub(super) fn channel_is_open(&mut self, c: ChannelId) -> Verdict {
        self.by(self.channels[c].why.open, Answer::Bool(self.channels[c].open))
    }

    pub(super) fn is_registered(&mut self, c: ChannelId) -> Verdict {
        self.by(self.channels[c].why.keys, Answer::Bool(!self.channels[c].keys.is_empty()))
    }

    pub(super) fn key_for(&mut self, c: ChannelId, s: SelectorId) -> Verdict {
        self.by(self.channels[c].why.keys, Answer::Key(self.channels[c].keys.get(&s).copied()))
    }
}
