//! Sets of operations.

use std::fmt;

bitflags::bitflags! {
    /// A set of operations: what a key is interested in, or ready for. The bits are Java's.
    ///
    /// An error or a hang-up makes a channel ready for everything in its key's interest.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Ops: u8 {
        /// Data waits, or the peer has shut its output.
        const READ = 1;
        /// The send buffer has room, or the channel's own output is shut.
        const WRITE = 4;
        /// The handshake is over, and `finish_connect` has not been called.
        const CONNECT = 8;
        /// A connection waits.
        const ACCEPT = 16;
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { f.write_str("none") } else { bitflags::parser::to_writer(self, f) }
    }
}
