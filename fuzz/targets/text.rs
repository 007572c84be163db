//! Text that nests deeply, changed so as to slip past the scanner. Whatever does overflows the stack.
#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../crates/mlirite/tests/safety/nested.rs"]
mod nested;

libfuzzer_sys::fuzz_target!(|choices: &[u8]| nested::on_a_usual_stack(
    || _ = nested::printed(&nested::mutated(choices))
));
