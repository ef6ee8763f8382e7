//! Edits that change several steps of a short scenario together.

use itertools::Itertools;
use nio_selector_model::{Call, Form, KeyCall, Object, SelectorCall, SelectorId, Wait};

use crate::scenario::{Operand, Sort, Step, Verb};

/// The scenarios that these edits make of `steps`.
pub(super) fn rewrites(steps: &[Step]) -> Vec<Vec<Step>> {
    let objects = steps.iter().flat_map(Step::calls).flat_map(Verb::objects).sorted().dedup();
    let objects = objects.collect_vec();
    let neighbours = objects.iter().enumerate().flat_map(|(at, &a)| {
        objects[at + 1..]
            .iter()
            .take(2)
            .filter(move |&&b| Sort::of(a).0 == Sort::of(b).0)
            .map(move |&b| (a, b))
    });
    let mut all: Vec<_> =
        neighbours.flat_map(|(a, b)| [merge(steps, a, b), merge(steps, b, a)]).collect();
    for [first, second] in (0..steps.len()).array_combinations() {
        all.extend(hoist(steps, first, second));
        all.extend(unblock(steps, first, second));
    }
    all.extend(plain_ending(steps, &objects));
    all
}

/// Uses one object wherever the other was.
fn merge(steps: &[Step], kept: Object, merged: Object) -> Vec<Step> {
    let rename =
        |operand| if operand == Operand::Object(merged) { Operand::Object(kept) } else { operand };
    steps.iter().map(|step| step.map(|call| Verb::rewrite(call, rename))).collect()
}

/// Deletes an interest change, and registers with that interest instead.
fn hoist(steps: &[Step], register: usize, change: usize) -> Option<Vec<Step>> {
    let (&Step::Call(Call::Register(mut first)), &Step::Call(later)) =
        (&steps[register], &steps[change])
    else {
        return None;
    };
    first.interest = match later {
        Call::Key(k, KeyCall::SetInterest(ops)) if k == first.key => ops,
        Call::Key(k, KeyCall::InterestOr(ops)) if k == first.key => first.interest | ops,
        Call::Key(k, KeyCall::InterestAnd(ops)) if k == first.key => first.interest & ops,
        Call::Register(again) if again.channel == first.channel => again.interest,
        _ => return None,
    };
    Some(replace_two(steps, (register, Some(Call::Register(first))), (change, None)))
}

/// Selects where a selection in progress ended, so that nothing happens during one.
fn unblock(steps: &[Step], start: usize, end: usize) -> Vec<Vec<Step>> {
    use SelectorCall::{CallbackReturn, Join, Select};
    match (&steps[start], &steps[end]) {
        (
            &Step::Call(select @ Call::Selector(s, Select(..))),
            &Step::Call(Call::Selector(same, Join | CallbackReturn)),
        ) if s == same => {
            [(None, select_now(s)), (Some(select_now(s)), select_now(s)), (None, select)]
                .map(|(first, second)| replace_two(steps, (start, first), (end, Some(second))))
                .into()
        }
        _ => Vec::new(),
    }
}

/// Ends with `select-now` on an empty selected set, which shows what another last selection found.
fn plain_ending(steps: &[Step], objects: &[Object]) -> Option<Vec<Step>> {
    let [earlier @ .., Step::Call(last @ Call::Selector(s, SelectorCall::Select(..)))] = steps
    else {
        return None;
    };
    let looks = objects.iter().filter_map(|&object| Verb::Ready.with(&[Operand::Object(object)]));
    let ending = [Call::Selector(*s, SelectorCall::Clear), select_now(*s)].into_iter().chain(looks);
    (*last != select_now(*s))
        .then(|| earlier.iter().cloned().chain(ending.map(Step::Call)).collect())
}

fn select_now(s: SelectorId) -> Call {
    Call::Selector(s, SelectorCall::Select(Form::Set, Wait::No))
}

/// Replaces or deletes the steps at two places, of which the second is the later.
fn replace_two(
    steps: &[Step],
    first: (usize, Option<Call>),
    second: (usize, Option<Call>),
) -> Vec<Step> {
    let mut steps = steps.to_vec();
    for (at, call) in [second, first] {
        steps.splice(at..=at, call.map(Step::Call));
    }
    steps
}
