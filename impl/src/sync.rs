//! The seam for the model checker: every lock, atomic and thread-local comes from here, and is
//! loom's in the crate's unit tests (see `model_check`).

use std::cell::Cell;
use std::sync::PoisonError;

#[cfg(test)]
use loom as runtime;
#[cfg(not(test))]
use std as runtime;

pub(crate) use runtime::sync::{MutexGuard, atomic};

use atomic::{AtomicU32, Ordering::Relaxed};

/// Declares a thread-local with a constant initial value, a form that loom's macro lacks.
macro_rules! per_thread {
    (static $name:ident: $type:ty = $value:expr;) => {
        #[cfg(test)]
        loom::thread_local!(static $name: $type = $value);
        #[cfg(not(test))]
        std::thread_local!(static $name: $type = const { $value });
    };
}
pub(crate) use per_thread;

/// A mutex without poisoning: users' code runs only where what the lock guards is consistent.
#[derive(Default)]
pub(crate) struct Mutex<T>(runtime::sync::Mutex<T>);

impl<T> Mutex<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(runtime::sync::Mutex::new(value))
    }

    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A mutex that users' code runs under. It refuses the thread that holds it, and so turns a
/// deadlock into an error.
pub(crate) struct CheckedMutex<T> {
    holder: AtomicU32,
    mutex: Mutex<T>,
}

pub(crate) struct CheckedGuard<'a, T> {
    holder: &'a AtomicU32,
    pub(crate) value: MutexGuard<'a, T>,
}

const NOBODY: u32 = 0;

impl<T> CheckedMutex<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { holder: AtomicU32::new(NOBODY), mutex: Mutex::new(value) }
    }

    /// Gives `None` if this thread already holds the lock.
    #[inline]
    pub(crate) fn lock(&self) -> Option<CheckedGuard<'_, T>> {
        let this_thread = thread_number();
        // Only this thread ever writes its own number, so no ordering is needed.
        if self.holder.load(Relaxed) == this_thread {
            return None;
        }
        let value = self.mutex.lock();
        self.holder.store(this_thread, Relaxed);
        Some(CheckedGuard { holder: &self.holder, value })
    }
}

impl<T> Drop for CheckedGuard<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.holder.store(NOBODY, Relaxed);
    }
}

#[inline]
fn thread_number() -> u32 {
    static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(1);
    per_thread! { static NUMBER: Cell<u32> = Cell::new(NOBODY); }
    NUMBER.with(|number| {
        while number.get() == NOBODY {
            number.set(NEXT.fetch_add(1, Relaxed));
        }
        number.get()
    })
}
