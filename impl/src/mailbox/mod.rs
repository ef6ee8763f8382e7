//! How other threads reach the selecting thread, without ever waiting for a selection.

mod changes;
mod notices;
mod signals;

pub(crate) use changes::{Page, take_changes};
pub(crate) use notices::{Mailbox, Notices};
pub(crate) use signals::{Signal, Signals};
