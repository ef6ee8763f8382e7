//! `cargo fuzz run scenario`
#![no_main]

use std::sync::Arc;

use signal_hook::{consts::SIGPIPE, flag};

libfuzzer_sys::fuzz_target!(
    // Scenarios write to broken pipes. Rust's own `main` would survive that, and libFuzzer's does not.
    init: flag::register(SIGPIPE, Arc::default()).unwrap(),
    |bytes: &[u8]| nio_selector_fuzz::scenario::check(bytes)
);
