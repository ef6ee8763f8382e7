//! Running many scenarios against one subject, and boiling the failures down to findings.

mod check;
mod finding;
mod ledger;
mod plan;
mod probe;
mod runner;
mod summary;
mod watched;

pub use check::{check, check_with_progress};
pub use finding::{Finding, Origin, Signature};
pub use plan::{Limit, Plan, Shard};
pub use probe::probe;
pub use runner::{Runner, Stop};
pub use summary::{Summary, Tally};
