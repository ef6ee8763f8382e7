//! The selector's policy, written once above the providers.
//!
//! `key_table` is what every thread sees, under a brief lock. The `engine`, with its `updates` and
//! its `watchlist`, belongs to the thread whose `turn` it is to select.

mod deadline;
mod dispatch;
mod engine;
mod handle;
mod key_table;
mod register;
mod selected_set;
mod shared;
mod translate;
mod turn;
mod updates;
mod views;
mod watchlist;

pub use handle::Selector;
pub use views::{Drain, Keys, SelectedKeys};
