//! Java NIO's `Selector` for Rust: one thread waits on many channels, with level-triggered
//! readiness, typed attachments, and calls that are safe from any thread.
//!
//! ```
//! use std::io::{Read, Write};
//! use nio_selector::{Ops, Selector, UnixStream};
//!
//! let selector = Selector::open()?;
//! let (ours, mut theirs) = UnixStream::pair()?;
//! ours.register(&selector, Ops::READ, ours.clone())?;
//! theirs.write_all(b"ping")?;
//!
//! assert_eq!(selector.select()?, 1);
//! for key in selector.selected_keys()?.drain() {
//!     assert!(key.is_readable()?);
//!     assert_eq!(key.attachment().read(&mut [0; 16])?, 4);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Channel`] is registered with a [`Selector`], which gives a [`SelectionKey`]. The selector
//! asks the kernel through a [`provider`]. The `echo`, `workers` and `client` examples are whole
//! programs, and `docs/library.md` in the repository maps each Java method to ours.
//!
//! # What is not promised
//! - Any order of keys, or of threads that wait for their turn to select.
//! - That I/O on a ready channel finds something to do, or that a count of 0 means a timeout.
//! - That closing a registered channel frees its descriptor before its selectors next select.
//! - That a forked child can do more with a selector than drop it.
//! - Any system but Linux. Other Unix systems get `poll(2)`, untested.

// Each layer uses only those before it: sys, provider, mailbox, channel, key, selector.
// Locks are taken in this order: turn, attachment, channel, key table, mailbox, waker.
mod channel;
mod error;
#[cfg(all(feature = "fault-injection", debug_assertions))]
pub mod faults;
mod interrupt;
mod key;
mod mailbox;
#[cfg(test)]
mod model_check;
mod ops;
pub mod provider;
mod selector;
mod slot;
mod sync;
mod sys;

pub use channel::{
    Channel, FdChannel, ListenOptions, PipeSink, PipeSource, TcpListener, TcpStream, UdpSocket,
    UnixDatagram, UnixListener, UnixStream, option, pipe,
};
pub use error::{Error, Result};
pub use interrupt::Interrupt;
pub use key::{Attachment, SelectionKey, WeakKey};
pub use ops::Ops;
pub use selector::{Drain, Keys, SelectedKeys, Selector};
