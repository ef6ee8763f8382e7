//! Stable identities: the step that creates an object chooses its id.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl From<$name> for usize {
            fn from(id: $name) -> usize {
                id.0 as usize
            }
        }

        impl From<usize> for $name {
            fn from(index: usize) -> $name {
                $name(index as u32)
            }
        }
    )+};
}

ids! {
    /// Identifies a selector.
    SelectorId,
    /// Identifies a channel.
    ChannelId,
    /// Identifies a key.
    KeyId,
    /// Identifies one of the threads of a race.
    ThreadId
}

/// Anything that has a name in a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    /// A selector.
    Selector(SelectorId),
    /// A channel.
    Channel(ChannelId),
    /// A key.
    Key(KeyId),
}
