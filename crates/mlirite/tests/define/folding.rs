//! Folders and canonicalizations in Rust take turns with MLIR's.

use crate::{assert_contains, context, passes::after};
use mlirite::{ir::Module, rewrite::Patterns};
use std::panic::catch_unwind;

#[test]
fn canonicalize_runs_folders_wherever_it_is_in_a_pipeline() {
    let text = "calc.func @f(%x: F) -> (F, F) {
        %one = calc.constant #calc.number<1> : F
        %minus_two = calc.constant #calc.number<-2> : F
        %two = calc.add %one, %one : F
        %zero = calc.add %two, %minus_two : F
        %same = calc.add %zero, %x : F
        calc.return %two, %same : F, F
    }";
    for pipeline in ["canonicalize", "cse,calc.func(canonicalize),cse"] {
        assert_contains(
            after(pipeline, text),
            "{\n    %0 = calc.constant #calc.number<2> : F\n    calc.return %0, %arg0 :",
        );
    }
    assert_eq!(after("cse", text).matches("calc.add").count(), 3);
}

#[test]
fn upstream_folds_and_ours_feed_each_other() {
    let text = "func.func @f() -> f64 {
        %half = arith.constant 0x300000001 : i64
        %whole = arith.addi %half, %half : i64
        %low, %high = calc.split %whole
        %product = arith.muli %low, %high : i32
        %real = calc.shift %product by 0 : i32
        return %real : f64
    }";
    assert_contains(after("canonicalize", text), "{\n    %cst = arith.constant 1.200000e+01 : f64\n    return %cst");
}

#[test]
fn the_greedy_driver_runs_folders_and_they_may_panic() {
    let context = context();
    let fold = |bits: i64| {
        let text = format!(
            "%0 = calc.constant #calc.number<{bits}> : !calc.fixed<64, 0>
            %1 = calc.add %0, %0 : !calc.fixed<64, 0>
            %2 = calc.print(%1) [] : !calc.fixed<64, 0>"
        );
        let module = Module::parse(&context, &text).unwrap();
        Patterns::new().apply(&module).unwrap();
        module.to_string()
    };
    assert!(catch_unwind(|| fold(i64::MAX)).is_err());
    assert_contains(fold(21), "#calc.number<42>");
}
