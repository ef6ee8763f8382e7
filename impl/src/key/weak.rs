//! A key that its own attachment can hold.

use std::fmt;
use std::sync::{Arc, Weak};

use super::handle::SelectionKey;
use super::state::Key;

/// A handle that does not keep its key alive, for an attachment that points back at its own key.
///
/// ```
/// use nio_selector::{Ops, Selector, WeakKey};
///
/// #[derive(Default)]
/// struct Client {
///     key: WeakKey<Client>,
/// }
///
/// let (selector, (source, _sink)) = (Selector::open()?, nio_selector::pipe()?);
/// let key = source.register(&selector, Ops::READ, Client::default())?;
/// key.attachment().key = key.downgrade();
/// assert_eq!(key.attachment().key.upgrade(), Some(key.clone()));
/// # Ok::<(), nio_selector::Error>(())
/// ```
pub struct WeakKey<A>(Weak<Key<A>>);

impl<A> SelectionKey<A> {
    /// A handle that does not keep the key alive.
    pub fn downgrade(&self) -> WeakKey<A> {
        WeakKey(Arc::downgrade(&self.0))
    }
}

impl<A> WeakKey<A> {
    /// The key, if it is still registered or has another handle.
    pub fn upgrade(&self) -> Option<SelectionKey<A>> {
        self.0.upgrade().map(SelectionKey)
    }
}

/// Points at no key: a placeholder until `register` has returned.
impl<A> Default for WeakKey<A> {
    fn default() -> Self {
        Self(Weak::new())
    }
}

impl<A> Clone for WeakKey<A> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<A> fmt::Debug for WeakKey<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WeakKey")
    }
}
