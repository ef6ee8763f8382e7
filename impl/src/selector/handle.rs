//! The selector as users hold it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::deadline::Deadline;
use super::dispatch::Dispatch;
use super::engine::Engine;
use super::shared::Shared;
use super::turn::Core;
use super::views::{Keys, SelectedKeys};
use crate::error::Result;
use crate::key::SelectionKey;
use crate::mailbox::{Mailbox, Signal};
use crate::provider::{DefaultProvider, Provider};
use crate::sync::CheckedMutex;

/// Waits on many channels at once. Its keys have attachments of type `A`.
///
/// A handle is a cheap clone, equal to the other handles of its selector, and dropping the last one
/// closes it. Every call is safe from any thread; threads that select at once take turns.
///
/// # A selection
/// 1. Deregisters the cancelled keys, and takes each other key's interest as it is now.
/// 2. Asks which keys are ready. A blocking selection waits until one is, or until
///    [`wakeup`](Self::wakeup), an [`Interrupt`](crate::Interrupt), the end of its time, or the
///    closing of the selector or of a channel that has a key in it.
/// 3. Deregisters the keys that were cancelled meanwhile.
/// 4. Adds every ready key to the selected set, with a new ready set. A key that is there already
///    adds the new bits to its ready set.
/// 5. Uses up the wakeup, and gives the number of keys that were added or gained a bit.
///
/// So a ready key that is left in the selected set makes [`select`](Self::select) give 0 at once.
///
/// # Errors
/// On a closed selector all but `close`, `wakeup` and `is_open` fail with
/// [`ClosedSelector`](crate::Error::ClosedSelector). Selecting from inside a callback is an
/// [`IllegalState`](crate::Error::IllegalState). After an [`Io`](crate::Error::Io) error the selector
/// is usable, and has lost no event, update or wakeup.
pub struct Selector<A: Send + 'static = ()>(pub(super) Arc<Core<A>>);

impl<A: Send + 'static> Selector<A> {
    /// Opens a selector on the system's [`DefaultProvider`].
    pub fn open() -> Result<Self> {
        Ok(Self::over(Dispatch::Direct(DefaultProvider::open()?)))
    }

    /// Opens a selector on any provider.
    pub fn open_with(provider: Box<dyn Provider>) -> Self {
        Self::over(Dispatch::Boxed(provider))
    }

    fn over(mut dispatch: Dispatch) -> Self {
        Self(Arc::new_cyclic(|core: &Weak<Core<A>>| Core {
            shared: Shared::new(Mailbox::new(dispatch.provider().waker(), core.clone())),
            engine: CheckedMutex::new(Some(Engine::new(dispatch))),
        }))
    }

    /// Selects, waiting for as long as it takes.
    #[inline]
    pub fn select(&self) -> Result<usize> {
        self.0.select_into_set(Deadline::Never)
    }

    /// Selects, waiting at most `timeout`, rounded up to what the kernel can time. Zero means "do
    /// not wait", where in Java it means "for ever".
    #[inline]
    pub fn select_timeout(&self, timeout: Duration) -> Result<usize> {
        self.0.select_into_set(Deadline::after(timeout))
    }

    /// Selects without waiting.
    #[inline]
    pub fn select_now(&self) -> Result<usize> {
        self.0.select_into_set(Deadline::Now)
    }

    /// Like [`select`](Self::select), but gives each ready key a new ready set, passes it to
    /// `action`, and counts it. Nothing is added to the selected set.
    ///
    /// The action may do anything but select. A key that it cancels is skipped; a change of interest
    /// waits for the next selection; closing the selector ends this one with
    /// [`ClosedSelector`](crate::Error::ClosedSelector). If it panics, the wakeup is used up and the
    /// remaining keys wait for the next selection.
    ///
    /// ```
    /// use nio_selector::{Ops, Selector};
    ///
    /// let (selector, (_source, sink)) = (Selector::open()?, nio_selector::pipe()?);
    /// sink.register(&selector, Ops::WRITE, "sink")?;
    /// let mut seen = Vec::new();
    /// selector.select_each(|key| seen.push(*key.attachment()))?;
    /// assert_eq!(seen, ["sink"]);
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    #[inline(always)]
    pub fn select_each(&self, action: impl FnMut(&SelectionKey<A>)) -> Result<usize> {
        self.0.select_each(Deadline::Never, action)
    }

    /// [`select_each`](Self::select_each) with the timeout of
    /// [`select_timeout`](Self::select_timeout).
    #[inline(always)]
    pub fn select_each_timeout(
        &self,
        timeout: Duration,
        action: impl FnMut(&SelectionKey<A>),
    ) -> Result<usize> {
        self.0.select_each(Deadline::after(timeout), action)
    }

    /// [`select_each`](Self::select_each) without waiting.
    #[inline(always)]
    pub fn select_each_now(&self, action: impl FnMut(&SelectionKey<A>)) -> Result<usize> {
        self.0.select_each(Deadline::Now, action)
    }

    /// Ends the blocked selection, or else the next selection of any form. Many calls count as one.
    /// It fails only if the kernel refuses to wake the thread, and the wakeup then stays pending.
    ///
    /// ```
    /// let selector = nio_selector::Selector::<()>::open()?;
    /// let handle = selector.clone();
    /// std::thread::spawn(move || handle.wakeup());
    /// assert_eq!(selector.select()?, 0);
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    #[inline]
    pub fn wakeup(&self) -> Result<()> {
        Ok(self.0.shared.mailbox.signals.raise(Signal::WAKEUP)?)
    }

    /// The key set.
    pub fn keys(&self) -> Result<Keys<'_, A>> {
        self.0.shared.check_open().map(|()| Keys(&self.0.shared))
    }

    /// The selected set.
    #[inline]
    pub fn selected_keys(&self) -> Result<SelectedKeys<'_, A>> {
        self.0.shared.check_open().map(|()| SelectedKeys(&self.0.shared))
    }

    /// False once [`close`](Self::close) was called.
    pub fn is_open(&self) -> bool {
        self.0.shared.check_open().is_ok()
    }

    /// Ends a blocked selection, invalidates and deregisters every key, and leaves the channels
    /// open. It waits for another thread's callback to return, so do not hold an attachment that the
    /// callback wants. Later calls do nothing.
    ///
    /// It fails only if the kernel refuses to wake the blocked thread; call it again then.
    pub fn close(&self) -> Result<()> {
        self.0.close()
    }
}

impl<A: Send + 'static> SelectionKey<A> {
    /// The key's selector, even a closed one; `None` once all its handles are dropped.
    pub fn selector(&self) -> Option<Selector<A>> {
        self.0.page.mailbox.selector.upgrade()?.downcast().ok().map(Selector)
    }
}

impl<A: Send + 'static> Clone for Selector<A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<A: Send + 'static> PartialEq for Selector<A> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<A: Send + 'static> Eq for Selector<A> {}

impl<A: Send + 'static> Hash for Selector<A> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl<A: Send + 'static> fmt::Debug for Selector<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selector").field("open", &self.is_open()).finish_non_exhaustive()
    }
}
