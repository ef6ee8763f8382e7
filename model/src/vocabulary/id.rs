//! Stable identities: the step that creates an object chooses its id.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $(is $sort:ident)?),+) => {$(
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

        $(impl From<$name> for Object {
            fn from(id: $name) -> Object {
                Object::$sort(id)
            }
        })?
    )+};
}

ids! {
    /// Identifies a selector.
    SelectorId is Selector,
    /// Identifies a channel.
    ChannelId is Channel,
    /// Identifies a key.
    KeyId is Key,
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
