//! How a selector talks to the kernel.
//!
//! A [`Provider`] only watches descriptors and waits. The key sets, the update queue, deadlines and
//! wakeups are the selector's, so every provider gives the same semantics.
//!
//! ```
//! use nio_selector::Selector;
//! use nio_selector::provider::PollProvider;
//!
//! let selector = Selector::<()>::open_with(Box::new(PollProvider::open()?));
//! assert_eq!(selector.select_now()?, 0);
//! # Ok::<(), nio_selector::Error>(())
//! ```

#[cfg(target_os = "linux")]
mod cold_set;
mod contract;
#[cfg(target_os = "linux")]
mod epoll;
mod event;
#[cfg(target_os = "linux")]
mod hot_set;
mod poll;
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "partly for the hot set"))]
mod poll_set;
#[cfg(target_os = "linux")]
mod temperature;

pub(crate) use contract::change_watch;
pub use contract::{Provider, Waker};
#[cfg(target_os = "linux")]
pub use epoll::EpollProvider;
pub use event::{Event, Events, Source, Token};
#[cfg(target_os = "linux")]
pub use hot_set::HotSetProvider;
pub use poll::PollProvider;

/// The provider of [`Selector::open`](crate::Selector::open).
#[cfg(target_os = "linux")]
pub type DefaultProvider = HotSetProvider;
/// The provider of [`Selector::open`](crate::Selector::open).
#[cfg(not(target_os = "linux"))]
pub type DefaultProvider = PollProvider;
