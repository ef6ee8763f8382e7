//! The source of a generator's decisions.

use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

/// Makes decisions.
pub trait Dice {
    /// A number below `sides`, which is at least 1.
    fn roll(&mut self, sides: usize) -> usize;

    /// Whether the decisions have run out.
    fn is_spent(&self) -> bool {
        false
    }

    /// True `percent` times in a hundred.
    fn chance(&mut self, percent: usize) -> bool {
        self.roll(100) >= 100usize.saturating_sub(percent)
    }

    /// A number from `low` to `high`, both included.
    fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.roll(high - low + 1)
    }

    /// One of `items`, of which there is at least one.
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(items.len())]
    }
}

impl Dice for TestRng {
    fn roll(&mut self, sides: usize) -> usize {
        ((u64::from(self.next_u32()) * sides as u64) >> 32) as usize
    }
}

/// Decisions read from a fuzzer's input.
pub struct ByteDice<'a>(arbitrary::Unstructured<'a>);

impl<'a> ByteDice<'a> {
    /// Dice that are spent when `bytes` are.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(arbitrary::Unstructured::new(bytes))
    }
}

impl Dice for ByteDice<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.0.choose_index(sides).unwrap_or(0)
    }

    fn is_spent(&self) -> bool {
        self.0.is_empty()
    }
}
