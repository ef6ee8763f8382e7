//! What one scenario is like.
//!
//! Uniform steps rarely get deep into anything, so each scenario leaves out many verbs and kinds
//! and dwells on a few. A fault that an easier one would mask is found where that verb is missing.

use nio_selector_model::Kind;

use super::Dice;
use crate::scenario::Verb;
use crate::subject::Abilities;

pub(super) struct Temperament {
    /// About how many steps follow the opening.
    pub(super) length: usize,
    pub(super) selectors: usize,
    /// How many channels are open at a time.
    pub(super) channels: usize,
    pub(super) kinds: Vec<Kind>,
    /// The chances, in percent, that a step stays with the objects of the one before; that it is
    /// followed by a look at what it may have changed; and that it is repeated.
    pub(super) focus: usize,
    pub(super) curiosity: usize,
    pub(super) repetition: usize,
    /// How many selections may sit out a timeout, which costs as much as hundreds of steps.
    pub(super) expiries: usize,
    /// Running totals of the weights of [`Verb::ALL`].
    weights: Vec<usize>,
}

/// The usual weight of a verb, and the chance in percent that a scenario does without it.
fn share(verb: Verb) -> (usize, usize) {
    use Verb::*;
    match verb {
        SelectNow => (70, 5),
        Register => (40, 0),
        PeerSend => (40, 10),
        SetInterest => (36, 25),
        Select => (16, 40),
        SelectEach | Remove | Clear => (16, 40),
        Drain | Wakeup | Cancel => (16, 35),
        Ready | Selected => (14, 10),
        Keys | Interest | Valid | Registered | KeyFor => (5, 10),
        InterestOr | InterestAnd | PeerConnect | Accept | FinishConnect => (10, 30),
        OpenChannel | CloseChannel | Fill | PeerDrain => (8, 35),
        Interrupt | ClearInterrupt | AwaitEach | CallbackEnter => (6, 60),
        PeerShutdown | PeerClose | PeerReset | ShutdownOutput | IteratorRemove => (6, 45),
        Attach | Attachment | SetBlocking | PeerSeesEnd => (5, 40),
        SelectFor | AwaitEachFor => (3, 50),
        OpenSelector | CloseSelector => (3, 55),
        Join | CallbackReturn | CallbackThrow => (4, 0),
        IsReadable | IsWritable | IsConnectable | IsAcceptable | ChannelOf | SelectorOf
        | AddSelected | RemoveKey | SelectorIsOpen | ChannelIsOpen => (2, 30),
    }
}

impl Temperament {
    pub(super) fn draw(dice: &mut impl Dice, abilities: &Abilities) -> Self {
        let (length, channels) = match dice.roll(4000) {
            3999 => (30, dice.between(1025, 1100)),
            3988.. => (30, dice.between(100, 300)),
            3880.. => (40, dice.between(7, 70)),
            3780.. => (dice.between(200, 600), dice.between(1, 5)),
            _ => (dice.between(20, 120), dice.pick(&[1, 1, 2, 2, 2, 3, 3, 4, 6])),
        };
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
            length,
            channels,
            selectors: dice.pick(&[1, 1, 1, 1, 2, 2, 2, 3]),
            kinds: draw_kinds(dice, abilities),
            focus: dice.pick(&[20, 50, 80]),
            curiosity: dice.pick(&[5, 25, 60]),
            repetition: dice.pick(&[0, 1, 4]),
            expiries: usize::from(dice.chance(4)),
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
        Kind::Tcp | Kind::Unix => 6,
        Kind::PipeSource | Kind::PipeSink | Kind::Udp | Kind::Connecting => 2,
        _ => 1,
    };
    let urn: Vec<_> =
        abilities.kinds().flat_map(|kind| std::iter::repeat_n(kind, chances(kind))).collect();
    let count = if urn.is_empty() { 0 } else { dice.pick(&[1, 1, 2, 3, 6]) };
    (0..count).map(|_| dice.pick(&urn)).collect()
}
