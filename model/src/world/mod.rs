//! The world around the selector: what the kernel would report for a channel.
//!
//! Nothing here knows about keys or selections.

use crate::{Action, Kind};

/// The most connections that may wait at a listener.
const MAX_WAITING: u8 = 128;

bitflags::bitflags! {
    /// Events as `poll(2)` reports them, with an error counted as a hang-up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Events: u8 {
        const IN = 1;
        const OUT = 2;
        const HANGUP = 4;
    }
}

/// How far a channel is with connecting. Only stream sockets are ever anything but `Established`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    Absent,
    Pending,
    Established,
}

/// What has become of the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Peer {
    Present,
    /// It will send no more.
    Silent,
    /// It can neither send nor receive, and the kernel knows.
    Gone,
}

/// The kernel's side of a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Endpoint {
    pub(crate) kind: Kind,
    peer: Peer,
    has_data: bool,
    pub(crate) connections_waiting: u8,
    full: bool,
    pub(crate) output_shut: bool,
}

impl Endpoint {
    pub(crate) fn new(kind: Kind) -> Self {
        let peerless = matches!(kind, Kind::Refused | Kind::Unconnected);
        Self {
            kind,
            peer: if peerless { Peer::Gone } else { Peer::Present },
            has_data: false,
            connections_waiting: 0,
            full: false,
            output_shut: false,
        }
    }

    /// All that still matters once the channel is closed: whether its peer can look for the end.
    pub(crate) fn abandoned(self) -> Self {
        let can_look =
            self.kind.has(Action::PeerSeesEnd) && self.objection(Action::PeerSeesEnd).is_none();
        Self { peer: if can_look { Peer::Present } else { Peer::Gone }, ..Self::new(self.kind) }
    }

    pub(crate) fn link(&self) -> Link {
        match self.kind {
            Kind::Unconnected => Link::Absent,
            Kind::Connecting | Kind::Handshaking | Kind::Refused => Link::Pending,
            _ => Link::Established,
        }
    }

    pub(crate) fn events(&self) -> Events {
        let silent = self.peer == Peer::Silent;
        let mut events = Events::empty();
        events.set(Events::IN, self.has_data || self.connection_waits() || silent);
        events.set(Events::OUT, !self.full && self.kind != Kind::Handshaking);
        events.set(Events::HANGUP, self.peer == Peer::Gone || (silent && self.output_shut));
        events
    }

    pub(crate) fn connection_waits(&self) -> bool {
        self.connections_waiting > 0
    }

    pub(crate) fn undergo(&mut self, action: Action) {
        match action {
            Action::PeerSend => self.has_data = true,
            Action::Drain => self.has_data = false,
            Action::Fill => self.full = true,
            Action::PeerDrain => self.full = false,
            Action::PeerShutdown => self.peer = Peer::Silent,
            // TCP sends the same segment for a close as for a shutdown.
            Action::PeerClose if self.kind == Kind::Tcp => self.peer = Peer::Silent,
            Action::PeerClose | Action::PeerReset => self.peer = Peer::Gone,
            Action::ShutdownOutput => self.output_shut = true,
            Action::FinishConnect if self.kind == Kind::Connecting => self.kind = Kind::Tcp,
            Action::PeerConnect => self.connections_waiting += 1,
            Action::Accept => self.connections_waiting = self.connections_waiting.saturating_sub(1),
            Action::FinishConnect | Action::PeerSeesEnd => {}
        }
    }

    /// Why the kernel's reaction to `action` would be unpredictable now, if it would.
    pub(crate) fn objection(&self, action: Action) -> Option<&'static str> {
        use Action::*;
        let socket = self.kind != Kind::PipeSink;
        let peer_left = self.peer != Peer::Present;
        match action {
            PeerSend | PeerDrain | PeerShutdown | PeerClose | PeerReset | PeerSeesEnd
                if peer_left =>
            {
                Some("has a peer that was shut down, closed or reset")
            }
            Fill if socket && (peer_left || self.output_shut) => {
                Some("cannot be filled once either end is shut")
            }
            PeerShutdown | PeerClose | PeerReset | ShutdownOutput if socket && self.full => {
                Some("is filled, and needs `peer-drain` first")
            }
            PeerSeesEnd if self.full => Some("is filled, and needs `peer-drain` first"),
            PeerConnect if self.connections_waiting == MAX_WAITING => {
                Some("already has 128 connections waiting")
            }
            _ => None,
        }
    }
}
