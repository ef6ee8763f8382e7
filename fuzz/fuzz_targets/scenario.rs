//! `cargo fuzz run scenario`
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nio_selector_fuzz::scenario::check(bytes));
