//! A race that went wrong, in Java.
//!
//! A program has no model to judge a history with. It looks for the one that was seen: the same
//! answers, with each call that ended before another began doing so again. No order can explain that.

use itertools::Itertools;
use nio_selector_model::SelectorCall::{ClearInterrupt, Interrupt};
use nio_selector_model::{Call, Span};

use super::body::Body;
use super::calls::{Code, literals, text};
use super::script::Finale;

/// One call of the race, and its variable.
struct Raced<'a> {
    variable: String,
    thread: usize,
    call: Call,
    span: &'a Span,
}

pub(super) fn write(body: &mut Body, finale: &Finale, code: impl Fn(Call) -> Code) {
    let variable =
        |(thread, position): (usize, usize)| format!("thread{}Call{}", thread + 1, position + 1);
    let mut calls = Vec::new();
    for (thread, (row, spans)) in finale.race.0.iter().zip(&finale.history.0).enumerate() {
        for (position, (&call, span)) in row.iter().zip(spans).enumerate() {
            calls.push(Raced { variable: variable((thread, position)), thread, call, span });
        }
    }
    // An interrupt names the thread of another call, so it is declared after the others.
    let is_interrupt = |raced: &&Raced| matches!(raced.call, Call::Selector(_, Interrupt));
    for raced in calls.iter().sorted_by_key(is_interrupt) {
        let code = about_threads(raced.call, &calls).unwrap_or_else(|| code(raced.call));
        body.declare("RacedCall", &raced.variable, &format!("new RacedCall({})", code.lambda()));
    }
    let rows = calls.chunk_by(|one, next| one.thread == next.thread);
    let rows =
        rows.map(|row| format!("inTurn({})", row.iter().map(|raced| &raced.variable).format(", ")));
    body.statement(format!("race({})", rows.format(", ")));

    let answers = calls.iter().map(|raced| {
        format!("{}.gave(\"{}\")", raced.variable, text(raced.call, &raced.span.answer))
    });
    let orders = (calls.iter().cartesian_product(&calls))
        .filter(|(one, other)| one.thread != other.thread && one.span.returned < other.span.called)
        .map(|(one, other)| format!("{}.endedBefore({})", one.variable, other.variable));
    let (thread, position) = finale.culprit;
    let allowed = literals(finale.race.0[thread][position], &finale.allowed);
    let verdict = format!("conclude({}.answer, {allowed})", variable(finale.culprit));
    body.conditional(&answers.chain(orders).join("\n        && "), verdict);
}

/// In a race, a selector's selecting thread is the one that makes its calls. It may have none.
fn about_threads(call: Call, calls: &[Raced]) -> Option<Code> {
    match call {
        Call::Selector(_, ClearInterrupt) => Some(Code::value("Thread.interrupted()".into())),
        Call::Selector(s, Interrupt) => {
            let target = calls.iter().find(|raced| raced.call.selecting_thread() == Some(s));
            let thread =
                target.map_or("new Thread()".into(), |raced| format!("{}.thread", raced.variable));
            Some(Code::void(format!("{thread}.interrupt()")))
        }
        _ => None,
    }
}
