//! The table of illegal steps in docs/scenarios.md, with the legal steps next to them.

use nio_selector_model::{Call, ChannelCall, ChannelId, Illegal, Object, Profile, State};

use crate::script::{Case, READER, WRITER};

fn objection(script: &str) -> Option<String> {
    let case = Case::of(script);
    case.judge.permits(&case.step).err().map(|illegal| illegal.to_string())
}

#[track_caller]
fn legal(script: &str) {
    assert_eq!(objection(script), None, "{script}");
}

#[track_caller]
fn illegal(script: &str, reason: &str) {
    let objection = objection(script);
    assert!(objection.as_ref().is_some_and(|it| it.contains(reason)), "{script}: {objection:?}");
}

#[test]
fn a_channel_must_exist() {
    let (state, c) = (State::new(Profile::Spec.into()), ChannelId(0));
    let unbound = Illegal::Unbound(Object::Channel(c));
    assert_eq!(state.permits(Call::Channel(c, ChannelCall::Close)), Err(unbound));
}

#[test]
fn the_world_must_be_predictable() {
    illegal("channel c tcp, peer-shutdown c, peer-send c", "has a peer that was shut down");
    for shut in ["peer-shutdown c", "shutdown-output c"] {
        illegal(&format!("channel c tcp, {shut}, fill c"), "once either end is shut");
    }
    illegal("channel c tcp, fill c, peer-close c", "is filled");
    illegal("channel c pipe-sink, fill c, peer-sees-end c", "is filled");
    legal("channel c pipe-sink, fill c, peer-close c");
    legal("channel c pipe-sink, peer-close c, fill c");

    let connections = |count| format!("channel c listener{}", ", peer-connect c".repeat(count));
    legal(&connections(128));
    illegal(&connections(129), "128 connections");
}

#[test]
fn a_selectors_thread_must_be_free() {
    illegal(&format!("{READER}, select s, remove k"), "`join` it first");
    illegal(&format!("{WRITER}, callback-enter s, select s"), "inside a callback");
    illegal(&format!("{WRITER}, callback-enter s, race valid k || cancel k"), "inside a callback");
}

#[test]
fn a_race_must_not_hang_on_jdk_8() {
    let race = "selector s, selector t, channel c tcp, race register k c s READ ||";
    illegal(&format!("profile jdk8, {race} select s"), "may hang");
    legal(&format!("profile jdk8, {race} select t"));
    legal(&format!("{race} select s"));
}

#[test]
fn a_race_must_be_one_that_a_driver_can_run() {
    let race = |threads| format!("{READER}, selector t, race {threads}");
    legal(&race("select-now s || select-now s"));
    legal(&race("select s ; clear-interrupt s || select t"));
    illegal(&race("keys s || wakeup s"), "cannot race");
    illegal(&race("register j c t READ || register i c t READ"), "only once");
    illegal(&race("select s ; select t || wakeup s"), "serves one selector");
    illegal(&race("select s || select-now s"), "serves one selector");
}
