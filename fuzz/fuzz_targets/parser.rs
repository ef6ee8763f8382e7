//! `cargo fuzz run parser`
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nio_selector_fuzz::parser::check(bytes));
