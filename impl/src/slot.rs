//! Small dense numbers for keys, and tables indexed by them.

use std::ops::{Index, IndexMut};

/// A key's place in its selector's tables. It is reused once the key is deregistered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub(crate) u32);

impl Slot {
    /// There are fewer keys than descriptors, so every index fits.
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value for each slot. It grows by an eighth, since doubling would waste up to half of it.
pub(crate) struct SlotTable<T>(Vec<T>);

impl<T: Default> SlotTable<T> {
    /// The value of `slot`, which is the default if the table did not reach so far.
    #[inline]
    pub(crate) fn entry(&mut self, slot: Slot) -> &mut T {
        if slot.index() >= self.0.len() {
            self.grow_past(slot.index());
        }
        &mut self.0[slot.index()]
    }

    #[cold]
    fn grow_past(&mut self, index: usize) {
        let len = index + index / 8 + 8;
        self.0.reserve_exact(len - self.0.len());
        self.0.resize_with(len, T::default);
    }

    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> Option<&T> {
        self.0.get(slot.index())
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        self.0.get_mut(slot.index())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}

impl<T> Default for SlotTable<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<Slot> for SlotTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot.index()]
    }
}

impl<T> IndexMut<Slot> for SlotTable<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_grows_by_an_eighth() {
        let mut table = SlotTable::<u8>::default();
        for (index, room) in [(0, 8), (7, 8), (8, 17), (800, 908)] {
            table.entry(Slot(index));
            assert_eq!(table.0.capacity(), room);
        }
    }
}
