//! Sequences of edits, checked against the model.
#![no_main]

#[path = "../../crates/mlirite/tests/safety/edits/mod.rs"]
mod edits;
#[path = "../../crates/mlirite/tests/safety/refusal.rs"]
mod refusal;

libfuzzer_sys::fuzz_target!(|choices: &[u8]| edits::run(choices, edits::Leaks::Allowed, &mut edits::Tally::new()));
