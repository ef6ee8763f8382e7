//! How long a selection may wait.

use std::time::{Duration, Instant};

use crate::sys::NO_WAIT;

#[derive(Clone, Copy)]
pub(super) enum Deadline {
    Now,
    At(Instant),
    Never,
}

impl Deadline {
    #[inline]
    pub(super) fn after(timeout: Duration) -> Self {
        if timeout.is_zero() {
            return Self::Now;
        }
        Instant::now().checked_add(timeout).map_or(Self::Never, Self::At)
    }

    /// `None` is for ever.
    #[inline]
    pub(super) fn remaining(self) -> Option<Duration> {
        match self {
            Self::Now => NO_WAIT,
            Self::At(instant) => Some(instant.saturating_duration_since(Instant::now())),
            Self::Never => None,
        }
    }

    #[inline]
    pub(super) fn is_over(self) -> bool {
        self.remaining() == NO_WAIT
    }
}
