//! What is checked: anything that answers steps.
//!
//! To check a selector of your own, implement [`Subject`] for a driver of it and hand
//! [`Launcher::new`] a way to make one. A [`Provider`](nio_selector::provider::Provider) needs
//! only [`Launcher::provider`], and a program in another language [`Launcher::exec`].

mod abilities;
mod exec;
mod jdk;
mod launcher;
mod model;
mod native;
mod serve;

pub use abilities::{Abilities, Feature};
pub(crate) use jdk::java_source;
pub use jdk::{ClassName, Jdk};
pub use launcher::Launcher;
pub use model::ModelSubject;
pub(crate) use model::follow;
pub use serve::serve;

use nio_selector_model::{Answer, Failure, Profile};

use crate::scenario::{Names, Step};

/// A selector, with the means to open channels and play their peers.
pub trait Subject {
    /// Takes one step, lets every selection in progress settle, and gives the result.
    ///
    /// A step or kind that the subject lacks is answered with [`Failure::Unsupported`].
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown>;

    /// Ends the scenario and releases everything. Any answer but `ok` says that something is left.
    fn reset(&mut self) -> Result<Answer, Breakdown>;

    /// Learns the names of the next scenario, and the profile that will judge it.
    fn prepare(&mut self, _names: &Names, _profile: Profile) {}

    /// What another thread should do to free a subject that hangs.
    fn kill_switch(&self) -> KillSwitch {
        Box::new(String::new)
    }
}

/// Frees a subject that hangs, and gives whatever it has said that may tell why.
pub type KillSwitch = Box<dyn Fn() -> String + Send>;

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breakdown {
    /// The subject would not start, died or broke the protocol.
    #[error("{0}")]
    Subject(String),
    /// The run was told to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Breakdown {
    /// A breakdown with this message.
    pub fn new(message: impl ToString) -> Self {
        Breakdown::Subject(message.to_string())
    }
}

/// An error that no rule allows.
pub(crate) fn complaint(word: &str) -> Answer {
    Failure::named(word).into()
}

/// The answer to a step that a scenario may not take.
pub(crate) fn illegal() -> Answer {
    complaint("Illegal")
}
