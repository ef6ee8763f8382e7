//! Selection keys: the shared state, and the handles that users hold.

mod attachment;
mod handle;
mod state;

pub use attachment::Attachment;
pub use handle::{SelectionKey, WeakKey};
pub(crate) use state::Key;
