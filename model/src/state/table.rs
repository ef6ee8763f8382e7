//! Two containers that the state is built from.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// The objects of one sort, by id. Indexing an unbound id panics: legal calls never do it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table<Id, T>(Vec<Option<T>>, PhantomData<Id>);

impl<Id: Into<usize> + From<usize>, T> Table<Id, T> {
    pub(crate) fn new() -> Self {
        Self(Vec::new(), PhantomData)
    }

    pub(crate) fn insert(&mut self, id: Id, value: T) {
        let index = id.into();
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = Some(value);
    }

    pub(crate) fn get(&self, id: Id) -> Option<&T> {
        self.0.get(id.into())?.as_ref()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.0.iter().enumerate().filter_map(|(index, slot)| Some((index.into(), slot.as_ref()?)))
    }

    /// One more than the highest id in use.
    pub(crate) fn extent(&self) -> usize {
        self.0.len()
    }
}

impl<Id: Into<usize>, T> Index<Id> for Table<Id, T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        self.0[id.into()].as_ref().expect("a legal call names only what exists")
    }
}

impl<Id: Into<usize>, T> IndexMut<Id> for Table<Id, T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.0[id.into()].as_mut().expect("a legal call names only what exists")
    }
}

/// A note kept for explanations. No behaviour depends on it, so it never tells two states apart.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aside<T>(pub(crate) T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Aside<T> {}

impl<T> Hash for Aside<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Deref for Aside<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Aside<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
