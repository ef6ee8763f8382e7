//! Where steps come from, other than files: proptest, a fuzzer's bytes, and the explorer.
//!
//! All of them choose from the one [`Menu`] of legal steps, and differ in their [`Dice`].
//!
//! A random scenario is written by an author who runs the model alongside. A subject may be slow,
//! so the aim is the most faults for each step.
//!
//! | File | What it decides |
//! |---|---|
//! | `shape.rs` | Whether a scenario is a ramble, a marathon or a crowd |
//! | `temperament.rs` | Which verbs and kinds it dwells on |
//! | `author/` | Its steps |

mod author;
mod dice;
mod menu;
mod shape;
mod strategy;
mod temperament;

pub use author::{Genre, compose};
pub use dice::{ByteDice, Dice};
pub use menu::Menu;
pub use strategy::{Scenarios, Shrinking};
