//! Known failures: findings that a project has seen and lives with, kept in a file of its own.
//!
//! An entry is a scenario with its wrong answer. Each run replays them all. One that still fails
//! excuses the findings with its signature; one that does not is stale, and fails the run.

mod entry;
mod file;
mod review;

pub use file::KnownFailures;
pub use review::{Fate, Review};
