//! What a selector asks of a provider.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::event::{Event, Events, Source};

/// A level-triggered source of kernel events, for one selector.
///
/// Only the selecting thread calls it. A descriptor is watched under one token at a time (unless
/// `unwatch` keeps failing), and stays open until it is unwatched or the provider has had its last
/// call. A call that fails must change nothing: the selector reports the error, and asks again in its
/// next selection.
///
/// `Launcher::provider`, in the crate `nio-conformance`, holds a provider to the specification.
pub trait Provider: Send {
    /// The means to end a [`wait`](Self::wait) from another thread. Asked for once.
    fn waker(&self) -> Arc<dyn Waker>;

    /// Starts to watch `source` for `events`, which always include [`Events::FAILED`].
    fn watch(&mut self, source: Source, events: Events) -> io::Result<()>;

    /// Replaces the events that `source` is watched for.
    fn rewatch(&mut self, source: Source, events: Events) -> io::Result<()>;

    /// Stops watching `source`.
    fn unwatch(&mut self, source: Source) -> io::Result<()>;

    /// Adds one event to `ready`, which is empty, for **every** source that is ready. If none is,
    /// sleeps until one is, the waker is used, or `timeout` is over (`None` is for ever).
    ///
    /// It may return early with nothing, or with [`io::ErrorKind::Interrupted`]: the selector keeps
    /// the deadline, and waits again. It must not round a timeout down to zero.
    fn wait(&mut self, ready: &mut Vec<Event>, timeout: Option<Duration>) -> io::Result<()>;
}

/// Ends a provider's wait.
pub trait Waker: Send + Sync {
    /// Ends the current [`Provider::wait`], or else the next. It never blocks.
    fn wake(&self) -> io::Result<()>;
}

/// Makes the one call, if any, that takes `source` from the events `before` to those `after`.
/// No events stand for not being watched.
#[inline]
pub(crate) fn change_watch(
    provider: &mut (impl Provider + ?Sized),
    source: Source,
    before: Events,
    after: Events,
) -> io::Result<()> {
    if before == after {
        Ok(())
    } else if before.is_empty() {
        provider.watch(source, after)
    } else if after.is_empty() {
        provider.unwatch(source)
    } else {
        provider.rewatch(source, after)
    }
}
