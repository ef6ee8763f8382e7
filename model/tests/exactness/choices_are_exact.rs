//! A model that allowed too much would pass every right selector. So each script here ends with all
//! the answers that are allowed, the habitual one first.

use std::collections::HashSet;

use nio_conformance::scenario::Show;
use nio_selector_model::{Failure, State};

use crate::script::{Case, READER, SECOND, WRITER};

#[track_caller]
pub(crate) fn allows(script: &str) {
    let Case { mut judge, step, expected, names, .. } = Case::of(script);
    assert_eq!(judge.permits(&step), Ok(()), "{script}");
    let allowed = judge.hear(&step, &Failure::named("Impossible").into()).unwrap_err().allowed;
    let same = HashSet::<_>::from_iter(&allowed) == HashSet::from_iter(&expected);
    assert!(same && allowed[0] == expected[0], "{script}\nallows {}", allowed.show(&names));
}

#[test]
fn a_peers_close_is_a_hang_up_except_on_tcp() {
    for (kind, count) in [("tcp", 0), ("unix", 1)] {
        allows(&format!(
            "selector s, channel c {kind}, register k c s CONNECT, peer-close c, select-now s => {count}"
        ));
    }
}

#[test]
fn a_handshake_that_is_under_way_stays_so() {
    allows("channel c handshaking, finish-connect c, finish-connect c => false");
}

#[test]
fn a_descriptor_may_be_released_early_only_once_it_is_closed() {
    let sink = "selector s, channel c pipe-sink, register k c s WRITE";
    allows(&format!("{sink}, peer-sees-end c => false"));
    allows(&format!("{sink}, close c, peer-sees-end c => false or true"));
    allows(&format!("{sink}, close c, select-now s, peer-sees-end c => true"));
}

#[test]
fn only_a_jdk_may_hide_the_end_of_a_stream_and_only_in_blocking_mode() {
    let closed = |blocking| format!("{READER}, cancel k, set-blocking c {blocking}, close c");
    allows(&format!("{READER}, peer-sees-end c => false"));
    allows(&format!("{}, peer-sees-end c => true", closed(true)));
    allows(&format!("profile jdk, {}, peer-sees-end c => true", closed(false)));
    allows(&format!("profile jdk, {}, peer-sees-end c => false or true", closed(true)));
}

#[test]
fn jdk_8_looks_at_the_channel_before_the_operations() {
    let twice_wrong = "selector s, channel c tcp, close c, register k c s ACCEPT";
    allows(&format!("{twice_wrong} => !IllegalArgument or !ClosedChannel"));
    allows(&format!("profile jdk8, {twice_wrong} => !ClosedChannel or !IllegalArgument"));
}

#[test]
fn jdk_8_keeps_the_low_32_bits_of_a_timeout() {
    allows("profile jdk8, selector s, select s 4294967297 => 0");
    allows("profile jdk8, selector s, select s 2147483648 => !Hang");
    allows("profile jdk8, selector s, select s 2147483647 => timeout");
}

#[test]
fn only_a_key_that_a_callback_touched_may_be_passed_in_several_ways() {
    let inside = format!("{WRITER}, {SECOND}, callback-enter s => {{k:WRITE}}");
    allows(&format!("{inside}, callback-return s => {{j:WRITE}}"));
    allows(&format!("{inside}, cancel j, callback-return s => {{}} or {{j:none}}"));
    for change in ["set-interest j none", "interest-or j READ"] {
        allows(&format!("{inside}, {change}, callback-return s => {{j:WRITE}} or {{}}"));
    }
    let third = "channel e tcp, register i e s WRITE, callback-enter s => {k:WRITE}";
    allows(&format!(
        "{WRITER}, {SECOND}, {third}, set-interest j none, callback-return s => {{j:WRITE i:WRITE}} or {{i:WRITE}}"
    ));
}

#[test]
fn a_callback_that_finishes_a_connect_changes_that_key() {
    allows(&format!(
        "{WRITER}, channel d connecting, register j d s WRITE|CONNECT, callback-enter s => {{k:WRITE}}, \
         finish-connect d, callback-return s => {{j:CONNECT}} or {{j:WRITE}} or {{}}"
    ));
}

#[test]
fn only_a_wakeup_that_was_pending_may_survive_a_throw() {
    let throw = "callback-enter s, callback-throw s, cancel k, select s";
    allows(&format!("{WRITER}, {throw} => blocked"));
    allows(&format!("{WRITER}, wakeup s, {throw} => blocked or 0"));
    allows(&format!("profile jdk, {WRITER}, wakeup s, {throw} => 0 or blocked"));
}

#[test]
fn no_key_is_lost_before_the_first_callback() {
    allows(&format!(
        "profile jdk, {WRITER}, {SECOND}, callback-enter s => {{k:WRITE}}, callback-return s => {{j:WRITE}}"
    ));
}

#[test]
fn a_close_may_end_a_selection_and_a_cancel_may_not() {
    allows(&format!("{READER}, select s, close c, join s => 0 or blocked"));
    allows(&format!("{READER}, select s, cancel k, join s => blocked"));
}

fn other_ways(script: &str) -> usize {
    let case = Case::of(script);
    case.judge.state().clone().outcomes(case.call(), None).1.len()
}

#[test]
fn the_order_of_keys_is_no_choice_outside_a_race() {
    assert_eq!(other_ways(&format!("{WRITER}, {SECOND}, select-now s")), 0);
}

#[test]
fn the_ways_of_one_call_are_bounded() {
    let blocked = |n| format!(", selector s{n}, register k{n} c s{n} READ, select s{n}");
    let script = format!("channel c tcp{}, close c", String::from_iter((0..6).map(blocked)));
    assert_eq!(other_ways(&script), State::MOST_WAYS);
}
