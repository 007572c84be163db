//! Pipelines of upstream passes and Rust passes.

#![cfg(all(feature = "arith", feature = "func", feature = "llvm", feature = "scf"))]
#![forbid(unsafe_code)]

mod mistakes;
mod rust;
mod text;
mod trace;
mod upstream;

use mlirite::{Context, Result, ir::Module};

/// Two functions with a repeated product each, and one that nothing calls.
const SOURCE: &str = "
func.func @first(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func @second(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.xori %a, %b : i32
  return %c : i32
}
func.func private @unused() {
  return
}";

fn sample(context: &Context) -> Module<'_> {
    Module::parse_named(context, SOURCE, "sample.mlir").unwrap()
}

fn count(module: &Module<'_>, name: &str) -> usize {
    let mut count = 0;
    module.walk(|operation| count += usize::from(operation.name() == name));
    count
}

#[track_caller]
fn assert_fails<T>(result: Result<T>, expected: &str) {
    let message = result.err().expect("it should fail").to_string();
    assert!(message.contains(expected), "{expected:?} is not in {message:?}");
}
