//! A wrong answer explains later ones if they would be right were it the truth.

use nio_conformance::scenario::{Line, Show, Step};

use crate::script::{Case, READER, SECOND, WRITER, call_of, hear, parse};

/// Whether the first answer of `script` explains the others.
fn explains(setup: &str, script: &str) -> bool {
    let scenario = parse(&format!("{setup}, {script}"));
    let (before, answered) = scenario.lines.split_at(parse(setup).lines.len());
    let exchange = |line: &Line| (call_of(line), line.expected[0].clone());
    let exchanges = Vec::from_iter(answered.iter().map(exchange));
    let (question, answer) = &exchanges[0];
    hear(&scenario, before).0.state().clone().is_explained_by(*question, answer, &exchanges[1..])
}

#[test]
fn something_that_ended_too_early() {
    assert!(explains(READER, "is-open s => false, keys s => !ClosedSelector"));
    assert!(explains(READER, "is-open c => false, valid k => false"));
    assert!(explains(READER, "valid k => false, interest k => !CancelledKey"));
    assert!(!explains(READER, "valid k => false, is-open c => false"));
}

#[test]
fn something_that_did_not_end() {
    assert!(explains(&format!("{WRITER}, close s"), "is-open s => true, select-now s => 1"));
    assert!(explains(&format!("{WRITER}, close c"), "is-open c => true, select-now s => 1"));
    let swept = format!("{WRITER}, cancel k, select-now s");
    assert!(explains(&swept, "valid k => true, select-now s => 1"));
}

#[test]
fn a_wrong_set() {
    assert!(explains(READER, "selected s => {k}, remove k => true"));
    let both = format!("{WRITER}, {SECOND}");
    assert!(explains(&both, "keys s => {k}, registered d => false, select-now s => 1"));
    let swept = format!("{WRITER}, cancel k, select-now s");
    assert!(explains(
        &swept,
        "keys s => {k}, registered c => true, select-now s => 0, keys s => {}"
    ));
    assert!(!explains(&format!("{READER}, selector t"), "keys t => {k}"));
}

#[test]
fn a_wrong_field_of_a_key() {
    assert!(explains(READER, "interest k => WRITE, select-now s => 1"));
    assert!(explains(READER, "ready k => READ, is-readable k => true"));
    assert!(explains(READER, "attachment k => 7, attach k none => 7"));
}

#[test]
fn the_later_answers_may_take_any_open_choice() {
    let later = "cancel k => ok, set-interest k ACCEPT =>";
    assert!(explains(READER, &format!("attachment k => 7, {later} !IllegalArgument")));
    assert!(!explains(READER, &format!("attachment k => 7, {later} ok")));
}

#[test]
fn probing_asks_what_is_legal_with_causes_before_effects() {
    let case = Case::of(&format!("{READER}, select s, wakeup s"));
    let show = |call| Step::Call(call).show(&case.names).to_string();
    assert_eq!(
        Vec::from_iter(case.judge.state().probing_questions().into_iter().map(show)).join(", "),
        "is-open s, join s, is-open c, valid k, keys s, interest k, ready k, attachment k"
    );
}
