//! I/O on channels and their peers, as far as it has an answer.

use crate::state::{Choices, Effect, State};
use crate::vocabulary::rule::rules;
use crate::{Action, Answer, ChannelId, Failure, Kind, Profile, Quirk, Verdict};

rules! {
    /// Reading, writing and shutting down never wait on a non-blocking channel.
    NEVER_WAITS = "io.never-waits", Documented("SelectableChannel");
    /// `accept` takes one waiting connection, if there is one.
    ACCEPT = "io.accept", Documented("ServerSocketChannel.accept");
    /// `finish-connect` says whether the handshake is over, and if so completes the connection.
    FINISH_CONNECT = "io.finish-connect", Documented("SocketChannel.finishConnect");
    /// `finish-connect` on a refused connection fails with `Io` and closes the channel.
    REFUSED = "io.refused", Documented("SocketChannel.finishConnect");
    /// The peer of a socket sees the end of the stream as soon as the socket is closed or its
    /// output shut, registered or not, and no earlier.
    END_OF_STREAM = "io.end-of-stream", Customary;
    /// A closed channel's descriptor is released once no selector holds a key for it, and may be
    /// released earlier.
    RELEASE = "io.release", Customary;
}

impl State {
    pub(super) fn perform(
        &mut self,
        c: ChannelId,
        action: Action,
        effects: &mut Vec<Effect>,
        choices: &mut Choices,
    ) -> Verdict {
        let endpoint = self.channels[c].endpoint;
        let verdict = match (action, endpoint.kind) {
            (Action::Accept, _) => self.by(ACCEPT, Answer::Bool(endpoint.connection_waits())),
            (Action::FinishConnect, Kind::Refused) => {
                self.close_channel(c, effects);
                self.channels[c].why.open = REFUSED;
                self.by(REFUSED, Failure::Io)
            }
            (Action::FinishConnect, kind) => {
                self.by(FINISH_CONNECT, Answer::Bool(kind == Kind::Connecting))
            }
            (Action::PeerSeesEnd, Kind::PipeSink) => {
                let released = self.is_released(c, choices);
                self.by(RELEASE, Answer::Bool(released))
            }
            (Action::PeerSeesEnd, _) => {
                let ended = endpoint.output_shut || self.shows_close(c, choices);
                self.by(END_OF_STREAM, Answer::Bool(ended))
            }
            _ => self.by(NEVER_WAITS, Answer::Ok),
        };
        self.channels[c].endpoint.undergo(action);
        verdict
    }

    fn shows_close(&self, c: ChannelId, choices: &mut Choices) -> bool {
        if self.dialect.has(Quirk::LateEndOfStream) && self.channels[c].blocking {
            return self.is_released(c, choices);
        }
        !self.channels[c].open
    }

    fn is_released(&self, c: ChannelId, choices: &mut Choices) -> bool {
        let channel = &self.channels[c];
        let early_by_habit = self.dialect.habits() == Profile::Jdk8;
        !channel.open && (channel.keys.is_empty() || choices.either(self, early_by_habit))
    }
}
