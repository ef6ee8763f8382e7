//! A small world, and every call that can be made in it.

use std::fmt;

use itertools::Itertools;
use nio_selector_model::{
    Action, Activity, Answer, Call, ChannelId, Form, KeyId, Kind, Ops, SelectorCall, SelectorId,
    State, Wait,
};

use crate::judge::RELIABLE_TIMEOUT;
use crate::scenario::{Operand, Slot, Verb};
use crate::source::Menu;

/// Without a bound, every waiting connection would make a new state.
const MAX_WAITING: u8 = 2;

/// A fixed set of selectors and channels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Universe {
    /// How many selectors it has.
    pub selectors: usize,
    /// The kind of each channel.
    pub channels: Vec<Kind>,
    /// The verbs that are left out.
    pub without: Vec<Verb>,
}

impl Universe {
    /// What is covered in every universe, in words.
    pub const BOUNDS: &str = "every legal step, with every interest set that is valid for the channel and one that is not; \
        no attachments, at most 2 waiting connections, no timeout that expires, `join` as soon as a selection has ended, \
        and `callback-enter` only where the first key is certain";

    /// The calls that open everything.
    pub(super) fn opening(&self) -> impl Iterator<Item = Call> {
        let selectors = (0..self.selectors).map(|s| Call::OpenSelector(s.into()));
        selectors.chain(
            self.channels.iter().enumerate().map(|(c, &kind)| Call::OpenChannel(c.into(), kind)),
        )
    }

    /// The name that a new key gets, until it is renamed after its place.
    pub(super) fn spare_key(&self) -> KeyId {
        (self.selectors * self.channels.len()).into()
    }

    /// Every call that some state of the universe might allow.
    pub(super) fn alphabet(&self) -> Vec<Call> {
        let verbs = Verb::ALL.iter().filter(|verb| !self.without.contains(verb));
        verbs
            .flat_map(|verb| {
                let operands =
                    verb.slots().iter().map(|&slot| self.operands(slot)).multi_cartesian_product();
                operands.filter_map(|operands| verb.with(&operands))
            })
            .collect()
    }

    fn operands(&self, slot: Slot) -> Vec<Operand> {
        let spare = self.spare_key();
        match slot {
            Slot::NewSelector | Slot::NewChannel | Slot::Kind => Vec::new(),
            Slot::NewKey => vec![Operand::Object(spare.into())],
            Slot::Selector => {
                (0..self.selectors).map(|s| Operand::Object(SelectorId::from(s).into())).collect()
            }
            Slot::Channel => (0..self.channels.len())
                .map(|c| Operand::Object(ChannelId::from(c).into()))
                .collect(),
            Slot::Key => (0..spare.0).map(|k| Operand::Object(KeyId(k).into())).collect(),
            Slot::Ops => {
                (0..=Ops::all().bits()).filter_map(Ops::from_bits).map(Operand::Ops).collect()
            }
            Slot::Attachment | Slot::OptionalAttachment => vec![Operand::Attachment(None)],
            Slot::Millis => vec![Operand::Millis(RELIABLE_TIMEOUT.as_millis() as u64)],
            Slot::Flag => vec![Operand::Flag(false), Operand::Flag(true)],
        }
    }
}

/// Whether a call is legal, and within [`Universe::BOUNDS`].
pub(super) fn is_explored(menu: Menu, call: Call) -> bool {
    let channel = || menu.state.channel(menu.state.channel_in(call)?);
    let in_bounds = |operand: &Operand| match *operand {
        Operand::Ops(ops) => {
            ops == Ops::all() || channel().is_some_and(|c| c.kind().valid_ops().contains(ops))
        }
        _ => true,
    };
    let ended = menu.state.selectors().find(|(_, selector)| selector.activity() == Activity::Ended);
    ended.is_none_or(|(s, _)| call == Call::Selector(s, SelectorCall::Join))
        && Verb::split(call).1.iter().all(in_bounds)
        && menu.offers(call)
        && match call {
            Call::World(_, Action::PeerConnect) => {
                channel().is_some_and(|c| c.connections_waiting() < MAX_WAITING)
            }
            Call::Selector(s, SelectorCall::Select(Form::Paused, _)) => {
                ready_keys(menu.state, s) <= 1
            }
            _ => true,
        }
}

fn ready_keys(state: &State, s: SelectorId) -> usize {
    match state.clone().follow(Call::Selector(s, SelectorCall::Select(Form::Each, Wait::No))).answer
    {
        Answer::Seen(seen) => seen.len(),
        _ => 0,
    }
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.selectors == 1 { "" } else { "s" };
        write!(f, "{} selector{plural}, {}", self.selectors, self.channels.iter().format(" + "))?;
        if !self.without.is_empty() {
            write!(
                f,
                ", without {}",
                self.without.iter().map(|verb| verb.word()).dedup().format(" ")
            )?;
        }
        Ok(())
    }
}
