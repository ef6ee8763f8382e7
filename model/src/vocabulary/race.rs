//! Calls that run at once.

use std::collections::BTreeSet;

use super::{
    Action, Answer, Call, ChannelCall, Form, History, KeyCall, SelectorCall, SelectorId, Wait,
};

/// Two to four threads that run at once, each making one to eight calls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Race(pub Vec<Vec<Call>>);

impl Call {
    /// Whether the call may be part of a race.
    pub fn can_race(self) -> bool {
        use {KeyCall::*, SelectorCall::*};
        matches!(
            self,
            Call::Register(_)
                | Call::Selector(_, Select(Form::Set, Wait::No | Wait::Forever))
                | Call::Selector(_, Wakeup | Interrupt | ClearInterrupt | Close | IsOpen)
                | Call::Key(
                    _,
                    SetInterest(_) | InterestOr(_) | InterestAnd(_) | Interest | Valid | Cancel
                )
                | Call::Channel(_, ChannelCall::Close | ChannelCall::IsOpen)
                | Call::World(_, Action::PeerSend)
        )
    }

    /// The selector on whose own thread the call must run.
    pub fn selecting_thread(self) -> Option<SelectorId> {
        match self {
            Call::Selector(_, SelectorCall::Select(_, Wait::No)) => None,
            Call::Selector(s, SelectorCall::Select(..) | SelectorCall::ClearInterrupt) => Some(s),
            _ => None,
        }
    }
}

impl Race {
    /// What keeps this from being a race that a driver can run, whatever the state.
    pub fn flaw(&self) -> Option<&'static str> {
        let threads = &self.0;
        if !(2..=4).contains(&threads.len())
            || threads.iter().any(|calls| !(1..=8).contains(&calls.len()))
        {
            Some("a race has 2 to 4 threads of 1 to 8 steps each")
        } else if !self.calls().all(Call::can_race) {
            Some("this race has a step that cannot race")
        } else if self.registers_twice() {
            Some(
                "a race may register each channel with each selector, and name each key, only once",
            )
        } else if (0..threads.len()).any(|thread| self.shares_selecting_thread(thread)) {
            Some(
                "a thread with `select` or `clear-interrupt` serves one selector, and no other thread selects on that",
            )
        } else {
            None
        }
    }

    /// The calls of all threads.
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        self.0.iter().flatten().copied()
    }

    fn registers_twice(&self) -> bool {
        let (mut pairs, mut keys) = (BTreeSet::new(), BTreeSet::new());
        self.calls().any(|call| {
            matches!(call, Call::Register(r) if !pairs.insert((r.channel, r.selector)) || !keys.insert(r.key))
        })
    }

    fn shares_selecting_thread(&self, thread: usize) -> bool {
        let mut served = self.0[thread].iter().filter_map(|call| call.selecting_thread());
        let Some(s) = served.next() else { return false };
        let others = self.0.iter().enumerate().filter(|&(other, _)| other != thread);
        served.any(|other| other != s)
            || others.flat_map(|(_, calls)| calls).any(|call| {
                matches!(call, Call::Selector(t, SelectorCall::Select(..) | SelectorCall::ClearInterrupt) if *t == s)
            })
    }
}

impl History {
    /// Whether this could be a history of `race`: each thread gets to its end or is left blocked,
    /// its ticks rise, and no tick is taken twice.
    pub fn fits(&self, race: &Race) -> bool {
        let mut taken = BTreeSet::new();
        self.0.len() == race.0.len()
            && self.0.iter().zip(&race.0).all(|(spans, calls)| {
                let blocked = spans.iter().position(|span| span.answer == Answer::Blocked);
                let mut ticks = spans.iter().flat_map(|span| [span.called, span.returned]);
                spans.len() == blocked.map_or(calls.len(), |last| calls.len().min(last + 1))
                    && ticks.clone().is_sorted()
                    && ticks.all(|tick| taken.insert(tick))
            })
    }

    /// Whether some call began while another was in progress.
    pub fn overlaps(&self) -> bool {
        self.0.iter().flatten().any(|span| span.returned - span.called > 1)
    }
}
