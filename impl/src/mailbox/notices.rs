//! The cancelled set, and the other news that keys leave for their selector.

use std::any::Any;
use std::sync::{Arc, Weak};

use super::signals::{Signal, Signals};
use crate::provider::Waker;
use crate::slot::Slot;
use crate::sync::atomic::Ordering::{Acquire, Release};
use crate::sync::atomic::{AtomicBool, AtomicU64};
use crate::sync::{Mutex, MutexGuard};

/// The part of a selector that its keys hold. It names keys by slot, so it makes no cycle.
pub(crate) struct Mailbox {
    pub(crate) signals: Arc<Signals>,
    pub(crate) selector: Weak<dyn Any + Send + Sync>,
    /// The top level of the update queue: see [`super::changes`].
    pub(super) changed_pages: AtomicU64,
    any_cancelled: AtomicBool,
    lists: Mutex<Lists>,
}

#[derive(Default)]
struct Lists {
    cancelled: Vec<Slot>,
    reconnected: Vec<Slot>,
}

/// The locked lists. A key's status changes only under this lock.
pub(crate) struct Notices<'a> {
    mailbox: &'a Mailbox,
    lists: MutexGuard<'a, Lists>,
}

impl Mailbox {
    pub(crate) fn new(waker: Arc<dyn Waker>, selector: Weak<dyn Any + Send + Sync>) -> Self {
        Self {
            signals: Arc::new(Signals::new(waker)),
            selector,
            changed_pages: AtomicU64::new(0),
            any_cancelled: AtomicBool::new(false),
            lists: Mutex::default(),
        }
    }

    #[inline]
    pub(crate) fn lock(&self) -> Notices<'_> {
        Notices { mailbox: self, lists: self.lists.lock() }
    }

    #[inline]
    pub(crate) fn any_cancelled(&self) -> bool {
        self.any_cancelled.load(Acquire)
    }
}

impl Notices<'_> {
    #[inline]
    pub(crate) fn post_cancelled(&mut self, slot: Slot) {
        self.lists.cancelled.push(slot);
        self.mailbox.any_cancelled.store(true, Release);
    }

    /// Empties the cancelled set. The closed channels among them need no more attention.
    #[inline]
    pub(crate) fn take_cancelled(&mut self) -> impl Iterator<Item = Slot> {
        self.mailbox.any_cancelled.store(false, Release);
        self.mailbox.signals.take(Signal::CHANNEL_CLOSED);
        self.lists.cancelled.drain(..)
    }

    /// Says that a stream's connection moved on, which happens at most twice in its life.
    pub(crate) fn post_reconnected(&mut self, slot: Slot) {
        self.lists.reconnected.push(slot);
    }

    pub(crate) fn take_reconnected(&mut self) -> Vec<Slot> {
        std::mem::take(&mut self.lists.reconnected)
    }
}
