//! What a channel knows of its keys.

use std::any::Any;
use std::io;
use std::sync::{Arc, Weak};

use smallvec::SmallVec;

/// Where a key is in its life. It only moves forwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Valid,
    Cancelled,
    Deregistered,
}

/// A key as its channel sees it, whatever the type of its attachment.
pub(crate) trait Registration: Any + Send + Sync {
    fn is(&self, status: Status) -> bool;
    fn channel_closed(&self) -> io::Result<()>;
    fn channel_reconnected(&self) -> io::Result<()>;
}

/// Tells selectors apart for as long as they have keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SelectorId(pub(crate) usize);

/// The keys for whose sake the descriptor must stay open. A deregistered key is among them until
/// its provider has let go. Its selector holds each of them, so none is ever dropped from here.
#[derive(Default)]
pub(crate) struct Links(SmallVec<[(SelectorId, Weak<dyn Registration>); 1]>);

impl Links {
    #[inline]
    pub(crate) fn add(&mut self, selector: SelectorId, key: Weak<dyn Registration>) {
        self.0.push((selector, key));
    }

    #[inline]
    pub(super) fn remove(&mut self, key: &dyn Registration) {
        let is_key = |(_, link): &(_, Weak<_>)| std::ptr::addr_eq(link.as_ptr(), key);
        if let Some(position) = self.0.iter().position(is_key) {
            self.0.swap_remove(position);
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Arc<dyn Registration>> {
        self.0.iter().filter_map(|(_, key)| key.upgrade())
    }

    /// The channel's key in that selector's key set.
    #[inline]
    pub(crate) fn key_in(&self, selector: SelectorId) -> Option<Arc<dyn Registration>> {
        let theirs = self.0.iter().filter(|(id, _)| *id == selector);
        theirs.filter_map(|(_, key)| key.upgrade()).find(|key| !key.is(Status::Deregistered))
    }

    /// Tells every key, even after a failure, and gives the first failure.
    pub(super) fn tell(&self, news: fn(&dyn Registration) -> io::Result<()>) -> io::Result<()> {
        let mut outcome = Ok(());
        for key in self.keys() {
            outcome = outcome.and(news(&*key));
        }
        outcome
    }
}
