//! Direct dispatch: the default provider's wait is inlined into the selection.
//!
//! Each return after a system call is mispredicted, so the one call that a trait object cannot do
//! without costs a tenth of an idle selection.

use std::io;
use std::time::Duration;

use crate::provider::{DefaultProvider, Event, Provider};

/// A selector's provider.
pub(super) enum Dispatch {
    Direct(DefaultProvider),
    Boxed(Box<dyn Provider>),
}

impl Dispatch {
    #[inline]
    pub(super) fn provider(&mut self) -> &mut dyn Provider {
        match self {
            Self::Direct(provider) => provider,
            Self::Boxed(provider) => &mut **provider,
        }
    }

    #[inline(always)]
    pub(super) fn wait(
        &mut self,
        ready: &mut Vec<Event>,
        timeout: Option<Duration>,
    ) -> io::Result<()> {
        match self {
            Self::Direct(provider) => provider.wait(ready, timeout),
            Self::Boxed(provider) => provider.wait(ready, timeout),
        }
    }
}
