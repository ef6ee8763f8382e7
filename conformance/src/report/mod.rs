//! Telling people what was found.

mod changes;
mod columns;
mod explain;
mod finding;
mod java;
mod junit;
mod matrix;
pub mod results;
mod specification;
mod summary;

pub use explain::explain;
pub use finding::{Excerpt, regression_text, render_error, render_finding};
pub use java::JavaProgram;
pub use junit::junit;
pub use matrix::Matrix;
pub use specification::{describe_quirk, describe_rule, rule_index, specification_page};
pub use summary::render_summary;
