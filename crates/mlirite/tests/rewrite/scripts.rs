//! PDL patterns and transform scripts.
#![cfg(all(feature = "pdl", feature = "transform"))]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "each script is in view, beside its call")]

use crate::{assert_contains, assert_ir, greedy::TWICE, named, parse};
use mlirite::{
    Context,
    rewrite::{apply_pdl, apply_transform},
};

const DOUBLING: &str = r#"pdl.pattern : benefit(1) {
    %type = pdl.type
    %x = pdl.operand
    %value = pdl.attribute = 2 : i32
    %constant = pdl.operation "arith.constant" {"value" = %value} -> (%type : !pdl.type)
    %two = pdl.result 0 of %constant
    %product = pdl.operation "arith.muli"(%x, %two : !pdl.value, !pdl.value) -> (%type : !pdl.type)
    pdl.rewrite %product {
        %sum = pdl.operation "arith.addi"(%x, %x : !pdl.value, !pdl.value) -> (%type : !pdl.type)
        pdl.replace %product with %sum
    }
}"#;

fn script(body: &str) -> String {
    let signature = "@__transform_main(%root: !transform.any_op {transform.consumed})";
    let sequence = format!("transform.named_sequence {signature} {{ {body}  transform.yield }}");
    format!("module attributes {{transform.with_named_sequence}} {{ {sequence} }}")
}

#[test]
fn pdl_patterns_apply_again_and_again() {
    let context = Context::new();
    let patterns = parse(&context, DOUBLING);
    for _ in 0..2 {
        let mut module = parse(&context, TWICE);
        let old = named(&module, "func.return")[0];
        unsafe { apply_pdl(&mut module, &patterns) }.unwrap();
        assert_ir(&module, "func.func @f(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }");
        assert!(!old.is_alive());
    }
    assert_ir(&patterns, DOUBLING);
}

#[test]
fn what_is_not_a_runnable_pdl_module_is_refused() {
    let context = Context::new();
    let mut module = parse(&context, TWICE);
    let native = DOUBLING.replace("pdl.rewrite", "pdl.apply_native_constraint \"even\"(%x : !pdl.value) pdl.rewrite");
    for (text, message) in [(TWICE, "is not a `pdl.pattern`"), (&native, "calls a native function")] {
        assert_contains(unsafe { apply_pdl(&mut module, &parse(&context, text)) }.unwrap_err(), message);
    }
    unsafe { apply_pdl(&mut module, &parse(&context, "")) }.unwrap();
    assert_ir(&module, TWICE);
}

#[test]
fn a_transform_script_runs_passes() {
    let context = Context::new();
    let mut module = parse(&context, &TWICE.replace("constant 2", "constant 1"));
    let body = "transform.apply_registered_pass \"canonicalize\" to %root : (!transform.any_op) -> !transform.any_op";
    unsafe { apply_transform(&mut module, &parse(&context, &script(body))) }.unwrap();
    assert_ir(&module, "func.func @f(%x: i32) -> i32 { return %x : i32 }");
}

#[test]
fn a_transform_script_that_fails_says_why() {
    let context = Context::new();
    let mut module = parse(&context, TWICE);
    let failing = script("transform.match.operation_name %root [\"func.func\"] : !transform.any_op");
    for (text, message) in [(TWICE, "defines no `transform.named_sequence"), (&failing, "wrong operation name")] {
        assert_contains(unsafe { apply_transform(&mut module, &parse(&context, text)) }.unwrap_err(), message);
    }
}
