//! The small promises of the vocabulary.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use nio_selector_model::{ChannelId, Rule};

use crate::script::state_after;

#[test]
fn each_rule_has_a_hash_of_its_own() {
    let hasher = RandomState::new();
    let hashes = HashSet::<_>::from_iter(Rule::all().map(|rule| hasher.hash_one(rule)));
    assert_eq!(hashes.len(), Rule::all().count());
}

#[test]
fn a_rule_is_shown_by_its_id() {
    assert_eq!(format!("{:?}", Rule::named("select.count")), "Some(select.count)");
}

#[test]
fn a_listener_counts_the_connections_that_wait() {
    let state = state_after("channel c listener, peer-connect c, peer-connect c");
    assert_eq!(state.channel(ChannelId(0)).unwrap().connections_waiting(), 2);
}
