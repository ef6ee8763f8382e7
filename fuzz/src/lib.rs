//! The bodies of the fuzz targets, where `cargo test` can reach them too.
//!
//! Each module's `check` takes any bytes, and panics if they show a fault.

pub mod model;
pub mod parser;
pub mod replies;
pub mod scenario;
