//! `cargo fuzz run replies`
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nio_selector_fuzz::replies::check(bytes));
