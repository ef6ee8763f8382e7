//! Which histories a race may have. A real race meets most of them too rarely to be a test.

use std::collections::HashSet;

use nio_conformance::scenario::Step;
use nio_selector_model::{Answer, History, State, ThreadId};

use crate::choices_are_exact::allows;
use crate::script::{Case, READER, WRITER};

fn is_possible(script: &str) -> bool {
    let Case { mut judge, step, expected, .. } = Case::of(script);
    judge.hear(&step, &expected[0]).is_ok()
}

#[test]
fn a_selection_is_not_blocked_after_a_call_that_must_end_it() {
    for ender in ["wakeup s", "peer-send c"] {
        let race = format!("{READER}, race select s || {ender}");
        assert!(!is_possible(&format!("{race} => blocked@0-3 || ok@1-2")), "{ender}");
        assert!(is_possible(&format!("{race} => blocked@0-1 || ok@2-3")), "{ender}");
    }
}

#[test]
fn a_selection_settles_before_the_next_step() {
    allows(&format!(
        "{READER}, race select s || wakeup s => blocked@0-1 || ok@2-3, peer-send c, join s => 0"
    ));
}

#[test]
fn each_key_is_taken_and_asked_about_at_instants_of_its_own() {
    for changes in ["set-interest k WRITE ; set-interest j WRITE", "peer-send c ; peer-send d"] {
        assert!(is_possible(&format!(
            "{READER}, channel d tcp, register j d s READ, \
             race select-now s || {changes} => 1@0-5 || ok@1-2 ; ok@3-4, selected s => {{j}}"
        )));
    }
}

#[test]
fn the_wakeup_may_be_looked_for_before_the_keys() {
    assert!(is_possible(&format!(
        "{READER}, race select-now s || wakeup s ; peer-send c => 1@0-5 || ok@1-2 ; ok@3-4, \
         drain c, select s => 0"
    )));
}

/// That `register` succeeds shows that step 1 has begun.
#[test]
fn a_key_that_is_registered_during_step_1_may_take_part() {
    assert!(is_possible(&format!(
        "{READER}, cancel k, race select-now s || register j c s WRITE => 1@0-3 || j@1-2"
    )));
}

#[test]
fn each_selection_may_go_by_either_interest_until_the_change_returns() {
    let race =
        format!("{WRITER}, race set-interest k none || interest k ; select-now s ; select-now s");
    assert!(is_possible(&format!("{race} => ok@0-7 || none@1-2 ; 0@3-4 ; 1@5-6")));
    assert!(!is_possible(&format!("{race} => ok@0-5 || none@1-2 ; 0@3-4 ; 1@6-7")));
}

/// Takes every order of the silent steps and returns of calls that begin together.
#[test]
fn every_order_of_a_race_comes_to_rest_within_the_laws() {
    for (setup, race) in [(WRITER, "select-now s || cancel k"), (READER, "select s || cancel k")] {
        let case = Case::of(&format!("{setup}, race {race}"));
        let (mut start, threads) = (case.judge.state().clone(), [ThreadId(0), ThreadId(1)]);
        threads.into_iter().zip(case.step.calls()).for_each(|(id, call)| start.call(id, call));
        assert!(!start.is_settled());

        let (mut seen, mut pending) = (HashSet::new(), vec![start]);
        while let Some(state) = pending.pop() {
            assert!(seen.len() < 1000, "{race} has no end of states");
            let mut next = state.silent_steps();
            next.extend(threads.iter().filter_map(|&thread| {
                let mut returned = state.clone();
                returned.take_answer(thread).map(|_| returned)
            }));
            if state.is_settled() {
                assert_eq!(state.broken_law(), None, "{race}");
            } else {
                assert!(!next.is_empty(), "{race} is stuck in {state:#?}");
            }
            pending.extend(next.into_iter().filter(|state| seen.insert(state.clone())));
        }
        assert!(seen.iter().any(State::is_settled), "{race}");
    }
}

#[test]
fn a_thread_has_decided_once_its_call_has_nothing_left_to_do() {
    let (case, thread) = (Case::of("selector s, wakeup s"), ThreadId(1));
    let mut state = case.judge.state().clone();
    state.call(thread, case.call());
    assert!(!state.has_decided(thread));
    let state = state.silent_steps().remove(0);
    assert!(state.has_decided(thread) && !state.has_decided(ThreadId(0)));
}

fn history(spans: &str) -> History {
    let case = Case::of(&format!("selector s, race select s ; wakeup s || wakeup s => {spans}"));
    let Answer::History(history) = &case.expected[0] else { panic!("{spans} is no history") };
    history.clone()
}

#[test]
fn a_history_must_have_the_shape_of_its_race() {
    let case = Case::of("selector s, race select s ; wakeup s || wakeup s");
    let Step::Race(race) = &case.step else { unreachable!() };
    let right = history("0@0-3 ; ok@4-5 || ok@1-2");
    assert!(right.fits(race) && history("blocked@0-1 || ok@2-3").fits(race));

    let damages: [fn(&mut History); 4] = [
        |history| drop(history.0.pop()),
        |history| drop(history.0[0].pop()),
        |history| history.0[0].reverse(),
        |history| history.0[1][0].returned = 3,
    ];
    for damage in damages {
        let mut damaged = right.clone();
        damage(&mut damaged);
        assert!(!damaged.fits(race), "{damaged:?}");
    }
}

#[test]
fn a_history_overlaps_if_a_tick_falls_inside_a_call() {
    assert!(!history("0@2-3 ; ok@4-5 || ok@0-1").overlaps());
    assert!(history("0@0-2 ; ok@4-5 || ok@1-3").overlaps());
    assert!(history("0@0-3 ; ok@4-5 || ok@1-2").overlaps());
}
