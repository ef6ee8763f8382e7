//! `cargo fuzz run model`
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nio_selector_fuzz::model::check(bytes));
