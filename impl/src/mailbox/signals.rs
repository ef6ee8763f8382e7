//! Atomic wakeup: reasons to stop waiting are bits of one word, and the kernel is told only when
//! the selecting thread is really parked.

use std::io;
use std::sync::Arc;

use crate::provider::Waker;
use crate::sync::Mutex;
use crate::sync::atomic::AtomicU8;
use crate::sync::atomic::Ordering::{AcqRel, Acquire};

bitflags::bitflags! {
    /// Why a selection should not sleep.
    #[derive(Clone, Copy)]
    pub(crate) struct Signal: u8 {
        const WAKEUP = 1;
        const SELECTOR_CLOSED = 1 << 1;
        /// A descriptor waits for one of this selector's keys to be deregistered.
        const CHANNEL_CLOSED = 1 << 2;
        /// Look again, and perhaps sleep on: a thread was interrupted, or a stream connected.
        const RECHECK = 1 << 3;

        const ENDS_SELECTION =
            Self::WAKEUP.bits() | Self::SELECTOR_CLOSED.bits() | Self::CHANNEL_CLOSED.bits();
    }
}

/// The selecting thread is in the provider's wait, or about to be.
const PARKED: u8 = 1 << 6;
/// Someone has undertaken to end this parking.
const CLAIMED: u8 = 1 << 7;

pub(crate) struct Signals {
    word: AtomicU8,
    /// Used under the lock, so that closing the selector can close the descriptor behind it.
    waker: Mutex<Option<Arc<dyn Waker>>>,
}

impl Signals {
    pub(crate) fn new(waker: Arc<dyn Waker>) -> Self {
        Self { word: AtomicU8::new(0), waker: Mutex::new(Some(waker)) }
    }

    #[inline]
    pub(crate) fn raise(&self, signal: Signal) -> io::Result<()> {
        let before = self.word.fetch_or(signal.bits() | CLAIMED, AcqRel);
        if before & (PARKED | CLAIMED) == PARKED { self.wake() } else { Ok(()) }
    }

    fn wake(&self) -> io::Result<()> {
        let woken = self.waker.lock().as_ref().map_or(Ok(()), |waker| waker.wake());
        // After a failure, let the next caller try.
        woken.inspect_err(|_| _ = self.word.fetch_and(!CLAIMED, AcqRel))
    }

    #[inline]
    pub(crate) fn any(&self, signal: Signal) -> bool {
        self.word.load(Acquire) & signal.bits() != 0
    }

    /// Lowers `signal`, and tells whether it was raised.
    #[inline]
    pub(crate) fn take(&self, signal: Signal) -> bool {
        let raised = self.any(signal);
        if raised {
            self.word.fetch_and(!signal.bits(), AcqRel);
        }
        raised
    }

    /// Announces a sleep, unless a signal is raised. Any that comes later will use the waker.
    #[inline]
    pub(crate) fn park(&self) -> Option<Parked<'_>> {
        let park = |word| (word & Signal::all().bits() == 0).then_some(PARKED);
        self.word.fetch_update(AcqRel, Acquire, park).ok().map(|_| Parked(self))
    }

    pub(crate) fn drop_waker(&self) {
        self.waker.lock().take();
    }
}

/// Lasts as long as the selecting thread may be asleep.
pub(crate) struct Parked<'a>(&'a Signals);

impl Drop for Parked<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.word.fetch_and(!PARKED, AcqRel);
    }
}
