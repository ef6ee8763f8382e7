//! A conformance suite for Java NIO selectors: ours, a JDK's, or anyone's.
//!
//! A step travels one way, and each stage is a module:
//!
//! [`scenario`] or [`source`] → [`subject`] → [`judge`] → [`shrink`] → [`report`]
//!
//! [`campaign`] drives them all, and is the place to start. [`known`] keeps the failures that a
//! project lives with. [`cli`] is the program `nio-conform`.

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
