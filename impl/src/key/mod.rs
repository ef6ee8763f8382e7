//! Selection keys: the shared state, and the handles that users hold.

mod attachment;
mod handle;
mod state;
mod weak;

pub use attachment::Attachment;
pub use handle::SelectionKey;
pub(crate) use state::Key;
pub use weak::WeakKey;
