//! A conformance suite for Java NIO selectors: ours, a JDK's, or anyone's.
//!
//! A step travels one way, and each stage is a module:
//!
//! [`scenario`] or [`source`] → [`subject`] → [`judge`] → [`shrink`] → [`report`]
//!
//! [`campaign`] drives them all, and is the place to start. [`known`] keeps the failures that a
//! project lives with. [`cli`] is the program `nio-conform`.
//!
//! A test of your own needs a [`Launcher`](subject::Launcher) for what it checks, and a plan:
//!
//! ```
//! use nio_conformance::campaign::{Plan, check};
//! use nio_conformance::report::{Excerpt, render_finding};
//! use nio_conformance::subject::Launcher;
//!
//! let summary = check(&Launcher::poll(), &Plan::new(1, 100))?;
//! for finding in &summary.findings {
//!     println!("{}", render_finding(finding, &Excerpt::of_finding(finding), None));
//! }
//! assert!(summary.findings.is_empty() && summary.breakdown.is_none());
//! # Ok::<(), nio_conformance::subject::Breakdown>(())
//! ```

pub mod campaign;
pub mod cli;
pub mod judge;
pub mod known;
pub mod report;
pub mod scenario;
pub mod shrink;
pub mod source;
pub mod subject;

pub use nio_selector_model as model;
