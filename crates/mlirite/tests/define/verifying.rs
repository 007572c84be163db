//! Structure, constraints, traits and users' verifiers are all checked.

use crate::{assert_contains, calc::calc, context, refusal};
use mlirite::{Context, dialect::arith, ir::Module};
use std::panic::catch_unwind;

#[test]
fn a_wrong_operand_type_is_located_in_text_and_in_rust() {
    let text = "calc.func @f(%x: f32) {\n  %0 = calc.shift %x by 1 : f32\n  calc.return\n}";
    assert_eq!(
        refusal(text),
        "<text>:2:8: error: 'calc.shift' op operand 'input' must be 32-bit signless integer or 64-bit signless integer, \
         but got 'f32'"
    );

    let context = Context::new();
    let module = Module::new(&context);
    let x = arith::constant(module.builder(), 1.0);
    let (_, line) = (calc::add(module.builder(), x, x), line!());
    let error = module.verify().unwrap_err();
    let position = error.diagnostics()[0].position.as_ref().unwrap();
    assert_eq!((position.file.as_str(), position.line), (file!(), line));
    assert_contains(error, "must be Fixed, but got 'f64'");
}

#[test]
fn structure_and_traits_are_checked() {
    let header = "calc.func @f(%i: i32, %b: i1, %x: !calc.fixed<8, 4>, %y: !calc.fixed<8, 2>, %t: !calc.token)";
    for (body, message) in [
        (
            "\"calc.negate\"(%x, %x) : (!calc.fixed<8, 4>, !calc.fixed<8, 4>) -> !calc.fixed<8, 4>",
            "expected 1 operand, but found 2",
        ),
        ("\"calc.peek\"() : () -> ()", "expected 1 result, but found 0"),
        ("\"calc.peek\"() ({}) : () -> i32", "expected 0 regions"),
        ("\"calc.shift\"(%i) : (i32) -> f64", "requires attribute 'amount'"),
        ("\"calc.shift\"(%i) <{amount = 1 : i32}> : (i32) -> f64", "attribute 'amount' failed to satisfy"),
        ("\"calc.negate\"(%x) : (!calc.fixed<8, 4>) -> !calc.fixed<8, 2>", "requires the same type"),
        ("\"calc.print\"(%t) <{steps = array<i64>}> : (!calc.token) -> !calc.token", "'operandSegmentSizes'"),
        (
            "\"calc.print\"(%t, %t) <{steps = array<i64>, operandSegmentSizes = array<i32: 2, 0>}> : (!calc.token, !calc.token) -> !calc.token",
            "expected at most one operand for 'after'",
        ),
        (
            "\"calc.constant\"() <{value = #calc.number<1> : i8}> : () -> !calc.fixed<8, 4>",
            "all of {value, result} have same type",
        ),
        ("\"calc.scope\"() ({}) : () -> ()", "region with 1 blocks"),
        ("calc.scope { calc.return }", "expects parent op 'calc.func'"),
        ("calc.scope { scf.yield }", "'scf.yield' op"),
        ("calc.end", "must be the last operation"),
        ("calc.return %i : i32\n^next:", "returns (i32), but the function's type has the results ()"),
        ("calc.choose %b, ^next(%i : i32), ^next\n^next:", "branch has 1 operands for successor #0"),
        ("calc.call @g() : () -> ()", "refers to @g, which is not defined"),
        ("calc.call @f(%i) : (i32) -> ()", "has the type (i32) -> (), but @f has (i32, i1,"),
        ("calc.func private @g()", "symbol's parent must have the SymbolTable trait"),
        (
            "\"calc.multiply\"(%x, %y) : (!calc.fixed<8, 4>, !calc.fixed<8, 2>) -> !calc.fixed<8, 4>",
            "infers [!calc.fixed<16, 6>]",
        ),
    ] {
        assert_contains(refusal(&format!("{header} {{\n{body}\ncalc.return\n}}")), message);
    }
}

#[test]
fn functions_and_symbols_are_checked() {
    for (text, message) in [
        ("calc.func @f() { %0 = calc.peek }", "block with no terminator"),
        ("calc.func @f()", "symbol declaration cannot have public visibility"),
        ("calc.func private @f()\ncalc.func private @f()", "redefinition of symbol named 'f'"),
        ("calc.library @l { calc.library @m {}\ncalc.library @m {} }", "redefinition of symbol named 'm'"),
        ("calc.library @l {}\ncalc.call @l() : () -> ()", "calls @l, which is not a function"),
        (
            "\"calc.func\"() <{sym_name = \"f\", function_type = (i32) -> ()}> ({ calc.return }) : () -> ()",
            "entry block must have 1",
        ),
        ("\"calc.func\"() <{sym_name = \"f\", function_type = i32}> ({}) : () -> ()", "'function_type'"),
        (
            "%0 = calc.peek\n\"calc.func\"() <{sym_name = \"f\", function_type = () -> i32}> ({ calc.return %0 : i32 }) : () -> ()",
            "using value defined outside the region",
        ),
    ] {
        assert_contains(refusal(text), message);
    }
}

#[test]
fn a_call_may_differ_from_its_callee_only_in_shapes_and_in_types_of_dialects() {
    let call = |given, wanted| {
        let text = format!(
            "calc.func private @g({wanted})\ncalc.func @f(%x: {given}) {{ calc.call @g(%x) : ({given}) -> ()  calc.return }}"
        );
        Module::parse(&context(), &text).is_ok()
    };
    assert!(call("tensor<2xf32>", "tensor<*xf32>") && call("!calc.fixed<8, 1>", "!calc.fixed<8, 2>"));
    assert!(!call("i32", "f32") && !call("tensor<2xi32>", "tensor<*xf32>") && !call("!calc.token", "i32"));
}

#[test]
fn verifiers_in_rust_run() {
    assert_eq!(
        refusal("%0 = calc.peek\n%1 = calc.shift %0 by 64 : i32"),
        "<text>:2:6: error: 'calc.shift' op shifts every bit out"
    );
    let nested = refusal("func.func private @f(tensor<2x!calc.pack<[], !calc.fixed<4, 5>>>)");
    assert_contains(
        nested,
        "<text>:1:1: error: 'func.func' op has the invalid '!calc.fixed<4, 5>': the scale exceeds the width",
    );
}

#[test]
fn a_verifier_may_panic() {
    let context = context();
    assert!(
        catch_unwind(|| Module::parse(&context, "%0 = calc.peek\n%1 = calc.shift %0 by 255 : i32").is_ok()).is_err()
    );
    Module::parse(&context, "%0 = calc.peek\n%1 = calc.shift %0 by 1 : i32").unwrap();
}
