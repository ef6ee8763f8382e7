//! Where steps come from, other than files: proptest, a fuzzer's bytes, and the explorer.
//!
//! All of them choose from the one [`Menu`] of legal steps, and differ in their [`Dice`].

mod author;
mod dice;
mod menu;
mod operands;
mod races;
mod steering;
mod strategy;
mod temperament;

pub use author::{Genre, compose};
pub use dice::{ByteDice, Dice};
pub use menu::Menu;
pub use strategy::{Scenarios, Shrinking};
