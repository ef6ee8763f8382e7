//! Making a failing scenario as small as it can be.
//!
//! The [`Shrinker`] proposes simpler scenarios, and is told which of them still fail. It stops when
//! a whole round of proposals brings nothing, so no single step can be deleted from the result.

mod edit;

use std::collections::HashMap;

use self::edit::Edit;
use crate::scenario::{Operand, Sort, Step, Verb};

/// The steps that shrinking one failure may propose in all. Only a failure that needs hundreds of
/// steps ever uses them up.
const BUDGET: usize = 400_000;

/// A search for a simpler scenario that still fails.
pub struct Shrinker {
    best: Vec<Step>,
    edits: Vec<Edit>,
    next: usize,
    /// Whether any proposal of this round was accepted.
    progressed: bool,
    budget: usize,
}

impl Shrinker {
    /// Starts from steps that fail.
    pub fn new(steps: Vec<Step>) -> Self {
        Self { edits: Edit::all(&steps), best: steps, next: 0, progressed: false, budget: BUDGET }
    }

    /// The simplest steps that are known to fail.
    pub fn best(&self) -> &[Step] {
        &self.best
    }

    /// The next candidate. It may hold steps that have become illegal, which a run passes over.
    pub fn propose(&mut self) -> Option<Vec<Step>> {
        if self.next >= self.edits.len() && std::mem::take(&mut self.progressed) {
            self.next = 0;
        }
        let candidate = self.edits.get(self.next)?.apply(&self.best);
        self.next += 1;
        self.budget = self.budget.checked_sub(candidate.len())?;
        Some(candidate)
    }

    /// The last candidate fails too. `steps` are those of it that were taken, up to the failure.
    pub fn accept(&mut self, steps: Vec<Step>) {
        let last = self.edits.get(self.next.saturating_sub(1)).map(Edit::rank);
        self.edits = Edit::all(&steps);
        self.next = last.map_or(0, |last| self.edits.partition_point(|edit| edit.rank() < last));
        (self.best, self.progressed) = (steps, true);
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
