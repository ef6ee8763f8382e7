//! Between a key's operations and the kernel's events.

use crate::ops::Ops;
use crate::provider::Events;

const INPUT: Ops = Ops::READ.union(Ops::ACCEPT);
const OUTPUT: Ops = Ops::WRITE.union(Ops::CONNECT);

/// A key's interest as a selection took it, and what its channel's connection allows.
#[derive(Clone, Copy, Default)]
pub(super) struct Question {
    pub(super) interest: Ops,
    pub(super) possible: Ops,
}

impl Question {
    /// The events that would make the key ready, and no others: asking for more would spin.
    #[inline]
    pub(super) fn events(self) -> Events {
        let ops = self.interest & self.possible;
        Events::IN.when(ops.intersects(INPUT))
            | Events::OUT.when(ops.intersects(OUTPUT))
            | Events::FAILED.when(!self.interest.is_empty())
    }

    /// The operations that `events` make the key ready for.
    #[inline]
    pub(super) fn answer(self, events: Events) -> Ops {
        if events.contains(Events::FAILED) {
            return self.interest;
        }
        let mut ops = Ops::empty();
        ops.set(INPUT, events.contains(Events::IN));
        ops.set(OUTPUT, events.contains(Events::OUT));
        ops & self.interest & self.possible
    }
}
