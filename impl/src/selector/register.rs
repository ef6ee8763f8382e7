//! Registering a channel with a selector.

use std::any::Any;
use std::sync::Arc;

use super::handle::Selector;
use crate::channel::{Channel, Registration, Status};
use crate::error::{Error, Result, check_ops};
use crate::key::{Key, SelectionKey};
use crate::ops::Ops;
use crate::sync::atomic::Ordering::Release;

impl Channel {
    /// Gives this channel's key in `selector`, with that interest and attachment: the existing key
    /// if there is one, else a new one. It never waits for a selection, and counts from the next.
    ///
    /// # Errors
    /// In this order, and nothing changes: [`Error::IllegalArgument`] for operations that the channel
    /// lacks, [`Error::ClosedChannel`], [`Error::IllegalBlockingMode`] for a blocking channel,
    /// [`Error::ClosedSelector`], [`Error::CancelledKey`] if the existing key is cancelled and not
    /// yet deregistered, [`Error::IllegalState`] if this thread has borrowed its attachment.
    ///
    /// ```
    /// use nio_selector::{Ops, Selector};
    ///
    /// let (selector, (source, _sink)) = (Selector::open()?, nio_selector::pipe()?);
    /// let key = source.register(&selector, Ops::empty(), "paused")?;
    /// assert_eq!(source.register(&selector, Ops::READ, "reading")?, key);
    /// assert_eq!((key.interest_ops()?, *key.attachment()), (Ops::READ, "reading"));
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    pub fn register<A: Send + 'static>(
        &self,
        selector: &Selector<A>,
        interest: Ops,
        attachment: A,
    ) -> Result<SelectionKey<A>> {
        check_ops(interest, self.valid_ops())?;
        let shared = &selector.0.shared;
        loop {
            let mut state = self.lock();
            self.check_open(&state)?;
            if self.is_blocking() {
                return Err(Error::IllegalBlockingMode);
            }
            let mut table = shared.table.lock();
            shared.check_open()?;
            let Some(key) = state.links.key_in(shared.id()).and_then(typed::<A>) else {
                let key = table.insert(&shared.mailbox, |page, slot| {
                    SelectionKey(Arc::new(Key::new(self.clone(), page, slot, interest, attachment)))
                });
                shared.any_arrivals.store(true, Release);
                state.links.add(shared.id(), Arc::<Key<A>>::downgrade(&key.0));
                return Ok(key);
            };
            if !key.0.is(Status::Valid) {
                return Err(Error::CancelledKey);
            }
            // The attachment's borrower may want these locks.
            drop((table, state));
            let mut current = key.try_attachment()?;
            if key.set_interest_ops(interest).is_ok() {
                let _old = std::mem::replace(&mut *current, attachment);
                drop(current);
                return Ok(key.clone());
            }
            // The key became invalid meanwhile: start again, to find out what that means.
        }
    }

    /// This channel's key in `selector`, even a cancelled one that is not yet deregistered.
    pub fn key_for<A: Send + 'static>(&self, selector: &Selector<A>) -> Option<SelectionKey<A>> {
        self.lock().links.key_in(selector.0.shared.id()).and_then(typed)
    }
}

fn typed<A: Send + 'static>(key: Arc<dyn Registration>) -> Option<SelectionKey<A>> {
    (key as Arc<dyn Any + Send + Sync>).downcast().ok().map(SelectionKey)
}
