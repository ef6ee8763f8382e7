//! A subject that has only the steps and kinds which every driver is likely to have.

use nio_conformance::model::{Answer, Call, Failure, Kind, Profile};
use nio_conformance::scenario::{Names, Step, Verb};
use nio_conformance::subject::{Breakdown, Subject};

pub(crate) struct BaseLanguage(pub(crate) Box<dyn Subject>);

impl BaseLanguage {
    pub(crate) fn has(step: &Step) -> bool {
        use Verb::*;
        let Step::Call(call) = *step else { return false };
        let extras = [
            IsReadable,
            IsWritable,
            IsConnectable,
            IsAcceptable,
            ChannelOf,
            SelectorOf,
            IteratorRemove,
            AddSelected,
            RemoveKey,
            AwaitEach,
            AwaitEachFor,
            CallbackEnter,
            CallbackReturn,
            CallbackThrow,
            PeerSeesEnd,
        ];
        !extras.contains(&Verb::of(call))
            && !matches!(
                call,
                Call::OpenChannel(_, Kind::Unix | Kind::UnixListener | Kind::Handshaking)
            )
    }
}

impl Subject for BaseLanguage {
    fn step(&mut self, step: &Step) -> Result<Answer, Breakdown> {
        if Self::has(step) { self.0.step(step) } else { Ok(Failure::Unsupported.into()) }
    }

    fn reset(&mut self) -> Result<Answer, Breakdown> {
        self.0.reset()
    }

    fn prepare(&mut self, names: &Names, profile: Profile) {
        self.0.prepare(names, profile);
    }
}
