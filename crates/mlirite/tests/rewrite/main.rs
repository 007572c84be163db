//! Patterns, conversions, and the queries that they rely on.
#![cfg(all(feature = "arith", feature = "cf", feature = "func", feature = "memref", feature = "scf"))]

mod blocks;
mod conversion;
mod fixed_point;
mod folding;
mod greedy;
mod mistakes;
mod queries;
mod scripts;
#[cfg(feature = "cpu")]
mod vandal;

use mlirite::{
    Context,
    ir::{Module, OperationRef},
};

#[track_caller]
fn parse<'c>(context: &'c Context, text: &str) -> Module<'c> {
    Module::parse(context, text).unwrap()
}

/// Checks that a module is the same IR as some text.
#[track_caller]
fn assert_ir(module: &Module, expected: &str) {
    module.verify().unwrap();
    assert_eq!(module.to_string(), parse(module.context(), expected).to_string());
}

#[track_caller]
fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// Returns the operations with a name, in order.
fn named<'c>(root: &OperationRef<'c>, name: &str) -> Vec<OperationRef<'c>> {
    let mut found = Vec::new();
    root.walk(|operation| found.extend((operation.name() == name).then_some(operation)));
    found
}
