//! What the library promises beyond the reach of scenarios, tested through its public API on the
//! real kernel. docs/reliability.md has the map.
//!
//! A `#[test_fork::test]` runs in a process of its own. It is for tests that change or count what
//! belongs to the whole process, and for those that watch a descriptor being released: while another
//! test starts a child, that child briefly holds a copy of every descriptor.
#![cfg(target_os = "linux")]

mod bad_input_does_no_harm;
mod channels_carry_data;
mod close_is_deferred;
mod descriptors_never_leak;
mod examples;
// The seam for faults is left out of release builds.
#[cfg(debug_assertions)]
mod faults_are_survived;
mod handles_tell_the_truth;
mod nothing_deadlocks;
mod odd_descriptors_do_no_harm;
mod open_choices_are_kept;
mod panics_lose_nothing;
mod providers_get_their_contract;
mod soak;
mod support;
#[cfg(debug_assertions)]
mod system_calls_are_spared;
mod threads_take_turns;
mod timeouts_are_kept;
mod wakeups_are_never_lost;
mod work_is_linear;
