//! Each script ends with a wrong answer, and one rule is to blame.

use nio_conformance::scenario::{Show, Step};
use nio_selector_model::Rule;

use crate::script::{Case, READER, SECOND, WRITER, state_after};

#[track_caller]
fn blames(rule: &str, setup: &str, script: &str) {
    let Case { mut judge, step, expected, .. } = Case::of(&format!("{setup}, {script}"));
    assert_eq!(judge.hear(&step, &expected[0]).unwrap_err().rule.id(), rule, "{script}");
}

#[test]
fn a_wrong_set_is_blamed_on_what_last_moved_the_key() {
    blames("cancel.deferred", WRITER, &format!("{SECOND}, cancel j, keys s => {{k}}"));
    blames("ready.write", WRITER, "select-now s, selected s => {}");
    blames("register.new-key", READER, "selected s => {k}");
    blames("sets.remove", WRITER, "select-now s, remove k => false");

    let late = format!("{WRITER}, callback-enter s, {SECOND}");
    blames("select.ignores-changes", &late, "selected s => {j}");
    blames("select.ignores-changes", &late, "callback-return s => {j:WRITE}");
}

#[test]
fn a_missing_or_wrong_refusal_is_blamed_on_the_rule_that_refuses() {
    blames("close.final", READER, "close s, remove k => false");
    blames("close.final", READER, "close s, select-now s => !Io");
    blames("refusal.changes-nothing", READER, "set-interest k ACCEPT, interest k => none");
}

#[test]
fn a_key_that_seems_cancelled_is_blamed_on_why_it_is_not() {
    blames("register.new-key", READER, "interest-or k WRITE => !CancelledKey");
    let again = "cancel k, select-now s, register j c s READ => !CancelledKey";
    blames("select.deregisters", READER, again);
}

#[test]
fn a_hang_is_blamed_on_the_selection_that_is_in_the_way() {
    blames("close.ends-selection", READER, "select s, close s => !Hang");
    blames("select.holds-nobody-up", READER, "select s, keys s => !Hang");
    blames("select.holds-nobody-up", READER, "select s, selector t, close t, keys t => !Hang");
    blames("sets.keys", READER, "keys s => !Hang");
    blames("select.blocks", READER, "select-now s, select s => !Hang");
}

#[test]
fn an_early_return_is_blamed_on_what_should_have_been_used_up() {
    blames("select.timeout", READER, "select s 1000 => 0");
    blames("wakeup.used-up", READER, "wakeup s, select-now s, select s 1000 => 0");
    blames("wakeup.coalesces", READER, "wakeup s, wakeup s, select-now s, select s => 0");
}

#[test]
fn wrong_callbacks_are_blamed_on_readiness_unless_it_is_the_passing() {
    blames("ready.write", WRITER, "select-each s => {}");
    blames("select.succeeds", WRITER, "select-each s => !NullPointer");
    blames("callback.each-key", WRITER, "select-each s => !WrongCount");
    let stale = "interest-or k READ, peer-send c, select-each s, drain c";
    blames("callback.each-key", WRITER, &format!("{stale}, select-each s => {{k:READ|WRITE}}"));
}

#[test]
fn a_wrong_count_or_test_is_followed_up_with_questions() {
    let questions = |script| {
        let case = Case::of(&format!("{WRITER}, select-now s, {script}"));
        let questions = case.judge.state().cross_examination(case.call(), &case.expected[0]);
        let show = |(call, _)| Step::Call(call).show(&case.names).to_string();
        Vec::from_iter(questions.into_iter().map(show))
    };
    assert_eq!(questions("select-now s => 1"), ["selected s", "ready k"]);
    assert_eq!(questions("is-writable k => false"), ["ready k"]);
    assert_eq!(questions("close s, select-now s => 1"), [""; 0]);
}

#[test]
fn a_step_cites_a_rule_only_where_it_has_a_say() {
    let cites = |rule, script| {
        state_after(&format!("{READER}, {script}")).applied().contains(&Rule::named(rule).unwrap())
    };
    assert!(cites("refusal.any-reason", "cancel k, set-interest k ACCEPT"));
    assert!(!cites("refusal.any-reason", "set-interest k ACCEPT"));
    assert!(cites("select.ignores-changes", "select s, set-interest k WRITE"));
    assert!(!cites("select.ignores-changes", "set-interest k WRITE"));
}
