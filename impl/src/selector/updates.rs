//! Steps 1 and 3 of a selection: what other threads have done is carried into the watchlist.

use std::sync::Arc;
use std::{io, mem};

use super::key_table::KeyTable;
use super::shared::Shared;
use super::watchlist::{Refresh, Watchlist};
use crate::channel::Status;
use crate::key::SelectionKey;
use crate::mailbox::{Page, take_changes};
use crate::slot::Slot;
use crate::sync::atomic::Ordering::{Acquire, Release};

/// A work list keeps its memory between selections up to this many keys.
const KEPT_CAPACITY: usize = 2048;

/// Work on its way to the watchlist. Between selections, only what the provider refused is left.
pub(super) struct Updates<A: Send + 'static> {
    pages: Vec<Arc<Page>>,
    /// Keys that are in the key set, and not yet in the watchlist.
    arriving: Vec<SelectionKey<A>>,
    /// Keys that are out of the key set, and still in the watchlist.
    leaving: Vec<SelectionKey<A>>,
    /// Keys that are done with. Dropping them runs users' code, so it comes last in a step.
    gone: Vec<SelectionKey<A>>,
    refusals: Refusals,
}

#[derive(Default)]
struct Refusals {
    /// Keys that the provider would not watch.
    unarmed: Vec<Slot>,
    latest: Option<io::Error>,
}

impl Refusals {
    #[inline]
    fn note(&mut self, slot: Slot, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.unarmed.push(slot);
            self.latest = Some(error);
        }
    }
}

impl<A: Send + 'static> Updates<A> {
    pub(super) fn new() -> Self {
        let (arriving, leaving, gone) = Default::default();
        Self { pages: Vec::new(), arriving, leaving, gone, refusals: Refusals::default() }
    }

    /// Step 1: deregisters the cancelled keys, and takes the others' interest.
    #[inline(always)]
    pub(super) fn before_waiting(&mut self, shared: &Shared<A>, watchlist: &mut Watchlist<A>) {
        let refused = !self.leaving.is_empty() || !self.refusals.unarmed.is_empty();
        if refused || shared.mailbox.any_cancelled() || shared.any_arrivals.load(Acquire) {
            self.change_keys(shared, watchlist);
        }
        take_changes(&shared.mailbox, &self.pages, |slot| {
            self.refusals.note(slot, watchlist.refresh(slot, Refresh::Interest));
        });
        self.drop_gone();
    }

    /// Step 2: a stream's connection moved on, so the same interest means other events.
    #[cold]
    pub(super) fn while_waiting(&mut self, shared: &Shared<A>, watchlist: &mut Watchlist<A>) {
        let reconnected = shared.mailbox.lock().take_reconnected();
        for slot in reconnected {
            self.refusals.note(slot, watchlist.refresh(slot, Refresh::Connection));
        }
    }

    /// Step 3: deregisters the keys that were cancelled meanwhile.
    #[inline]
    pub(super) fn after_waiting(&mut self, shared: &Shared<A>, watchlist: &mut Watchlist<A>) {
        if shared.mailbox.any_cancelled() {
            self.take_cancelled(shared, &mut shared.table.lock());
            self.forget_leaving(watchlist);
            self.drop_gone();
        }
    }

    /// Why the watchlist is not as it should be. The next selection asks the provider again.
    #[inline]
    pub(super) fn take_refusal(&mut self) -> Option<io::Error> {
        self.refusals.latest.take()
    }

    fn change_keys(&mut self, shared: &Shared<A>, watchlist: &mut Watchlist<A>) {
        {
            // One lock for both, so that a cancel and a later register are seen in that order.
            let mut table = shared.table.lock();
            if shared.mailbox.any_cancelled() {
                self.take_cancelled(shared, &mut table);
            }
            shared.any_arrivals.store(false, Release);
            table.arrivals.append(&mut self.arriving);
            mem::swap(&mut table.arrivals, &mut self.arriving);
            self.pages.extend_from_slice(&table.pages[self.pages.len()..]);
        }
        self.refusals.latest = None;
        self.forget_leaving(watchlist);
        let mut unarmed = mem::take(&mut self.refusals.unarmed);
        unarmed.sort_unstable();
        unarmed.dedup();
        for slot in unarmed {
            self.refusals.note(slot, watchlist.refresh(slot, Refresh::Both));
        }
        self.adopt_arriving(watchlist);
    }

    fn take_cancelled(&mut self, shared: &Shared<A>, table: &mut KeyTable<A>) {
        let mut notices = shared.mailbox.lock();
        self.leaving.extend(notices.take_cancelled().filter_map(|slot| table.remove(slot)));
        self.leaving.iter().for_each(|key| key.0.set_status(&notices, Status::Deregistered));
    }

    fn forget_leaving(&mut self, watchlist: &mut Watchlist<A>) {
        let forgotten = self.leaving.extract_if(.., |key| {
            watchlist.forget(key).map_err(|error| self.refusals.latest = Some(error)).is_ok()
        });
        self.gone.extend(forgotten.inspect(|key| key.channel().unlink(&*key.0)));
        self.leaving.shrink_to(KEPT_CAPACITY);
    }

    fn adopt_arriving(&mut self, watchlist: &mut Watchlist<A>) {
        let mut postponed = Vec::new();
        for key in self.arriving.drain(..) {
            let slot = key.0.slot;
            if key.0.is(Status::Deregistered) {
                self.gone.push(key);
            } else if let Err(key) = watchlist.adopt(key) {
                postponed.push(key);
            } else {
                self.refusals.note(slot, watchlist.refresh(slot, Refresh::Both));
            }
        }
        self.arriving.append(&mut postponed);
        self.arriving.shrink_to(KEPT_CAPACITY);
    }

    #[inline]
    fn drop_gone(&mut self) {
        if !self.gone.is_empty() {
            self.gone.clear();
            self.gone.shrink_to(KEPT_CAPACITY);
        }
    }
}

impl<A: Send + 'static> Drop for Updates<A> {
    fn drop(&mut self) {
        self.leaving.iter().for_each(|key| key.channel().unlink(&*key.0));
    }
}
