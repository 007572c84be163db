//! Building, reading and editing IR.
#![forbid(unsafe_code)]
#![cfg(feature = "cpu")]

mod building;
mod reading;

use std::panic::{self, AssertUnwindSafe};

/// Returns the message with which a closure panics.
fn panic_message<T>(work: impl FnOnce() -> T) -> String {
    let payload = panic::catch_unwind(AssertUnwindSafe(work)).err().expect("it should have panicked");
    payload
        .downcast::<String>()
        .map_or_else(|payload| payload.downcast_ref::<&str>().unwrap().to_string(), |text| *text)
}

#[track_caller]
fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
