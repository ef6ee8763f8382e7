//! `renamed` makes two states equal just if no later step could tell them apart.

use nio_selector_model::{ChannelId, Illegal, SelectorId, State};

use crate::script::{Case, READER, WRITER, state_after};

/// The state after `script`, with its channels renamed to `channels`.
fn renamed(script: &str, channels: &[u32]) -> State {
    let state = state_after(script);
    let selectors = Vec::from_iter(state.selectors().map(|(s, _)| s));
    state.renamed(&selectors, &Vec::from_iter(channels.iter().copied().map(ChannelId)))
}

/// Whether the difference between the steps `one` and `other` is forgotten after `then`.
fn is_forgotten(setup: &str, [one, other]: [&str; 2], then: &str) -> bool {
    let state = |step| renamed(&format!("{setup}, {step}, {then}"), &[0]);
    state(one) == state(other)
}

#[test]
fn a_cancelled_keys_interest_matters_only_to_a_selection_that_has_it() {
    let interests = ["set-interest k READ", "set-interest k none"];
    assert!(!is_forgotten(READER, interests, "valid k"));
    assert!(is_forgotten(READER, interests, "cancel k"));
    assert!(is_forgotten(READER, interests, "cancel k, select s"));
    assert!(!is_forgotten(&format!("{READER}, select s"), interests, "cancel k"));
}

#[test]
fn a_closed_channels_data_matters_only_to_a_selection_that_has_it() {
    let data = ["peer-send c", "drain c"];
    assert!(!is_forgotten(WRITER, data, "valid k"));
    assert!(is_forgotten(WRITER, data, "close c"));
    assert!(!is_forgotten(&format!("{WRITER}, callback-enter s"), data, "close c"));
}

#[test]
fn a_closed_channel_remembers_whether_its_peer_can_look_for_the_end() {
    assert!(!is_forgotten("channel c tcp", ["fill c", "drain c"], "close c"));
    assert!(is_forgotten("channel c tcp", ["fill c", "peer-close c"], "close c"));
}

#[test]
fn a_closed_channels_mode_matters_only_while_a_jdk_may_hide_its_end() {
    let (modes, cancelled) =
        (["set-blocking c true", "set-blocking c false"], format!("{READER}, cancel k"));
    assert!(is_forgotten(&cancelled, modes, "close c"));
    assert!(!is_forgotten(&format!("profile jdk, {cancelled}"), modes, "close c"));
    assert!(is_forgotten("profile jdk, channel c tcp", modes, "close c"));
}

#[test]
fn a_selection_in_progress_is_renamed_with_its_keys() {
    for then in ["peer-send c, callback-enter s", "await-each s, peer-send c"] {
        let state = |keys| {
            renamed(&format!("selector s, channel c udp, channel d udp, {keys}, {then}"), &[0, 1])
        };
        let [k, j] = ["register k c s READ", "register j d s READ"];
        assert_eq!(state(format!("{k}, {j}")), state(format!("{j}, {k}")));
    }
}

#[test]
fn each_key_is_named_after_its_place() {
    let script = "selector s, selector t, channel c udp, channel d udp, register k d t READ";
    assert_eq!(Vec::from_iter(renamed(script, &[0, 1]).keys().map(|(k, _)| k.0)), [3]);
}

#[test]
fn a_state_that_has_lost_track_does_not_find_it_again() {
    let case = Case::of("selector s, select s 2147483648, wakeup s");
    let state = case.judge.state().renamed(&[SelectorId(0)], &[]);
    assert_eq!(state.permits(case.call()), Err(Illegal::LostTrack));
}
