//! Each law can be broken. No call does that, so these tests damage states by hand.

use crate::*;

const S: SelectorId = SelectorId(0);
const C: ChannelId = ChannelId(0);
const K: KeyId = KeyId(0);
const STRANGER: KeyId = KeyId(1);

const SELECT: Call = Call::Selector(S, SelectorCall::Select(Form::Set, Wait::Forever));
const WAKEUP: Call = Call::Selector(S, SelectorCall::Wakeup);
const CLOSE: Call = Call::Selector(S, SelectorCall::Close);
const CANCEL: Call = Call::Key(K, KeyCall::Cancel);
const SEND: Call = Call::World(C, Action::PeerSend);

/// One key that waits for input, and then `calls`.
fn after(calls: &[Call]) -> State {
    let register = Call::Register(Registration::new(K, C, S, Ops::READ));
    let mut state = State::new(Profile::Spec.into());
    for &call in
        [Call::OpenSelector(S), Call::OpenChannel(C, Kind::Udp), register].iter().chain(calls)
    {
        state.follow(call);
    }
    state
}

#[track_caller]
fn assert_breaks(calls: &[Call], damage: fn(&mut State), law: &str) {
    let mut state = after(calls);
    assert_eq!(state.broken_law(), None);
    damage(&mut state);
    assert_eq!(state.broken_law(), Some(law));
}

#[test]
fn a_damaged_selector_breaks_its_law() {
    let select = |state: &mut State| _ = state.selectors[S].selected.insert(STRANGER);
    assert_breaks(&[], select, "the selected set is a subset of the key set");
    let cancel = |state: &mut State| _ = state.selectors[S].cancelled.insert(STRANGER);
    assert_breaks(&[], cancel, "the cancelled set is a subset of the key set");
    let wake = |state: &mut State| state.selectors[S].wakeup = true;
    assert_breaks(&[SELECT], wake, "no selection sleeps through a wakeup");
    let interrupt = |state: &mut State| state.selectors[S].interrupted = true;
    assert_breaks(&[SELECT], interrupt, "no selection sleeps through an interrupt");
    let close = |state: &mut State| state.selectors[S].open = false;
    assert_breaks(&[], close, "a closed selector has no keys");
    assert_breaks(&[CANCEL, SELECT], close, "no selection sleeps on a closed selector");
}

#[test]
fn a_damaged_key_breaks_its_law() {
    let revive = |state: &mut State| state.keys[K].valid = true;
    assert_breaks(&[CANCEL], revive, "a key is valid while it is registered and not cancelled");
    let forget = |state: &mut State| state.channels[C].keys.clear();
    assert_breaks(&[], forget, "channel and selector agree on their key");
    let close = |state: &mut State| state.channels[C].open = false;
    assert_breaks(&[], close, "a closed channel has no valid key");
    let block = |state: &mut State| state.channels[C].blocking = true;
    assert_breaks(&[], block, "a blocking channel has no valid key");

    let in_range = "a key has only operations that are valid for its channel";
    assert_breaks(&[], |state| state.keys[K].ready = Ops::ACCEPT, in_range);
    let both = |state: &mut State| {
        (state.keys[K].interest, state.keys[K].ready) = (Ops::ACCEPT, Ops::ACCEPT);
    };
    assert_breaks(&[], both, in_range);
}

#[test]
fn a_wrong_count_breaks_its_law() {
    let law = Some("a count is the number of keys that were added or gained a bit");
    let (ready, mut selected) = (after(&[SEND]), after(&[SEND, SELECT]));
    assert_eq!(selected.broken_step_law(&ready, SELECT, &Answer::Count(1)), None);
    assert_eq!(selected.broken_step_law(&ready, SELECT, &Answer::Count(0)), law);

    // Only a selection answers with a count of its own selector's keys.
    let elsewhere = Call::Selector(SelectorId(1), SelectorCall::Select(Form::Set, Wait::No));
    assert_eq!(selected.broken_step_law(&ready, elsewhere, &Answer::Count(0)), None);

    // The count of a selection that was blocked is kept for `join`.
    selected = after(&[SELECT, SEND]);
    selected.selectors[S].selected.clear();
    assert_eq!(selected.broken_step_law(&after(&[SELECT]), SEND, &Answer::Ok), law);
}

#[test]
fn an_impossible_step_breaks_its_law() {
    let law = |from, call, to| after(to).broken_step_law(&after(from), call, &Answer::Ok);
    let used_up = Some("only a selection uses up a wakeup");
    assert_eq!(law(&[WAKEUP], SEND, &[]), used_up);
    assert_eq!(law(&[], WAKEUP, &[]), used_up);
    assert_eq!(law(&[SELECT], WAKEUP, &[SELECT]), Some("a wakeup is never lost"));
    assert_eq!(law(&[CLOSE], SEND, &[]), Some("a closed selector stays closed"));
    assert_eq!(law(&[CANCEL], SEND, &[]), Some("an invalid key stays invalid"));
}
