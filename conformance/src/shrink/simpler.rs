//! Plainer calls to try in place of others.
//!
//! They all lead towards one form, a TCP channel that is writable and `select-now`. So the many
//! ways in which one fault can show shrink to the same scenario, and make one finding.

use itertools::Itertools;
use nio_selector_model::{
    Action, Attachment, Call, Form, KeyCall, Kind, Ops, Race, SelectorCall, Wait,
};

use crate::scenario::{Operand, Step, Verb};

/// Gives a plainer call, or the same one.
pub(super) type Simplification = fn(Call) -> Call;

pub(super) const SIMPLIFICATIONS: &[Simplification] = &[
    |call| with_selection(call, |form, _| (form, Wait::No)),
    |call| with_selection(call, |form, wait| (form, untimed(wait))),
    |call| with_selection(call, |_, wait| (Form::Set, wait)),
    |call| writable(on_stream(call, Kind::Tcp)),
    |call| writable(on_stream(call, Kind::Unix)),
    |call| on_stream(call, Kind::Tcp),
    |call| on_stream(call, Kind::Unix),
    |call| by_data(on_stream(call, Kind::Tcp)),
    writable,
    |call| with_attachment(call, |_| None),
    |call| with_attachment(call, |n| Some(Attachment(n.0.min(1)))),
    |call| with_ops(call, |ops| ops - Ops::CONNECT),
    |call| with_ops(call, |ops| ops - Ops::ACCEPT),
    |call| with_ops(call, |ops| ops - Ops::READ),
    |call| with_ops(call, |ops| ops - Ops::WRITE),
    with_common_verb,
];

fn with_selection(call: Call, change: fn(Form, Wait) -> (Form, Wait)) -> Call {
    let Call::Selector(s, SelectorCall::Select(form, wait)) = call else { return call };
    let (form, wait) = change(form, wait);
    Call::Selector(s, SelectorCall::Select(form, wait))
}

fn untimed(wait: Wait) -> Wait {
    if let Wait::Millis(_) = wait { Wait::Forever } else { wait }
}

fn with_ops(call: Call, change: impl Fn(Ops) -> Ops) -> Call {
    Verb::rewrite(call, |operand| match operand {
        Operand::Ops(ops) => Operand::Ops(change(ops)),
        other => other,
    })
}

fn with_attachment(call: Call, change: fn(Attachment) -> Option<Attachment>) -> Call {
    Verb::rewrite(call, |operand| match operand {
        // Every driver takes a number in `attach`, and not every one `none`.
        Operand::Attachment(Some(n)) if matches!(call, Call::Key(..)) => {
            Operand::Attachment(change(n).or(Some(n)))
        }
        Operand::Attachment(Some(n)) => Operand::Attachment(change(n)),
        other => other,
    })
}

fn writable(call: Call) -> Call {
    with_ops(call, |ops| if ops.is_empty() { ops } else { Ops::WRITE })
}

/// The call as it would be on a stream, where data stands in for a waiting connection.
fn on_stream(call: Call, stream: Kind) -> Call {
    match call {
        Call::OpenChannel(c, kind) => Call::OpenChannel(c, kind.min(stream)),
        Call::World(c, Action::PeerConnect) => Call::World(c, Action::PeerSend),
        Call::World(c, Action::Accept) => Call::World(c, Action::Drain),
        _ => with_ops(call, |ops| if ops == Ops::ACCEPT { Ops::READ } else { ops }),
    }
}

/// The call with data as the event, in place of the end of the stream.
fn by_data(call: Call) -> Call {
    match call {
        Call::World(c, Action::PeerShutdown | Action::PeerClose | Action::PeerReset) => {
            Call::World(c, Action::PeerSend)
        }
        _ => call,
    }
}

fn with_common_verb(call: Call) -> Call {
    match call {
        Call::Key(k, KeyCall::Is(_)) => Call::Key(k, KeyCall::Ready),
        Call::Key(k, KeyCall::IteratorRemove) => Call::Key(k, KeyCall::Remove),
        Call::Key(k, KeyCall::InterestOr(ops) | KeyCall::InterestAnd(ops)) => {
            Call::Key(k, KeyCall::SetInterest(ops))
        }
        _ => call,
    }
}

/// What may stand in place of one step.
pub(super) fn simpler_steps(step: &Step) -> Vec<Vec<Step>> {
    match step {
        Step::Call(call) => simpler_calls(*call).map(|call| vec![Step::Call(call)]).collect(),
        Step::Race(race) => simpler_races(race),
    }
}

fn simpler_calls(call: Call) -> impl Iterator<Item = Call> {
    SIMPLIFICATIONS
        .iter()
        .map(move |simplify| simplify(call))
        .filter(move |&other| other != call)
        .unique()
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
            simpler.extend(simpler_calls(call).map(|call| with(Some(call))));
        }
    }
    simpler
}
