//! A selection, up to the moment when its ready keys are known.

use std::{io, mem};

use super::deadline::Deadline;
use super::dispatch::Dispatch;
use super::shared::Shared;
use super::updates::Updates;
use super::watchlist::Watchlist;
use crate::interrupt::is_interrupted_on;
use crate::mailbox::Signal;
use crate::sys::NO_WAIT;

/// What only the selecting thread touches.
pub(super) struct Engine<A: Send + 'static> {
    pub(super) watchlist: Watchlist<A>,
    updates: Updates<A>,
    /// Whether the last selection met a refusal by the provider.
    was_refused: bool,
}

impl<A: Send + 'static> Engine<A> {
    pub(super) fn new(dispatch: Dispatch) -> Self {
        Self { watchlist: Watchlist::new(dispatch), updates: Updates::new(), was_refused: false }
    }

    /// Steps 1 to 3. Tells whether the watchlist has ready keys to hand over.
    #[inline(always)]
    pub(super) fn select(&mut self, shared: &Shared<A>, deadline: Deadline) -> io::Result<bool> {
        self.updates.before_waiting(shared, &mut self.watchlist);
        let any_ready = self.wait(shared, deadline)?;
        // Before step 3, so that a selection which uses up a wakeup sees the cancels that preceded it.
        shared.mailbox.signals.take(Signal::WAKEUP);
        self.updates.after_waiting(shared, &mut self.watchlist);
        Ok(any_ready)
    }

    /// Step 2: asks for readiness until there is a reason to stop. Tells whether a key is ready.
    #[inline(always)]
    fn wait(&mut self, shared: &Shared<A>, deadline: Deadline) -> io::Result<bool> {
        let signals = &shared.mailbox.signals;
        let must_end = || signals.any(Signal::ENDS_SELECTION) || is_interrupted_on(signals);
        let was_refused = mem::take(&mut self.was_refused);
        loop {
            if shared.is_closed() {
                return Ok(false);
            }
            if signals.take(Signal::RECHECK) {
                self.updates.while_waiting(shared, &mut self.watchlist);
            }
            if let Some(error) = self.updates.take_refusal() {
                return self.refused(error, was_refused);
            }
            let timeout = deadline.remaining();
            let last = timeout == NO_WAIT || must_end();
            let parked = if last { None } else { signals.park() };
            if !last && parked.is_none() {
                continue;
            }
            let outcome = self.watchlist.wait(if last { NO_WAIT } else { timeout });
            drop(parked);
            match outcome {
                Ok(false) if !(last || must_end() || deadline.is_over()) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }

    /// A refusal fails one selection outright. If it lasts, it fails only those that have nothing
    /// else to report, so that one bad key cannot starve the others.
    #[cold]
    fn refused(&mut self, error: io::Error, again: bool) -> io::Result<bool> {
        self.was_refused = true;
        if again && self.watchlist.wait(NO_WAIT).unwrap_or(false) { Ok(true) } else { Err(error) }
    }
}
