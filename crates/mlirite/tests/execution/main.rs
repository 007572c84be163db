//! Compiling, loading and calling.
#![cfg(all(feature = "arith", feature = "cf", feature = "func", feature = "jit", feature = "memref", feature = "scf"))]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "each program is in view, beside its call")]

mod ahead_of_time;
mod assertions;
mod buffers;
mod cache;
mod hosts;
mod mistakes;
mod parallel;
mod scalars;
#[cfg(feature = "cpu")]
mod tensors;

use mlirite::{
    Context, Result,
    execution::{Compiler, Engine},
    ir::Module,
};

const ADD: &str = "func.func @add(%a: i32, %b: i32) -> i32 {
    %sum = arith.addi %a, %b : i32
    return %sum : i32
}";

fn jit_with(compiler: Compiler, text: &str) -> Result<Engine> {
    compiler.jit(&Module::parse_named(&Context::new(), text, "test.mlir")?)
}

fn jit(text: &str) -> Result<Engine> {
    jit_with(Compiler::new(), text)
}

/// Asserts that something failed, with a message that has each of the parts.
#[track_caller]
fn assert_error<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("it should have failed").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} should all be in: {message}");
}
