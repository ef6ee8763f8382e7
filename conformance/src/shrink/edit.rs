//! The ways in which a scenario can be made simpler. Each one makes progress, so shrinking ends.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use nio_selector_model::{
    Call, Form, KeyCall, Kind, Object, Ops, Race, Registration, SelectorCall, Wait,
};

use crate::scenario::{Operand, Sort, Step, Verb};

/// Edits whose number grows faster than the scenario are tried only up to this length.
const SHORT: usize = 24;

pub(super) enum Edit {
    Delete(Range<usize>),
    DeleteTwo(usize, usize),
    /// Uses the first object wherever the second was.
    Merge(Object, Object),
    /// Puts these steps in place of the one at the index.
    Replace(usize, Vec<Step>),
    /// Deletes an interest change, and registers with that interest instead.
    Hoist {
        change: usize,
        register: usize,
        interest: Ops,
    },
}

impl Edit {
    /// Every edit of `steps`, in the order of their ranks.
    pub(super) fn all(steps: &[Step]) -> Vec<Edit> {
        let length = steps.len();
        let sizes =
            (0..usize::BITS).map(|power| 1 << power).take_while(|&size| size <= length.div_ceil(2));
        let mut edits: Vec<_> = sizes
            .flat_map(|size| {
                (0..length).step_by(size).map(move |at| Edit::Delete(at..length.min(at + size)))
            })
            .collect();
        for (at, step) in steps.iter().enumerate() {
            edits.extend(simpler_steps(step).into_iter().map(|simpler| Edit::Replace(at, simpler)));
        }
        if length <= SHORT {
            let objects =
                steps.iter().flat_map(Step::calls).flat_map(Verb::objects).sorted().dedup();
            let pairs = objects.collect_vec().into_iter().array_combinations();
            edits.extend(
                pairs
                    .filter(|&[a, b]| Sort::of(a).0 == Sort::of(b).0)
                    .flat_map(|[a, b]| [Edit::Merge(a, b), Edit::Merge(b, a)]),
            );
            edits.extend((0..length).array_combinations().filter_map(|[a, b]| hoist(steps, a, b)));
            edits.extend((0..length).array_combinations().map(|[a, b]| Edit::DeleteTwo(a, b)));
        }
        edits.sort_by_key(Edit::rank);
        edits
    }

    /// The boldest edits come first. After a success the search goes on from the same rank.
    pub(super) fn rank(&self) -> (u8, Reverse<usize>, usize) {
        match *self {
            Edit::Delete(ref range) => (0, Reverse(range.len().next_power_of_two()), range.start),
            Edit::Merge(..) => (1, Reverse(0), 0),
            Edit::Hoist { change, .. } => (2, Reverse(0), change),
            Edit::Replace(at, _) => (3, Reverse(0), at),
            Edit::DeleteTwo(first, _) => (4, Reverse(0), first),
        }
    }

    pub(super) fn apply(&self, steps: &[Step]) -> Vec<Step> {
        let mut steps = steps.to_vec();
        match *self {
            Edit::Delete(ref range) => drop(steps.drain(range.clone())),
            Edit::DeleteTwo(first, second) => drop([steps.remove(second), steps.remove(first)]),
            Edit::Replace(at, ref simpler) => drop(steps.splice(at..=at, simpler.iter().cloned())),
            Edit::Merge(kept, merged) => {
                let rename = |operand| {
                    if operand == Operand::Object(merged) { Operand::Object(kept) } else { operand }
                };
                steps
                    .iter_mut()
                    .for_each(|step| *step = step.map(|call| Verb::rewrite(call, rename)));
            }
            Edit::Hoist { change, register, interest } => {
                if let Step::Call(Call::Register(registration)) = &mut steps[register] {
                    registration.interest = interest;
                }
                steps.remove(change);
            }
        }
        steps
    }
}

fn hoist(steps: &[Step], register: usize, change: usize) -> Option<Edit> {
    let (Step::Call(Call::Register(first)), Step::Call(later)) = (&steps[register], &steps[change])
    else {
        return None;
    };
    let interest = match *later {
        Call::Key(k, KeyCall::SetInterest(ops)) if k == first.key => ops,
        Call::Key(k, KeyCall::InterestOr(ops)) if k == first.key => first.interest | ops,
        Call::Key(k, KeyCall::InterestAnd(ops)) if k == first.key => first.interest & ops,
        Call::Register(again) if again.channel == first.channel => again.interest,
        _ => return None,
    };
    Some(Edit::Hoist { change, register, interest })
}

fn simpler_steps(step: &Step) -> Vec<Vec<Step>> {
    match step {
        Step::Call(call) => {
            simpler_calls(*call).into_iter().map(|call| vec![Step::Call(call)]).collect()
        }
        Step::Race(race) => simpler_races(race),
    }
}

fn simpler_calls(call: Call) -> Vec<Call> {
    let mut simpler = match call {
        Call::OpenChannel(c, kind) => [Kind::Tcp, Kind::Unix]
            .into_iter()
            .filter(|&plain| plain < kind)
            .map(|plain| Call::OpenChannel(c, plain))
            .collect(),
        Call::Register(call) if call.attachment.is_some() => {
            vec![Call::Register(Registration { attachment: None, ..call })]
        }
        Call::Selector(s, SelectorCall::Select(form, wait)) => {
            let waits = match wait {
                Wait::Millis(_) => &[Wait::No, Wait::Forever][..],
                Wait::Forever => &[Wait::No],
                Wait::No => &[],
            };
            let plainer_form = (form != Form::Set).then_some((Form::Set, wait));
            let selections = waits.iter().map(|&wait| (form, wait)).chain(plainer_form);
            selections
                .map(|(form, wait)| Call::Selector(s, SelectorCall::Select(form, wait)))
                .collect()
        }
        Call::Key(k, KeyCall::Is(_)) => vec![Call::Key(k, KeyCall::Ready)],
        Call::Key(k, KeyCall::IteratorRemove) => vec![Call::Key(k, KeyCall::Remove)],
        Call::Key(k, KeyCall::InterestOr(ops) | KeyCall::InterestAnd(ops)) => {
            vec![Call::Key(k, KeyCall::SetInterest(ops))]
        }
        _ => Vec::new(),
    };
    let without = |op: Ops| {
        Verb::rewrite(call, |operand| {
            if let Operand::Ops(ops) = operand { Operand::Ops(ops - op) } else { operand }
        })
    };
    simpler.extend(Ops::all().iter().map(without).filter(|&fewer| fewer != call));
    simpler
}

/// The race with a call deleted, made simpler, or moved out to run before or after it.
fn simpler_races(race: &Race) -> Vec<Vec<Step>> {
    let mut simpler = Vec::new();
    for (thread, calls) in race.0.iter().enumerate() {
        for (position, &call) in calls.iter().enumerate() {
            let with = |replacement: Option<Call>| {
                let mut threads = race.0.clone();
                threads[thread].splice(position..=position, replacement);
                threads.retain(|calls| !calls.is_empty());
                match threads.len() {
                    1 => threads.concat().into_iter().map(Step::Call).collect(),
                    _ => vec![Step::Race(Race(threads))],
                }
            };
            simpler.push(with(None));
            simpler.extend((position == 0).then(|| [vec![Step::Call(call)], with(None)].concat()));
            simpler.extend(
                (position + 1 == calls.len())
                    .then(|| [with(None), vec![Step::Call(call)]].concat()),
            );
            simpler.extend(simpler_calls(call).into_iter().map(|call| with(Some(call))));
        }
    }
    simpler
}
