//! What one scenario is like.
//!
//! Uniform steps rarely get deep into anything, so each scenario leaves out many verbs and kinds
//! and dwells on a few. A fault that an easier one would mask is found where that verb is missing.

use nio_selector_model::Kind;

use super::Dice;
use crate::scenario::Verb;
use crate::subject::Abilities;

pub(super) struct Temperament {
    /// How many selectors, and how many channels, are open at a time.
    pub(super) selectors: usize,
    pub(super) channels: usize,
    pub(super) kinds: Vec<Kind>,
    /// The chance, in percent, that a step stays with the objects of the one before.
    pub(super) focus: usize,
    /// The chance that a step is followed by a look at what it may have changed.
    pub(super) curiosity: usize,
    /// The chance that a routine comes in place of a single step.
    pub(super) habit: usize,
    /// How many selections may sit out a timeout, which costs as much as hundreds of steps.
    pub(super) expiries: usize,
    /// Running totals of the weights of [`Verb::ALL`].
    weights: Vec<usize>,
}

/// The usual weight of a verb, and the chance in percent that a scenario does without it.
fn share(verb: Verb) -> (usize, usize) {
    use Verb::*;
    match verb {
        SelectNow => (50, 5),
        Register => (24, 0),
        SetInterest => (36, 20),
        PeerSend | PeerConnect | Accept => (36, 10),
        Select | Wakeup => (24, 25),
        SelectEach | Remove | Clear => (16, 35),
        Drain | Fill | PeerDrain | FinishConnect => (20, 25),
        Cancel => (14, 30),
        InterestOr | InterestAnd => (10, 30),
        CloseChannel | Attach | SetBlocking | Interrupt | ClearInterrupt => (8, 40),
        PeerShutdown | PeerClose | PeerReset | ShutdownOutput => (12, 40),
        SelectFor | AwaitEach | CallbackEnter | IteratorRemove => (8, 45),
        Ready | Selected | OpenChannel => (6, 10),
        Keys | Interest | Valid | Registered | KeyFor | Attachment | PeerSeesEnd => (3, 10),
        OpenSelector | CloseSelector | AwaitEachFor => (3, 55),
        Join | CallbackReturn | CallbackThrow => (4, 0),
        IsReadable | IsWritable | IsConnectable | IsAcceptable | ChannelOf | SelectorOf
        | AddSelected | RemoveKey | SelectorIsOpen | ChannelIsOpen => (2, 30),
    }
}

impl Temperament {
    pub(super) fn draw(dice: &mut impl Dice, abilities: &Abilities) -> Self {
        let mut total = 0;
        let weights = Verb::ALL.iter().map(|&verb| {
            let (weight, absence) = share(verb);
            total += match dice.roll(100) {
                roll if 99 - roll < absence => 0,
                1..15 => 4 * weight,
                _ => weight,
            };
            total
        });
        Self {
            weights: weights.collect(),
            selectors: dice.pick(&[1, 1, 1, 1, 1, 2, 2, 2, 3]),
            channels: dice.pick(&[1, 1, 2, 2, 2, 3, 3, 3, 5]),
            kinds: draw_kinds(dice, abilities),
            focus: dice.pick(&[30, 60, 85]),
            curiosity: dice.pick(&[15, 35, 70]),
            habit: dice.pick(&[0, 4, 12]),
            expiries: usize::from(dice.chance(6)),
        }
    }

    pub(super) fn verb(&self, dice: &mut impl Dice) -> Verb {
        let roll = dice.roll(self.weights[self.weights.len() - 1]);
        Verb::ALL[self.weights.partition_point(|&total| total <= roll)]
    }

    pub(super) fn uses(&self, verb: Verb) -> bool {
        let index = verb as usize;
        self.weights[index] > index.checked_sub(1).map_or(0, |before| self.weights[before])
    }
}

/// A few kinds, with more chances for those that can be in more conditions.
fn draw_kinds(dice: &mut impl Dice, abilities: &Abilities) -> Vec<Kind> {
    let chances = |kind| match kind {
        Kind::Tcp => 7,
        Kind::Unix => 4,
        Kind::Connecting => 3,
        Kind::PipeSource | Kind::PipeSink | Kind::Udp | Kind::Listener => 2,
        _ => 1,
    };
    let urn: Vec<_> =
        abilities.kinds().flat_map(|kind| std::iter::repeat_n(kind, chances(kind))).collect();
    let count = if urn.is_empty() { 0 } else { dice.pick(&[1, 2, 3, 6]) };
    (0..count).map(|_| dice.pick(&urn)).collect()
}
