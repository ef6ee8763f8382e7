//! An executable specification of Java NIO's `Selector` and `SelectionKey`.
//!
//! The model is pure: it has no I/O, clock or thread. It is a relation, so a [`State`] and a
//! [`Call`] give every [`Outcome`] that is allowed, each with the [`Rule`] that allows it.
//!
//! ```
//! use nio_selector_model::*;
//!
//! let (s, c, k) = (SelectorId(0), ChannelId(0), KeyId(0));
//! let mut state = State::new(Profile::Spec.into());
//! state.follow(Call::OpenSelector(s));
//! state.follow(Call::OpenChannel(c, Kind::Tcp));
//! state.follow(Call::Register(Registration::new(k, c, s, Ops::WRITE)));
//!
//! let select_now = Call::Selector(s, SelectorCall::Select(Form::Set, Wait::No));
//! assert_eq!(state.follow(select_now).answer, Answer::Count(1));
//! // The key is still ready, but it is selected already and gains no bit.
//! let again = state.follow(select_now);
//! assert_eq!((again.answer, again.rule.id()), (Answer::Count(0), "select.count"));
//! ```
//!
//! # Reading the source
//!
//! | Folder | What it says |
//! |---|---|
//! | `vocabulary/` | The calls, their answers, and the quirks of real JDKs |
//! | `world/` | What the kernel would report for a channel |
//! | `state/` | What a selector, a channel and a key consist of |
//! | `rules/` | What each call does. Start at `register.rs`, then `selection/` |
//! | `relation/` | How calls, silent steps and returns make up runs, alone or in a race |

#![forbid(unsafe_code)]

mod relation;
mod rules;
mod state;
mod vocabulary;
mod world;

pub use relation::{Illegal, Outcome};
pub use state::{Activity, Channel, Key, Selector, State};
pub use vocabulary::*;
