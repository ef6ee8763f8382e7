//! Users' views of the key set and the selected set. They hold no lock between calls, so anything
//! may be done while one is alive or being iterated.

use std::collections::VecDeque;
use std::{fmt, mem, vec};

use super::shared::Shared;
use crate::channel::Status;
use crate::key::SelectionKey;

/// A live, read-only view of a selector's keys. A cancelled key is among them until a selection
/// deregisters it. The order of keys means nothing.
///
/// Keys cannot be removed through it:
///
/// ```compile_fail,E0599
/// # fn misuse(selector: nio_selector::Selector, key: nio_selector::SelectionKey<()>) {
/// selector.keys().unwrap().remove(&key);
/// # }
/// ```
///
/// ```compile_fail,E0599
/// # fn misuse(selector: nio_selector::Selector, key: nio_selector::SelectionKey<()>) {
/// selector.keys().unwrap().clear();
/// # }
/// ```
pub struct Keys<'a, A>(pub(super) &'a Shared<A>);

/// A live view of a selector's selected keys, which can remove but not add. The order of keys means
/// nothing.
///
/// Only a selection adds to it:
///
/// ```compile_fail,E0599
/// # fn misuse(selector: nio_selector::Selector, key: nio_selector::SelectionKey<()>) {
/// selector.selected_keys().unwrap().insert(key);
/// # }
/// ```
pub struct SelectedKeys<'a, A>(pub(super) &'a Shared<A>);

/// The keys that [`SelectedKeys::drain`] removed.
pub struct Drain<'a, A> {
    shared: &'a Shared<A>,
    keys: VecDeque<SelectionKey<A>>,
}

impl<A: Send + 'static> Keys<'_, A> {
    /// The number of keys.
    pub fn len(&self) -> usize {
        self.0.table.lock().len()
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `key` is among them.
    pub fn contains(&self, key: &SelectionKey<A>) -> bool {
        std::sync::Arc::ptr_eq(&key.0.page.mailbox, &self.0.mailbox)
            && !key.0.is(Status::Deregistered)
    }

    /// The keys as they are now.
    pub fn iter(&self) -> vec::IntoIter<SelectionKey<A>> {
        self.0.table.lock().iter().cloned().collect::<Vec<_>>().into_iter()
    }
}

impl<'a, A: Send + 'static> SelectedKeys<'a, A> {
    /// The number of selected keys.
    pub fn len(&self) -> usize {
        self.0.table.lock().selected.0.len()
    }

    /// Whether no key is selected.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `key` is selected.
    pub fn contains(&self, key: &SelectionKey<A>) -> bool {
        self.0.table.lock().selected.position(key).is_some()
    }

    /// A copy of the selected keys as they are now.
    pub fn iter(&self) -> vec::IntoIter<SelectionKey<A>> {
        self.0.table.lock().selected.0.clone().into_iter()
    }

    /// Removes `key`, and tells whether it was selected. Its ready set is left as it is.
    pub fn remove(&self, key: &SelectionKey<A>) -> bool {
        self.0.table.lock().selected.remove(key)
    }

    /// Removes every key.
    pub fn clear(&self) {
        self.0.table.lock().selected.0.clear();
    }

    /// Shows `keep` each key, and removes those that it answers false for.
    pub fn retain(&self, mut keep: impl FnMut(&SelectionKey<A>) -> bool) {
        for key in self.iter() {
            if !keep(&key) {
                self.remove(&key);
            }
        }
    }

    /// Removes every key at once, and gives them, without allocating. A key that is not reached is
    /// selected again by the next selection, if it is still ready.
    ///
    /// ```
    /// use nio_selector::{Ops, Selector};
    ///
    /// let (selector, (_source, sink)) = (Selector::open()?, nio_selector::pipe()?);
    /// let key = sink.register(&selector, Ops::WRITE, ())?;
    /// assert_eq!((selector.select()?, selector.select()?), (1, 0));
    /// assert!(selector.selected_keys()?.drain().eq([key]));
    /// assert_eq!(selector.select()?, 1);
    /// # Ok::<(), nio_selector::Error>(())
    /// ```
    #[inline]
    pub fn drain(&self) -> Drain<'a, A> {
        let selected = &mut self.0.table.lock().selected.0;
        let keys = if selected.is_empty() { Vec::new() } else { mem::take(selected) };
        Drain { shared: self.0, keys: keys.into() }
    }
}

impl<A> Iterator for Drain<'_, A> {
    type Item = SelectionKey<A>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.keys.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.keys.len(), Some(self.keys.len()))
    }
}

impl<A> ExactSizeIterator for Drain<'_, A> {}

/// Gives the list's memory back to the selected set.
impl<A> Drop for Drain<'_, A> {
    #[inline]
    fn drop(&mut self) {
        if self.keys.capacity() > 0 {
            self.keys.clear();
            let selected = &mut self.shared.table.lock().selected.0;
            if selected.capacity() == 0 {
                *selected = mem::take(&mut self.keys).into();
            }
        }
    }
}

impl<A: Send + 'static> fmt::Debug for Keys<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<A: Send + 'static> fmt::Debug for SelectedKeys<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<A> fmt::Debug for Drain<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.keys).finish()
    }
}
