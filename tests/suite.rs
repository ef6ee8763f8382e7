//! The conformance suite as cargo tests. `cargo test conformance` picks the module of that name.

mod catalogue;
mod conformance;
mod fuzz;
