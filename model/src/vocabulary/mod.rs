//! The words in which the model, the scenarios and the subjects speak.

mod answer;
mod call;
mod id;
mod kind;
mod ops;
mod profile;
mod race;
pub(crate) mod rule;

pub use answer::{Answer, Failure, History, Span, Verdict};
pub use call::{Attachment, Call, ChannelCall, Form, KeyCall, Registration, SelectorCall, Wait};
pub use id::{ChannelId, KeyId, Object, SelectorId, ThreadId};
pub use kind::{Action, Kind};
pub use ops::Ops;
pub use profile::{Dialect, Profile, Quirk};
pub use race::Race;
pub use rule::{Rule, Source};
