//! Making a failing scenario as small as it can be.
//!
//! The [`Shrinker`] proposes simpler scenarios, and is told which of them still fail. It stops when
//! a whole round of proposals brings nothing, so no single step can be deleted from the result. In
//! a result of more than 200 steps, that has been tried on two of each sort of step.

mod edit;
mod likeness;
mod rewrite;
mod simpler;

use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::edit::{Edit, SHORT};
use self::likeness::Likeness;
use crate::scenario::{Operand, Sort, Step, Verb};

/// The steps that shrinking one failure may propose in all. Only a failure that needs hundreds of
/// unlike steps ever uses them up.
const BUDGET: usize = 400_000;
/// How many deletions of one likeness are tried in a row.
const ALIKE_TRIES: u8 = 2;

/// A search for a simpler scenario that still fails.
pub struct Shrinker {
    best: Vec<Step>,
    edits: Vec<Edit>,
    likeness: Likeness,
    next: usize,
    /// Whether any proposal of this round was accepted.
    progressed: bool,
    /// The hashes of all candidates so far.
    proposed: FxHashSet<u64>,
    /// For each likeness, the deletions that were tried since one was accepted.
    tries: FxHashMap<u64, u8>,
    budget: usize,
}

impl Shrinker {
    /// Starts from steps that fail.
    pub fn new(steps: Vec<Step>) -> Self {
        Self {
            edits: Edit::all(&steps),
            likeness: Likeness::of(&steps),
            best: steps,
            next: 0,
            progressed: false,
            proposed: FxHashSet::default(),
            tries: FxHashMap::default(),
            budget: BUDGET,
        }
    }

    /// The simplest steps that are known to fail.
    pub fn best(&self) -> &[Step] {
        &self.best
    }

    /// The next candidate. It may hold steps that have become illegal, which a run passes over.
    pub fn propose(&mut self) -> Option<Vec<Step>> {
        loop {
            if self.next >= self.edits.len() {
                std::mem::take(&mut self.progressed).then_some(())?;
                self.next = 0;
            }
            self.next += 1;
            if let Some(tries) = self.tries_like_latest() {
                *tries = tries.saturating_add(1);
                if *tries > ALIKE_TRIES {
                    continue;
                }
            }
            let candidate = self.edits[self.next - 1].apply(&self.best);
            if candidate != self.best && self.proposed.insert(FxBuildHasher.hash_one(&candidate)) {
                self.budget = self.budget.checked_sub(candidate.len())?;
                return Some(candidate);
            }
        }
    }

    /// The last candidate fails too. `steps` are those of it that were taken, up to the failure.
    pub fn accept(&mut self, steps: Vec<Step>) {
        if let Some(tries) = self.tries_like_latest() {
            *tries = 0;
        }
        let last = self.edits.get(self.next.saturating_sub(1)).map(Edit::rank);
        (self.edits, self.likeness) = (Edit::all(&steps), Likeness::of(&steps));
        self.next = last.map_or(0, |last| self.edits.partition_point(|edit| edit.rank() < last));
        (self.best, self.progressed) = (steps, true);
    }

    /// The count of tries like the latest edit, if that is a deletion from a long scenario.
    fn tries_like_latest(&mut self) -> Option<&mut u8> {
        match self.edits.get(self.next.checked_sub(1)?)? {
            Edit::Delete(run) if self.best.len() > SHORT => {
                Some(self.tries.entry(self.likeness.of_run(run.clone())).or_default())
            }
            _ => None,
        }
    }
}

/// The same steps, with each sort of object numbered in order of appearance.
pub fn renumber(steps: &[Step]) -> Vec<Step> {
    let (mut numbers, mut counts) = (HashMap::new(), [0; Sort::ALL.len()]);
    let mut rename = |operand| match operand {
        Operand::Object(object) => Operand::Object(*numbers.entry(object).or_insert_with(|| {
            let (sort, _) = Sort::of(object);
            counts[sort as usize] += 1;
            sort.object(counts[sort as usize] - 1)
        })),
        other => other,
    };
    steps.iter().map(|step| step.map(|call| Verb::rewrite(call, &mut rename))).collect()
}
