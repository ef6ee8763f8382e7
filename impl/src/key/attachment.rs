//! Borrowing a key's attachment.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::sync::CheckedGuard;

/// A key's attachment, borrowed. Other threads that want it wait until this is dropped.
pub struct Attachment<'a, A>(pub(super) CheckedGuard<'a, A>);

impl<A> Deref for Attachment<'_, A> {
    type Target = A;

    #[inline]
    fn deref(&self) -> &A {
        &self.0.value
    }
}

impl<A> DerefMut for Attachment<'_, A> {
    #[inline]
    fn deref_mut(&mut self) -> &mut A {
        &mut self.0.value
    }
}

impl<A: fmt::Debug> fmt::Debug for Attachment<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        A::fmt(self, f)
    }
}
