//! The outline of a scenario.
//!
//! The costly shapes are not left to chance, but come round on a timetable. So even a run of 30,000
//! steps has been through every routine a hundred times, and has selected among a thousand keys.

use super::Dice;

/// Primes, so that every shard of a run gets its share.
const MARATHON_EVERY: u64 = 13;
const CROWD_EVERY: u64 = 19;

/// The sizes that buffers tend to have. A crowd overflows one by a little.
const CAPACITIES: [usize; 12] = [16, 64, 8, 256, 32, 1024, 8, 16, 128, 8, 32, 16];
pub(super) const OVERFLOW: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Steps of all sorts on a few channels.
    Ramble,
    /// One routine, over and over. The routines take turns, and this is the number of the turn.
    Marathon(usize),
    /// This many channels in one selector.
    Crowd(usize),
}

impl Shape {
    /// The shape of the scenario with this index.
    pub(super) fn nth(index: u64, dice: &mut impl Dice) -> Self {
        let turn = |every| (index % every == every - 1).then_some((index / every) as usize);
        match (turn(MARATHON_EVERY), turn(CROWD_EVERY)) {
            (_, Some(turn)) => {
                Shape::Crowd(CAPACITIES[turn % CAPACITIES.len()] + dice.between(1, OVERFLOW))
            }
            (Some(turn), None) => Shape::Marathon(turn),
            (None, None) => Shape::Ramble,
        }
    }

    /// The shape of a scenario that has no index.
    pub(super) fn draw(dice: &mut impl Dice) -> Self {
        let cycle = (MARATHON_EVERY * CROWD_EVERY) as usize * CAPACITIES.len();
        Self::nth(dice.roll(cycle) as u64, dice)
    }
}
