//! The quirk `batch-limit`, with one ready key more than a batch of 1,024 holds.

use nio_selector_model::*;

use crate::script::state_after;

const S: SelectorId = SelectorId(0);
const LIMIT: u32 = 1024;

/// After `script`, registers `keys` more keys that are ready.
fn crowd(script: &str, keys: u32) -> State {
    let mut state = state_after(&format!("profile jdk, selector s{script}"));
    for n in (state.keys().count() as u32..).take(keys as usize) {
        state.follow(Call::OpenChannel(ChannelId(n), Kind::PipeSink));
        state.follow(Call::Register(Registration::new(KeyId(n), ChannelId(n), S, Ops::WRITE)));
    }
    state
}

fn select(state: &State, form: Form, foreseen: Option<&Answer>) -> Answer {
    let call = Call::Selector(S, SelectorCall::Select(form, Wait::No));
    state.clone().outcomes(call, foreseen).0.answer
}

fn seen(keys: impl Iterator<Item = u32>) -> Answer {
    Answer::seen(keys.map(|n| (KeyId(n), Ops::WRITE)))
}

#[test]
fn a_wakeup_or_an_interrupt_takes_a_place_in_the_batch() {
    for (script, count) in [("", LIMIT), (", wakeup s", LIMIT - 1), (", interrupt s", LIMIT - 1)] {
        assert_eq!(select(&crowd(script, LIMIT + 1), Form::Set, None), Answer::Count(count));
    }
}

#[test]
fn any_key_may_be_left_out_or_none_but_not_two() {
    let state = crowd("", LIMIT + 1);
    for answer in [seen(0..LIMIT), seen(1..=LIMIT), seen(0..=LIMIT)] {
        assert!(select(&state, Form::Each, Some(&answer)) == answer);
    }
    assert!(select(&state, Form::Each, Some(&seen(2..=LIMIT))) != seen(2..=LIMIT));
}

#[test]
fn a_key_that_is_not_counted_may_take_a_place_or_not() {
    let state = crowd(", channel c pipe-sink, register k c s WRITE, select-now s", LIMIT);
    for count in [LIMIT - 1, LIMIT].map(Answer::Count) {
        assert_eq!(select(&state, Form::Set, Some(&count)), count);
    }
}

#[test]
fn an_event_that_reaches_no_callback_may_take_a_place() {
    let state = crowd(", channel c tcp, register k c s CONNECT", LIMIT);
    let answer = seen(2..=LIMIT);
    assert!(select(&state, Form::Each, Some(&answer)) == answer);
}
