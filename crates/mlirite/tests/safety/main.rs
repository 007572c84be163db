//! Mistakes that users make, each with its right result. `scripts/memcheck` runs these under Valgrind too.
#![forbid(unsafe_code)]
#![cfg(feature = "cpu")]

mod building;
mod compiling;
mod edits;
mod guards;
mod lifetimes;
mod nested;
mod refusal;
mod text;
mod threads;

use mlirite::{
    Context,
    ir::{Module, OperationRef},
};

/// Checks that a closure panics at the caller's line, and says why.
#[track_caller]
fn assert_refused<T>(cause: &str, work: impl FnOnce() -> T) {
    let (report, caller) =
        (refusal::catch(work).err().expect("it should have panicked"), std::panic::Location::caller());
    assert!(report.starts_with(&format!("{}:{}: ", caller.file(), caller.line())), "it panicked at {report}");
    assert_contains(report, cause);
}

#[track_caller]
fn assert_fails<T>(cause: &str, result: mlirite::Result<T>) {
    assert_contains(result.err().expect("it should have failed"), cause);
}

#[track_caller]
fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// Returns a module of one function, and that function's constant, sum and return.
fn sample(context: &Context) -> (Module<'_>, [OperationRef<'_>; 3]) {
    let text = "func.func @f(%x: i32) -> i32 {
      %one = arith.constant 1 : i32
      %sum = arith.addi %x, %one : i32
      return %sum : i32
    }";
    let module = Module::parse(context, text).unwrap();
    let body = module.body().first_operation().unwrap().region(0).entry().unwrap();
    (module, Vec::from_iter(body.operations()).try_into().unwrap())
}
