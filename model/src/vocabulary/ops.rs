//! Sets of operations.

bitflags::bitflags! {
    /// An interest set or a ready set, with Java's bit values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Ops: u8 {
        /// `OP_READ`
        const READ = 1;
        /// `OP_WRITE`
        const WRITE = 4;
        /// `OP_CONNECT`
        const CONNECT = 8;
        /// `OP_ACCEPT`
        const ACCEPT = 16;
    }
}
