//! Java's thread interrupt, as far as selections feel it.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use crate::error::Result;
use crate::mailbox::{Signal, Signals};
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::{AcqRel, Acquire};
use crate::sync::{Mutex, per_thread};

/// A handle by which any thread can interrupt one thread's selections.
///
/// The status is sticky: it ends that thread's blocked selection, and every later one at once, until
/// the thread calls [`Interrupt::take`]. It never touches a selector's wakeup, and unlike Java's it
/// does not end or close a blocking channel's I/O. A thread that waits for its turn to select goes on
/// waiting for it.
///
/// ```
/// use nio_selector::{Interrupt, Selector};
///
/// let selector = Selector::<()>::open()?;
/// let handle = Interrupt::current();
/// std::thread::spawn(move || handle.interrupt());
/// assert_eq!(selector.select()?, 0);
/// assert!(Interrupt::take());
/// # Ok::<(), nio_selector::Error>(())
/// ```
#[derive(Clone)]
pub struct Interrupt(Arc<Status>);

struct Status {
    interrupted: AtomicBool,
    /// Of the selector on which the thread last blocked. If it has left, a recheck does no harm.
    signals: Mutex<Option<Arc<Signals>>>,
}

struct ThisThread {
    handle: Interrupt,
    /// A copy of the handle's, to compare without its lock.
    signals: Option<Arc<Signals>>,
}

// `None` until the thread asks for a handle: till then nobody can interrupt it.
per_thread! { static THIS_THREAD: RefCell<Option<ThisThread>> = RefCell::new(None); }

#[inline]
fn ask_this_thread(question: impl FnOnce(&mut ThisThread) -> bool) -> bool {
    THIS_THREAD.try_with(|this| this.borrow_mut().as_mut().is_some_and(question)).unwrap_or(false)
}

impl Interrupt {
    /// The handle of the calling thread. Once the thread is dropping its thread-locals, the handle
    /// may no longer reach it.
    pub fn current() -> Self {
        let first = || {
            let status = Status { interrupted: AtomicBool::new(false), signals: Mutex::new(None) };
            ThisThread { handle: Self(Arc::new(status)), signals: None }
        };
        THIS_THREAD
            .try_with(|this| this.borrow_mut().get_or_insert_with(first).handle.clone())
            .unwrap_or_else(|_| first().handle)
    }

    /// Sets the thread's status. It fails only if the kernel refuses to wake the thread.
    pub fn interrupt(&self) -> Result<()> {
        self.0.interrupted.swap(true, AcqRel);
        match &*self.0.signals.lock() {
            Some(signals) => Ok(signals.raise(Signal::RECHECK)?),
            None => Ok(()),
        }
    }

    /// Whether the thread's status is set.
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Acquire)
    }

    /// Clears the calling thread's status and tells whether it was set: `Thread.interrupted()`.
    pub fn take() -> bool {
        ask_this_thread(|this| this.handle.0.interrupted.swap(false, AcqRel))
    }
}

/// Whether the calling thread's status is set. If not, a later interrupt will reach `signals`.
#[inline]
pub(crate) fn is_interrupted_on(signals: &Arc<Signals>) -> bool {
    ask_this_thread(|this| {
        if !this.signals.as_ref().is_some_and(|known| Arc::ptr_eq(known, signals)) {
            this.signals = Some(signals.clone());
            *this.handle.0.signals.lock() = Some(signals.clone());
        }
        this.handle.is_interrupted()
    })
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interrupt").field("interrupted", &self.is_interrupted()).finish()
    }
}
