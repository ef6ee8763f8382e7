//! Taking turns to select, handing over the ready keys, and closing.

use super::deadline::Deadline;
use super::engine::Engine;
use super::shared::Shared;
use crate::channel::Status;
use crate::error::{Error, Result};
use crate::key::SelectionKey;
use crate::sync::{CheckedGuard, CheckedMutex};

/// A selector. Dropping it closes it.
pub(super) struct Core<A: Send + 'static> {
    pub(super) shared: Shared<A>,
    /// `None` once the selector is closed and no selection is running.
    pub(super) engine: CheckedMutex<Option<Engine<A>>>,
}

/// The right to use the engine. Whoever gives it up on a closed selector clears everything away.
struct Turn<'a, A: Send + 'static> {
    shared: &'a Shared<A>,
    engine: CheckedGuard<'a, Option<Engine<A>>>,
}

impl<A: Send + 'static> Drop for Turn<'_, A> {
    #[inline]
    fn drop(&mut self) {
        if self.shared.is_closed() {
            self.clear_away();
        }
    }
}

impl<A: Send + 'static> Turn<'_, A> {
    #[cold]
    fn clear_away(&mut self) {
        let _keys = self.shared.release();
        self.engine.value.take();
    }
}

impl<A: Send + 'static> Core<A> {
    /// Gives `None` if it is this thread's turn already: we are in a callback, or in the drop of an
    /// attachment.
    #[inline]
    fn turn(&self) -> Option<Turn<'_, A>> {
        Some(Turn { engine: self.engine.lock()?, shared: &self.shared })
    }

    /// Runs a selection, in which `deliver` is step 4.
    #[inline(always)]
    fn select(
        &self,
        deadline: Deadline,
        deliver: impl FnOnce(&Engine<A>) -> Result<usize>,
    ) -> Result<usize> {
        let mut turn = self.turn();
        self.shared.check_open()?;
        let Some(engine) = turn.as_mut().and_then(|turn| turn.engine.value.as_mut()) else {
            return Err(Error::IllegalState("this thread is already selecting on the selector"));
        };
        if engine.select(&self.shared, deadline)? { deliver(engine) } else { Ok(0) }
    }

    pub(super) fn select_into_set(&self, deadline: Deadline) -> Result<usize> {
        self.select(deadline, |engine| {
            let mut table = self.shared.table.lock();
            if self.shared.is_closed() {
                return Ok(0);
            }
            Ok(engine
                .watchlist
                .ready()
                .filter(|&(key, ops)| table.selected.select(key, ops))
                .count())
        })
    }

    #[inline(always)]
    pub(super) fn select_each(
        &self,
        deadline: Deadline,
        mut action: impl FnMut(&SelectionKey<A>),
    ) -> Result<usize> {
        self.select(deadline, |engine| {
            let mut count = 0;
            for (key, ops) in engine.watchlist.ready().filter(|(key, _)| key.0.is(Status::Valid)) {
                key.0.set_ready(ops);
                action(key);
                count += 1;
                self.shared.check_open()?;
            }
            Ok(count)
        })
    }

    pub(super) fn close(&self) -> Result<()> {
        self.shared.mark_closed()?;
        if self.turn().is_none() {
            // The selection further up this stack will not call the provider again.
            self.shared.release();
        }
        Ok(())
    }
}

impl<A: Send + 'static> Drop for Core<A> {
    fn drop(&mut self) {
        // Only waking a selection can fail, and none can be running.
        self.close().ok();
    }
}
