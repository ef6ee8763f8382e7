//! Everything that a program can do to a selector, its keys, its channels and their peers.

use std::time::Duration;

use super::{Action, ChannelId, KeyId, Kind, Ops, SelectorId};

/// One call. Each variant is named after its step in the scenario language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// `Selector.open()`
    OpenSelector(SelectorId),
    /// Opens a non-blocking channel.
    OpenChannel(ChannelId, Kind),
    /// `channel.register(selector, ops, attachment)`
    Register(Registration),
    /// A call on a selector.
    Selector(SelectorId, SelectorCall),
    /// A call on or about a key.
    Key(KeyId, KeyCall),
    /// A call on a channel.
    Channel(ChannelId, ChannelCall),
    /// I/O on a channel or its other end.
    World(ChannelId, Action),
}

impl Call {
    /// Whether it only looks, and changes nothing.
    pub fn is_question(self) -> bool {
        use {ChannelCall::*, KeyCall::*, SelectorCall::*};
        matches!(
            self,
            Call::Selector(_, Keys | Selected | SelectorCall::IsOpen)
                | Call::Key(_, Interest | Ready | Is(_) | Valid | KeyCall::Attachment)
                | Call::Key(_, ChannelOf | SelectorOf)
                | Call::Channel(_, ChannelCall::IsOpen | Registered | KeyFor(_))
                | Call::World(_, Action::PeerSeesEnd)
        )
    }
}

/// The arguments of `register`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Registration {
    /// The id that the key gets if it is new.
    pub key: KeyId,
    /// The channel to register.
    pub channel: ChannelId,
    /// The selector to register it with.
    pub selector: SelectorId,
    /// The interest set.
    pub interest: Ops,
    /// The attachment.
    pub attachment: Option<Attachment>,
}

impl Registration {
    /// A registration without an attachment.
    pub fn new(key: KeyId, channel: ChannelId, selector: SelectorId, interest: Ops) -> Self {
        Self { key, channel, selector, interest, attachment: None }
    }
}

/// What a scenario attaches to a key: a number that fits Java's `int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachment(pub u32);

/// A call on a selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SelectorCall {
    /// `keys()`
    Keys,
    /// `selectedKeys()`
    Selected,
    /// `selectedKeys().clear()`
    Clear,
    /// Any of the six selection methods.
    Select(Form, Wait),
    /// Asks how the selection that was blocked is doing.
    Join,
    /// The paused callback returns.
    CallbackReturn,
    /// The paused callback throws.
    CallbackThrow,
    /// `wakeup()`
    Wakeup,
    /// Interrupts the selecting thread.
    Interrupt,
    /// `Thread.interrupted()` on the selecting thread.
    ClearInterrupt,
    /// `close()`
    Close,
    /// `isOpen()`
    IsOpen,
}

/// Where a selection puts the ready keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// In the selected set.
    Set,
    /// It passes them to a callback that only looks.
    Each,
    /// It passes them to a callback, the first call of which pauses while the scenario goes on.
    Paused,
}

/// How long a selection may wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wait {
    /// Not at all.
    No,
    /// At most this many milliseconds.
    Millis(u64),
    /// Until something ends it.
    Forever,
}

impl Wait {
    /// The timeout, if it is one that a run can sit out: 2^31 ms, or 25 days, is not.
    pub fn expiry(self) -> Option<Duration> {
        match self {
            Wait::Millis(millis) if millis < 1 << 31 => Some(Duration::from_millis(millis)),
            _ => None,
        }
    }
}

/// A call on or about a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyCall {
    /// `interestOps(ops)`
    SetInterest(Ops),
    /// `interestOpsOr(ops)`
    InterestOr(Ops),
    /// `interestOpsAnd(ops)`
    InterestAnd(Ops),
    /// `interestOps()`
    Interest,
    /// `readyOps()`
    Ready,
    /// `isReadable()` or one of its three siblings.
    Is(Ops),
    /// `isValid()`
    Valid,
    /// `cancel()`
    Cancel,
    /// `attach(attachment)`
    Attach(Option<Attachment>),
    /// `attachment()`
    Attachment,
    /// `channel()`
    ChannelOf,
    /// `selector()`
    SelectorOf,
    /// `selectedKeys().remove(key)`
    Remove,
    /// `remove()` on an iterator of the selected set.
    IteratorRemove,
    /// `selectedKeys().add(key)`
    AddSelected,
    /// `keys().remove(key)`
    RemoveKey,
}

/// A call on a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChannelCall {
    /// `close()`
    Close,
    /// `isOpen()`
    IsOpen,
    /// `isRegistered()`
    Registered,
    /// `keyFor(selector)`
    KeyFor(SelectorId),
    /// `configureBlocking(blocking)`
    SetBlocking(bool),
}
