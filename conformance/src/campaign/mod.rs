//! Running many scenarios against one subject, and boiling the failures down to findings.

mod boil_down;
mod check;
mod explore;
mod finding;
mod inquest;
mod investigate;
mod lane;
mod ledger;
mod plan;
mod probe;
mod runner;
mod scope;
mod summary;
mod tally;
mod watched;

pub use check::{check, check_with_progress};
pub use explore::{Survey, Universe, explore};
pub use finding::{Finding, Origin, Signature};
pub use plan::{Limit, Plan, Shard};
pub use probe::probe;
pub use runner::{Runner, Stop};
pub use scope::{Excuse, Scope, Standing, Topic};
pub use summary::Summary;
pub use tally::Tally;
