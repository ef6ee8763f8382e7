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
///
/// This one passes steps on to another, but loses every wakeup. The suite names the broken rule:
///
/// ```
/// use nio_conformance::campaign::{Plan, check};
/// use nio_conformance::model::{Answer, Call, Profile, SelectorCall};
/// use nio_conformance::scenario::Step;
/// use nio_conformance::subject::{Breakdown, Launcher, ModelSubject, Subject};
///
/// struct Deaf(ModelSubject);
///
/// impl Subject for Deaf {
///     fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
///         match step {
///             Step::Call(Call::Selector(_, SelectorCall::Wakeup)) => Ok(Answer::Ok),
///             _ => self.0.step(step),
///         }
///     }
///
///     fn reset(&mut self) -> Result<Answer, Breakdown> {
///         self.0.reset()
///     }
/// }
///
/// let deaf = Launcher::new("deaf", || Ok(Deaf(ModelSubject::new(Profile::Spec))));
/// let findings = check(&deaf, &Plan::new(1, 10))?.findings;
/// assert!(findings.iter().any(|it| it.signature.rule.to_string() == "wakeup.remembered"));
/// # Ok::<(), Breakdown>(())
/// ```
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
