//! The ways in which a scenario can be made simpler. Each one makes progress, so shrinking ends.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::rewrite::rewrites;
use super::simpler::{SIMPLIFICATIONS, simpler_steps};
use crate::scenario::{Step, Verb};

/// Up to this length every edit is tried. Above it, those that change much at once.
pub(super) const SHORT: usize = 32;
/// Up to this length the deletion of each single step is tried in the end, like another or not.
const MODERATE: usize = 200;
/// Up to this length any two steps are deleted together.
const TINY: usize = 16;

pub(super) enum Edit {
    /// Deletes the steps of one verb, apart from the last `spared` and the scenario's last.
    Thin {
        verb: Verb,
        spared: usize,
    },
    /// Applies one of the [`SIMPLIFICATIONS`] to every step.
    Simplify(usize),
    Delete(Range<usize>),
    /// Puts these steps in place of all.
    Rewrite(Vec<Step>),
    /// Puts these steps in place of the one at the index.
    Replace(usize, Vec<Step>),
    /// Deletes two steps, or one if they are the same.
    DeletePair(usize, usize),
}

impl Edit {
    /// Every edit of `steps`, in the order of their ranks.
    pub(super) fn all(steps: &[Step]) -> Vec<Edit> {
        let length = steps.len();
        let mut edits: Vec<_> = (0..SIMPLIFICATIONS.len()).map(Edit::Simplify).collect();
        let powers = (0..usize::BITS).filter(|power| *power < 5 || power % 2 == 0);
        for size in powers.map(|power| 1 << power).take_while(|&size| size <= length.div_ceil(2)) {
            let starts = (0..length).step_by(size);
            edits.extend(starts.map(|at| Edit::Delete(at..length.min(at + size))));
        }
        if length > SHORT {
            let counts = steps.iter().flat_map(Step::calls).map(Verb::of).counts();
            for (verb, _) in counts.into_iter().filter(|&(_, count)| count > 4) {
                edits.extend([0, 1].map(|spared| Edit::Thin { verb, spared }));
            }
        } else {
            edits.extend(rewrites(steps).into_iter().map(Edit::Rewrite));
        }
        for (at, step) in steps.iter().enumerate() {
            if length <= SHORT || matches!(step, Step::Race(_)) {
                edits.extend(simpler_steps(step).into_iter().map(|new| Edit::Replace(at, new)));
            }
            let partners =
                if length <= TINY { length } else { at + usize::from(length <= MODERATE) };
            edits.extend((at..partners).map(|partner| Edit::DeletePair(at, partner)));
        }
        edits.sort_by_key(Edit::rank);
        edits
    }

    /// The boldest edits come first. After a success the search goes on from the same rank.
    pub(super) fn rank(&self) -> (u8, Reverse<usize>, usize) {
        match *self {
            // The later verbs need the earlier ones.
            Edit::Thin { verb, spared } => (0, Reverse(verb as usize), spared),
            Edit::Simplify(index) => (1, Reverse(0), index),
            Edit::Delete(ref range) => (2, Reverse(range.len().next_power_of_two()), range.start),
            Edit::Rewrite(_) => (3, Reverse(0), 0),
            Edit::Replace(at, _) => (4, Reverse(0), at),
            Edit::DeletePair(first, _) => (5, Reverse(0), first),
        }
    }

    pub(super) fn apply(&self, steps: &[Step]) -> Vec<Step> {
        let without = |gone: &dyn Fn(usize) -> bool| {
            let kept = steps.iter().enumerate().filter(|&(at, _)| !gone(at));
            kept.map(|(_, step)| step.clone()).collect()
        };
        match *self {
            Edit::Thin { verb, spared } => {
                let has_verb = |at: usize| steps[at].calls().all(|call| Verb::of(call) == verb);
                let last = (0..steps.len() - 1).rev().filter(|&at| has_verb(at)).nth(spared);
                without(&|at| Some(at) <= last && has_verb(at))
            }
            Edit::Simplify(how) => {
                steps.iter().map(|step| step.map(SIMPLIFICATIONS[how])).collect()
            }
            Edit::Delete(ref range) => without(&|at| range.contains(&at)),
            Edit::Rewrite(ref new) => new.clone(),
            Edit::Replace(at, ref new) => [&steps[..at], new, &steps[at + 1..]].concat(),
            Edit::DeletePair(first, second) => without(&|at| at == first || at == second),
        }
    }
}
