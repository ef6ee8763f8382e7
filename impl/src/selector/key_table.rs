//! The key set and the selected set.

use std::sync::Arc;

use super::selected_set::SelectedSet;
use crate::key::SelectionKey;
use crate::mailbox::{Mailbox, Page};
use crate::slot::{Slot, SlotTable};

/// No key is dropped for the last time under this table's lock, as that would run users' code.
pub(super) struct KeyTable<A> {
    keys: SlotTable<Option<SelectionKey<A>>>,
    pub(super) selected: SelectedSet<A>,
    /// The keys that were registered since the last selection began.
    pub(super) arrivals: Vec<SelectionKey<A>>,
    pub(super) pages: Vec<Arc<Page>>,
    vacated: Vec<Slot>,
    slots_used: usize,
}

impl<A> KeyTable<A> {
    pub(super) fn new() -> Self {
        Self {
            keys: SlotTable::default(),
            selected: SelectedSet(Vec::new()),
            arrivals: Vec::new(),
            pages: Vec::new(),
            vacated: Vec::new(),
            slots_used: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.slots_used - self.vacated.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &SelectionKey<A>> {
        self.keys.values().flatten()
    }

    /// Adds the key that `make` builds for a free slot.
    #[inline]
    pub(super) fn insert(
        &mut self,
        mailbox: &Arc<Mailbox>,
        make: impl FnOnce(Arc<Page>, Slot) -> SelectionKey<A>,
    ) -> SelectionKey<A> {
        let slot = self.vacated.pop().unwrap_or_else(|| {
            self.slots_used += 1;
            Slot::at(self.slots_used - 1)
        });
        if Page::number(slot) == self.pages.len() {
            self.pages.push(Arc::new(Page::new(mailbox.clone())));
        }
        let key = make(self.pages[Page::number(slot)].clone(), slot);
        *self.keys.entry(slot) = Some(key.clone());
        self.arrivals.push(key.clone());
        key
    }

    /// Takes a key out of both sets.
    #[inline]
    pub(super) fn remove(&mut self, slot: Slot) -> Option<SelectionKey<A>> {
        let key = self.keys.get_mut(slot)?.take()?;
        self.selected.remove(&key);
        self.vacated.push(slot);
        Some(key)
    }
}
