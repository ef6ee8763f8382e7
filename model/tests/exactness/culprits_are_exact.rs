//! In a shrunk scenario every step is needed, so the steps before a wrong answer sharpen its blame.

use nio_selector_model::{Profile, Rule, State};

use crate::script::{Case, READER, SECOND, WRITER};

#[track_caller]
fn moves(blamed: &str, culprit: &str, setup: &str, script: &str) {
    let case = Case::of(&format!("{setup}, {script}"));
    let history = [&case.history[..], &[(case.call(), case.expected[0].clone())]].concat();
    let rule = State::new(Profile::Spec.into()).culprit(&history, Rule::named(blamed).unwrap());
    assert_eq!(rule.id(), culprit, "{script}");
}

#[track_caller]
fn stays(blamed: &str, setup: &str, script: &str) {
    moves(blamed, blamed, setup, script);
}

#[test]
fn a_step_that_should_have_left_an_answer_alone_is_the_culprit() {
    for (culprit, script) in [
        ("refusal.changes-nothing", "set-interest k ACCEPT, valid k => false"),
        ("register.same-key", "register j c s READ, valid k => false"),
        ("sets.remove", "clear s, valid k => false"),
        ("sets.keys", "wakeup s, keys s => {}"),
        ("sets.selected", "wakeup s, selected s => {k}"),
        ("key.attachment", "wakeup s, attachment k => 1"),
        ("key.set-interest", "set-interest k WRITE, valid k => false"),
    ] {
        moves("register.new-key", culprit, READER, script);
    }
    moves("cancel.invalidates", "close.evicts-keys", READER, "cancel k, close s, valid k => true");
    let beside = format!("select-now s, {SECOND}, selected s => {{k}}");
    moves("ready.read", "sets.selected", READER, &beside);
}

#[test]
fn a_step_that_had_a_say_or_only_looked_is_not() {
    stays("key.invalid", READER, "close c, interest k => READ");
    stays("register.new-key", READER, &format!("{SECOND}, selected s => {{k}}"));
    stays("register.new-key", READER, "channel-of k, valid k => false");
}

#[test]
fn an_answer_that_shows_no_state_accuses_no_earlier_step() {
    stays("register.new-key", READER, "clear s, interest k => !CancelledKey");
    stays("key.owners", READER, "channel d tcp, clear s, channel-of k => d");
}

#[test]
fn a_missing_callback_is_the_fault_of_the_callback_form() {
    moves("ready.write", "callback.each-key", WRITER, "select-each s => {}");
    moves(
        "ready.level-triggered",
        "callback.each-key",
        WRITER,
        "select-each s, select-each s => {}",
    );
    stays("select.takes-interest", READER, "set-interest k WRITE, select-each s => {}");
    stays("ready.write", WRITER, "select-each s => {k:READ}");
    stays("ready.read", READER, "select-each s => {k:READ}");
}

#[test]
fn a_missing_key_is_the_fault_of_readiness_only_in_the_plainest_scenario() {
    stays("ready.write", WRITER, "select-now s => 0");
    stays("ready.write", WRITER, "fill c, peer-drain c, select-now s => 0");
    let connecting = "selector s, channel c connecting, register k c s CONNECT";
    stays("ready.connect", connecting, "valid k, select-now s => 0");
    moves("ready.write", "select.adds-key", WRITER, "valid k, select-now s => 0");

    let both_ready = format!("{READER}, {SECOND}, peer-send c");
    moves("ready.read", "select.adds-key", &both_ready, "select-now s => 1");
    stays("select.count", &both_ready, "select-now s => 1");
    for none_missing in ["select-now s => 2", "select-now s => 3"] {
        stays("ready.read", &both_ready, none_missing);
    }
}

#[test]
fn a_selection_that_fails_after_a_throw_is_the_fault_of_the_throw() {
    let thrown = format!("{WRITER}, callback-enter s, callback-throw s");
    moves("select.succeeds", "callback.throws", &thrown, "select-now s => !IllegalState");
    stays("ready.write", &thrown, "select s => blocked");
    stays("select.succeeds", WRITER, "select-now s => !IllegalState");
}
