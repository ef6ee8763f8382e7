//! What programs do over and over. Each routine ends where it began, and each lap would show a
//! fault, so many laps find those that wait for a counter or for a table to fill.

use nio_selector_model::{Answer, Call, KeyCall, KeyId, Kind, Ops, Registration};

use self::Move::*;
use super::operands::awaited;
use super::{Author, Dice};
use crate::scenario::Verb::{self, *};

/// The laps of a marathon: past 128, and for the shortest routines past 256.
const LAPS: usize = 132;

/// A part of a routine, done to the key in focus.
#[derive(Clone, Copy)]
enum Move {
    Do(Verb),
    /// Registers the channel, for the operation that it usually waits for.
    Enrol,
    /// Sets the interest to that operation, or to none.
    Listen,
    Ignore,
    /// Makes the channel ready for that operation, or no longer ready.
    Arouse,
    Calm,
    /// A selection that does not wait, one that need not, and one that must.
    Poll,
    Collect,
    Sleep,
    /// Takes the key out of the selected set.
    Deselect,
}

/// What is done once, and what is done in each lap.
type Routine = (&'static [Move], &'static [Move]);

const ROUTINES: &[Routine] = &[
    (&[], &[Do(Wakeup), Sleep]),
    (&[], &[Arouse, Collect, Calm, Deselect, Poll]),
    (&[Arouse], &[Do(Cancel), Poll, Enrol, Collect]),
    (&[], &[Sleep, Do(Wakeup), Do(Join)]),
    (&[Arouse], &[Ignore, Poll, Listen, Collect, Deselect]),
    (&[], &[Do(CloseChannel), Do(OpenChannel), Enrol, Arouse, Collect, Do(Keys)]),
    (&[Arouse], &[Collect, Deselect]),
    (&[], &[Sleep, Arouse, Do(Join), Calm, Deselect]),
    (&[Arouse], &[Do(Register), Poll, Do(Attach), Deselect]),
    (&[], &[Do(Wakeup), Poll, Sleep, Do(Wakeup), Do(Join)]),
    (&[Arouse], &[Poll]),
    (&[], &[Do(Interrupt), Sleep, Do(ClearInterrupt)]),
    (&[Arouse], &[Do(CloseSelector), Do(OpenSelector), Enrol, Collect]),
    (&[], &[Poll]),
    (&[], &[Arouse, Arouse, Calm, Deselect, Poll, Calm]),
    (&[Arouse], &[Do(SetInterest)]),
    (&[], &[Do(Wakeup)]),
];

/// The verbs that stand for the moves which can be made in several ways.
#[derive(Clone, Copy)]
struct Manner {
    poll: Verb,
    collect: Verb,
    sleep: Verb,
    deselect: Verb,
}

impl<D: Dice> Author<'_, D> {
    /// A few laps of any routine, on the key in focus.
    pub(super) fn write_routine(&mut self) {
        let (_, lap) = self.dice.pick(ROUTINES);
        let (manner, laps) = (self.draw_manner(), self.dice.pick(&[1, 1, 1, 2, 3]));
        self.turn_to_any_key();
        self.listen_or_ignore(true);
        (0..laps).for_each(|_| self.make_moves(lap, manner));
    }

    /// The routine whose turn it is, for many laps. After its first turn, another step may be mixed in.
    pub(super) fn write_marathon(&mut self, turn: usize) {
        let (opening, lap) = ROUTINES[turn % ROUTINES.len()];
        let mut lap = lap.to_vec();
        if turn >= ROUTINES.len() && self.dice.chance(60) {
            lap.insert(self.dice.roll(lap.len() + 1), Do(self.temperament.verb(self.dice)));
        }
        self.temperament.expiries = 0;
        self.keep_to_lively_kinds();
        let manner = self.draw_manner();
        self.make_moves(&[Do(OpenSelector), Do(OpenChannel), Enrol], manner);
        self.make_moves(opening, manner);
        for _ in 0..if lap.len() <= 2 { 2 * LAPS } else { LAPS } {
            if !self.dice.is_spent() {
                self.make_moves(&lap, manner);
            }
        }
        self.make_moves(&[Poll, Sleep], manner);
        self.ramble(50);
        self.look_back();
    }

    /// Keeps to kinds that can be made ready, and not ready, again and again.
    pub(super) fn keep_to_lively_kinds(&mut self) {
        use Kind::*;
        let lively =
            |kind: &Kind| matches!(kind, Tcp | Unix | Udp | PipeSource | Listener | UnixListener);
        let kinds = self.temperament.kinds.iter().copied().chain(self.abilities.kinds());
        if let Some(kind) = kinds.into_iter().find(lively) {
            self.temperament.kinds = vec![kind];
        }
    }

    fn draw_manner(&mut self) -> Manner {
        Manner {
            poll: self.dice.pick(&[SelectNow, SelectNow, SelectNow, SelectEach]),
            collect: self.dice.pick(&[SelectNow, SelectNow, Select, Select, SelectEach, SelectFor]),
            sleep: self.dice.pick(&[Select, Select, Select, AwaitEach]),
            deselect: self.dice.pick(&[Remove, Remove, Clear, Clear, IteratorRemove]),
        }
    }

    fn make_moves(&mut self, moves: &[Move], manner: Manner) {
        for &next in moves {
            match next {
                Do(verb) => self.write_on_focus(verb),
                Enrol => self.enrol(awaited),
                Listen => self.listen_or_ignore(true),
                Ignore => self.listen_or_ignore(false),
                Arouse => self.arouse(),
                Calm => self.write_first(&[Drain, Accept, Fill, FinishConnect]),
                Poll => self.write_first(&[manner.poll, SelectNow]),
                Collect => self.write_first(&[manner.collect, SelectNow]),
                Sleep => self.write_first(&[manner.sleep, Select]),
                Deselect => self.write_first(&[manner.deselect, Remove]),
            };
        }
    }

    /// Registers the channel in focus, with the `interest` for its kind.
    pub(super) fn enrol(&mut self, interest: impl Fn(Kind) -> Ops) -> Option<Answer> {
        let (c, s) = (self.cast.channel?, self.cast.selector?);
        let interest = interest(self.state.channel(c)?.kind());
        self.write(Call::Register(Registration::new(KeyId(self.cast.keys), c, s, interest)))
    }

    pub(super) fn arouse(&mut self) -> Option<Answer> {
        self.write_first(&[PeerSend, PeerConnect, PeerDrain])
    }

    fn listen_or_ignore(&mut self, listen: bool) -> Option<Answer> {
        let k = self.cast.key?;
        let kind = self.state.channel(self.state.key(k)?.channel)?.kind();
        let interest = if listen { awaited(kind) } else { Ops::empty() };
        self.write(Call::Key(k, KeyCall::SetInterest(interest)))
    }
}
