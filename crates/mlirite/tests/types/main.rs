//! Types, attributes, affine expressions and locations.
#![forbid(unsafe_code)]

mod affine;
mod attributes;
mod builtin;
mod casts;
mod dense;
mod dialects;
mod locations;
mod mistakes;
mod nesting;

use std::{
    fmt::Debug,
    panic::{self, AssertUnwindSafe},
};

/// Asserts that a call failed, and that its error says something.
#[track_caller]
fn refused<T: Debug>(result: mlirite::Result<T>, cause: &str) {
    let message = result.expect_err("it should have failed").to_string();
    assert!(message.contains(cause), "`{cause}` is not in:\n{message}");
}

/// Asserts that a closure panics, and that its message says something.
#[track_caller]
fn panics<T>(work: impl FnOnce() -> T, cause: &str) {
    let payload = panic::catch_unwind(AssertUnwindSafe(work)).err().expect("it should have panicked");
    let message = payload.downcast_ref::<String>().map_or_else(|| *payload.downcast_ref().unwrap(), String::as_str);
    assert!(message.contains(cause), "`{cause}` is not in:\n{message}");
}

/// Asserts that a type is the one that MLIR parses from some text.
#[track_caller]
fn is_type<'c>(made: impl Into<mlirite::ir::Type<'c>>, text: &str) {
    let made = made.into();
    assert_eq!(made, mlirite::ir::Type::parse(made.context(), text).unwrap());
}

/// Asserts that an attribute is the one that MLIR parses from some text.
#[track_caller]
fn is_attribute<'c>(made: impl Into<mlirite::ir::Attribute<'c>>, text: &str) {
    let made = made.into();
    assert_eq!(made, mlirite::ir::Attribute::parse(made.context(), text).unwrap());
}
