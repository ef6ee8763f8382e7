//! Faulty selectors: each is one small change to a right one, and names the rule that it breaks.

/// Declares a file's `FAULTS`. Each has match arms for the calls that it gets wrong; all other
/// calls reach the right subject unchanged.
macro_rules! faults {
    (|$rig:ident, $call:ident| $($name:ident breaks $rule:literal { $($arms:tt)+ })+) => {
        pub(super) const FAULTS: &[super::Fault] = &[$(super::Fault {
            path: concat!(module_path!(), "::", stringify!($name)),
            rule: $rule,
            behaviour: |$rig, $call| match $call {
                $($arms)+
                _ => $rig.pass($call),
            },
        }),+];
    };
}

mod callbacks;
mod channels;
mod field;
mod hiding;
mod keys;
mod selections;
mod wakeups;

/// The words in which faults are written.
mod words {
    pub(super) use nio_conformance::model::{
        Action::*, Answer, Call, Call::*, ChannelCall, Failure::*, Form, KeyCall::*, Kind, Ops,
        Registration, SelectorCall::*, SelectorId, Wait,
    };

    pub(super) use super::Rig;
}

use nio_conformance::model::Rule;
use nio_conformance::subject::Launcher;

use super::rig::{Behaviour, Rig};

pub(crate) struct Fault {
    /// Its file and its name.
    pub(crate) path: &'static str,
    rule: &'static str,
    behaviour: Behaviour,
}

impl Fault {
    pub(crate) fn all() -> impl Iterator<Item = &'static Fault> {
        let by_rule = [
            keys::FAULTS,
            channels::FAULTS,
            selections::FAULTS,
            callbacks::FAULTS,
            wakeups::FAULTS,
        ];
        [field::FAULTS].into_iter().chain(by_rule).chain([hiding::FAULTS]).flatten()
    }

    pub(crate) fn name(&self) -> &'static str {
        self.path.rsplit("::").next().unwrap_or(self.path)
    }

    /// The rule that should be blamed.
    pub(crate) fn rule(&self) -> Rule {
        Rule::named(self.rule).unwrap_or_else(|| panic!("there is no rule {}", self.rule))
    }

    /// A `right` subject with this fault in it.
    pub(crate) fn plant(&self, right: Launcher) -> Launcher {
        let behaviour = self.behaviour;
        right.wrap(self.name(), move |inner| Rig::new(inner, behaviour))
    }
}
