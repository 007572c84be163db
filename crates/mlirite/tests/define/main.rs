//! Dialects that are declared in Rust.
#![forbid(unsafe_code)]
#![cfg(all(feature = "define", feature = "arith", feature = "cf", feature = "func", feature = "scf"))]

mod building;
mod calc;
mod folding;
mod passes;
mod syntax;
mod verifying;

use mlirite::{Context, ir::Module};

fn context() -> Context {
    let context = Context::new();
    context.register(&calc::calc::DIALECT).unwrap();
    context
}

/// Returns the error for text that does not parse or verify.
#[track_caller]
fn refusal(text: &str) -> String {
    Module::parse(&context(), text).expect_err("it should be refused").to_string()
}

#[track_caller]
fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
