//! What a call can come back with.

use strum::{Display, EnumString};

use super::{Attachment, ChannelId, KeyId, Ops, Rule, SelectorId};

/// The result of a call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The call has no result.
    Ok,
    /// A selection's count.
    Count(u32),
    /// `true` or `false`.
    Bool(bool),
    /// An interest set or a ready set.
    Ops(Ops),
    /// A key, or none.
    Key(Option<KeyId>),
    /// A channel.
    Channel(ChannelId),
    /// A selector.
    Selector(SelectorId),
    /// An attachment, or none.
    Attachment(Option<Attachment>),
    /// A set of keys, in the order of their ids.
    Keys(Vec<KeyId>),
    /// The keys that callbacks were given, with their ready sets, in the order of their ids.
    Seen(Vec<(KeyId, Ops)>),
    /// The selection is waiting.
    Blocked,
    /// The selection found nothing in its whole time.
    Timeout,
    /// The call did not give a result.
    Failed(Failure),
    /// What the threads of a race were answered, and when.
    History(History),
}

impl Answer {
    /// A set of keys, given in any order.
    pub fn keys(keys: impl IntoIterator<Item = KeyId>) -> Self {
        Answer::Keys(sorted(keys))
    }

    /// What callbacks saw, given in any order.
    pub fn seen(keys: impl IntoIterator<Item = (KeyId, Ops)>) -> Self {
        Answer::Seen(sorted(keys))
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

/// Why a call gave no result. The first seven are Java's exceptions.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Failure {
    /// `IllegalArgumentException`
    IllegalArgument,
    /// `IllegalBlockingModeException`
    IllegalBlockingMode,
    /// `IllegalStateException`
    IllegalState,
    /// `ClosedChannelException`
    ClosedChannel,
    /// `ClosedSelectorException`
    ClosedSelector,
    /// `CancelledKeyException`
    CancelledKey,
    /// `UnsupportedOperationException`
    UnsupportedOperation,
    /// An I/O error.
    Io,
    /// The call did not come back.
    Hang,
    /// The subject lacks this step or kind.
    Unsupported,
    /// Anything else, which no rule allows.
    #[strum(default)]
    Other(Box<str>),
}

impl Failure {
    /// The failure that is written `!word`.
    pub fn named(word: &str) -> Self {
        word.parse().unwrap_or_else(|_| Failure::Other(word.into()))
    }
}

impl From<Failure> for Answer {
    fn from(failure: Failure) -> Self {
        Answer::Failed(failure)
    }
}

/// For each thread of a race, the calls that it got to make.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct History(pub Vec<Vec<Span>>);

/// One call of a race, between two ticks of a counter that all threads share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The call's result.
    pub answer: Answer,
    /// The tick taken just before the call.
    pub called: u32,
    /// The tick taken just after it.
    pub returned: u32,
}

/// An answer that the model allows, and the rule that says so.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    /// The answer.
    pub answer: Answer,
    /// The rule that had the last word on it.
    pub rule: Rule,
}
