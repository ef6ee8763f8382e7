//! The selected set: a list in which each key remembers its place.

use crate::key::SelectionKey;
use crate::ops::Ops;
use crate::sync::atomic::Ordering::Relaxed;

/// A key is a member if it is found at the place that it remembers, so taking the whole list
/// empties the set without touching a key.
pub(super) struct SelectedSet<A>(pub(super) Vec<SelectionKey<A>>);

impl<A> SelectedSet<A> {
    #[inline]
    pub(super) fn position(&self, key: &SelectionKey<A>) -> Option<usize> {
        let position = key.0.selected_at.load(Relaxed) as usize;
        (self.0.get(position) == Some(key)).then_some(position)
    }

    /// Step 4 for one ready key. Tells whether it counts: it was added, or it gained a bit.
    #[inline]
    pub(super) fn select(&mut self, key: &SelectionKey<A>, ops: Ops) -> bool {
        if self.position(key).is_some() {
            let before = key.0.ready();
            key.0.set_ready(before | ops);
            return !before.contains(ops);
        }
        key.0.set_ready(ops);
        key.0.selected_at.store(self.0.len() as u32, Relaxed);
        self.0.push(key.clone());
        true
    }

    #[inline]
    pub(super) fn remove(&mut self, key: &SelectionKey<A>) -> bool {
        let Some(position) = self.position(key) else { return false };
        self.0.swap_remove(position);
        if let Some(moved) = self.0.get(position) {
            moved.0.selected_at.store(position as u32, Relaxed);
        }
        true
    }
}
