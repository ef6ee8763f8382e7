//! Which steps a scenario may take. An illegal step is one that no driver could carry out, or whose
//! result would depend on timing. It is not a call that the selector refuses: those are legal.

use thiserror::Error;

use crate::state::State;
use crate::{
    Action, Activity, Call, ChannelCall, ChannelId, Form, KeyCall, KeyId, Kind, Object, Quirk,
    Race, Selector, SelectorCall, SelectorId, Wait,
};

/// Why a step may not be taken. Each message reads on from the name of the [`culprit`](Self::culprit).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Illegal {
    /// The step uses an object that does not exist.
    #[error("is not bound here")]
    Unbound(Object),
    /// The step would create an object that exists.
    #[error("is already bound")]
    Rebound(Object),
    /// The step needs the selector's thread, or its selected set.
    #[error("has a selection that was blocked: `join` it first")]
    Unjoined(SelectorId),
    /// There is nothing to join.
    #[error("has no blocked selection to join")]
    NotBlocked(SelectorId),
    /// The step cannot be taken from inside a callback.
    #[error("is inside a callback, where this step cannot run")]
    InCallback(SelectorId),
    /// There is no callback to end.
    #[error("has no paused callback")]
    NoCallback(SelectorId),
    /// The channel's kind lacks the action.
    #[error("is a `{1}` channel, which has no `{2}`")]
    WrongKind(ChannelId, Kind, Action),
    /// The channel is in no condition for the action.
    #[error("{1}")]
    Unfit(ChannelId, &'static str),
    /// The threads do not make a race that can be judged.
    #[error("{0}")]
    BadRace(&'static str),
    /// An earlier step hung, or left the sets unknown.
    #[error("nothing can be judged after a step that hangs or overflows a batch")]
    LostTrack,
    /// The earlier steps may have turned out in more ways than can be followed.
    #[error("the open choices leave more possibilities than the judge can follow")]
    TooManyWays,
}

impl Illegal {
    /// The object that stands in the way.
    pub fn culprit(self) -> Option<Object> {
        use Illegal::*;
        match self {
            Unbound(object) | Rebound(object) => Some(object),
            Unjoined(s) | NotBlocked(s) | InCallback(s) | NoCallback(s) => {
                Some(Object::Selector(s))
            }
            WrongKind(c, ..) | Unfit(c, _) => Some(Object::Channel(c)),
            BadRace(_) | LostTrack | TooManyWays => None,
        }
    }
}

fn require(condition: bool, otherwise: Illegal) -> Result<(), Illegal> {
    condition.then_some(()).ok_or(otherwise)
}

impl State {
    /// Whether a scenario may make this call now.
    pub fn permits(&self, call: Call) -> Result<(), Illegal> {
        require(!self.lost_track, Illegal::LostTrack)?;
        match call {
            Call::OpenSelector(s) => {
                require(self.selector(s).is_none(), Illegal::Rebound(Object::Selector(s)))
            }
            Call::OpenChannel(c, _) => {
                require(self.channel(c).is_none(), Illegal::Rebound(Object::Channel(c)))
            }
            Call::Register(call) => {
                require(self.key(call.key).is_none(), Illegal::Rebound(Object::Key(call.key)))?;
                self.bound_channel(call.channel)?;
                self.bound_selector(call.selector).map(drop)
            }
            Call::Selector(s, call) => self.permits_on_selector(s, call),
            Call::Key(k, call) => self.permits_on_key(k, call),
            Call::Channel(c, ChannelCall::KeyFor(s)) => {
                self.bound_channel(c).and(self.bound_selector(s).map(drop))
            }
            Call::Channel(c, _) => self.bound_channel(c),
            Call::World(c, action) => self.permits_action(c, action),
        }
    }

    fn bound_selector(&self, s: SelectorId) -> Result<&Selector, Illegal> {
        self.selector(s).ok_or(Illegal::Unbound(Object::Selector(s)))
    }

    fn bound_channel(&self, c: ChannelId) -> Result<(), Illegal> {
        require(self.channel(c).is_some(), Illegal::Unbound(Object::Channel(c)))
    }

    fn permits_on_selector(&self, s: SelectorId, call: SelectorCall) -> Result<(), Illegal> {
        use SelectorCall::*;
        let activity = self.bound_selector(s)?.activity();
        let unjoined = matches!(activity, Activity::Blocked | Activity::Ended);
        let paused = activity == Activity::InCallback;
        match call {
            Join => require(unjoined, Illegal::NotBlocked(s)),
            CallbackReturn | CallbackThrow => require(paused, Illegal::NoCallback(s)),
            Select(..) | Selected | Clear | ClearInterrupt if unjoined => Err(Illegal::Unjoined(s)),
            Select(Form::Paused, _) => self.outside_callbacks(),
            Select(_, Wait::Millis(_) | Wait::Forever) | Interrupt | ClearInterrupt => {
                require(!paused, Illegal::InCallback(s))
            }
            _ => Ok(()),
        }
    }

    fn outside_callbacks(&self) -> Result<(), Illegal> {
        let paused =
            self.selectors().find(|(_, selector)| selector.activity() == Activity::InCallback);
        paused.map_or(Ok(()), |(s, _)| Err(Illegal::InCallback(s)))
    }

    fn permits_on_key(&self, k: KeyId, call: KeyCall) -> Result<(), Illegal> {
        let key = self.key(k).ok_or(Illegal::Unbound(Object::Key(k)))?;
        match call {
            KeyCall::Remove | KeyCall::IteratorRemove | KeyCall::AddSelected => {
                self.permits_on_selector(key.selector, SelectorCall::Selected)
            }
            _ => Ok(()),
        }
    }

    fn permits_action(&self, c: ChannelId, action: Action) -> Result<(), Illegal> {
        self.bound_channel(c)?;
        let channel = &self.channels[c];
        require(channel.kind().has(action), Illegal::WrongKind(c, channel.kind(), action))?;
        if action != Action::PeerSeesEnd {
            require(channel.open, Illegal::Unfit(c, "is closed"))?;
            require(!channel.blocking, Illegal::Unfit(c, "is in blocking mode"))?;
        }
        channel.endpoint.objection(action).map_or(Ok(()), |why| Err(Illegal::Unfit(c, why)))
    }

    /// Whether a scenario may run this race now.
    pub fn permits_race(&self, race: &Race) -> Result<(), Illegal> {
        self.outside_callbacks()?;
        race.0.iter().flatten().try_for_each(|&call| self.permits(call))?;
        require(!self.may_hang(race), Illegal::BadRace("this race may hang, by `register-waits`"))?;
        race.flaw().map_or(Ok(()), |flaw| Err(Illegal::BadRace(flaw)))
    }

    /// Whether a `register` may have to wait for a selection that the race itself begins.
    fn may_hang(&self, race: &Race) -> bool {
        let select = |s| Call::Selector(s, SelectorCall::Select(Form::Set, Wait::Forever));
        let may_block = |s| race.calls().any(|call| call == select(s));
        self.dialect.has(Quirk::RegisterWaits)
            && race.calls().any(|call| matches!(call, Call::Register(r) if may_block(r.selector)))
    }
}
