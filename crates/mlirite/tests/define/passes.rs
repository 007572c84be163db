//! MLIR's own passes honour a declared dialect's traits.

use crate::{assert_contains, context};
use mlirite::{ir::Module, pass::PassManager};

/// Runs a pipeline on text in which `F` stands for a fixed-point type.
#[track_caller]
pub fn after(pipeline: &str, text: &str) -> String {
    const FIXED: &str = "!calc.fixed<16, 8>";
    let context = context();
    let mut module = Module::parse(&context, &text.replace('F', FIXED)).unwrap();
    PassManager::parse(pipeline).unwrap().run(&mut module).unwrap();
    module.to_string().replace(FIXED, "F")
}

#[test]
fn canonicalize_removes_what_is_dead_and_has_no_effect() {
    let text = "calc.func @f(%x: F) {
        %0 = calc.add %x, %x : F
        %1 = calc.peek
        calc.scope { %2 = calc.negate %x : F }
        calc.scope { %3 = calc.print() [1] }
        %4 = calc.print() [2]
        calc.return
    }";
    let result = after("canonicalize", text);
    let counts =
        ["calc.add", "calc.peek", "calc.negate", "calc.scope", "calc.print"].map(|name| result.matches(name).count());
    assert_eq!(counts, [0, 0, 0, 1, 2], "{result}");
}

#[test]
fn cse_merges_what_is_repeated_and_pure() {
    let text = "calc.func @f(%x: F, %y: F) {
        %0 = calc.add %x, %y : F
        %1 = calc.add %x, %y : F
        %2 = calc.add %y, %x : F
        %3 = calc.add %x, %y saturating : F
        %4 = calc.peek
        %5 = calc.peek
        %6 = calc.print() []
        %7 = calc.print() []
        %8 = calc.peek
        %9 = calc.print(%0, %1, %2, %3, %4, %5, %8) [] : F, F, F, F, i32, i32, i32
        calc.return
    }";
    let result = after("calc.func(cse)", text);
    assert_contains(&result, "calc.print(%0, %0, %0, %1, %2, %2, %5)");
    assert_eq!(result.matches("calc.print()").count(), 2);
}

#[test]
fn constants_are_merged_and_moved_right_and_involutions_cancel() {
    let text = "calc.func @f(%x: F) -> (F, F) {
        %0 = calc.negate %x : F
        %1 = calc.negate %0 : F
        %2 = calc.constant #calc.number<7> : F
        %3 = calc.add %2, %1 : F
        %4 = calc.constant #calc.number<7> : F
        calc.return %3, %4 : F, F
    }";
    let result = after("canonicalize", text);
    assert_contains(&result, "%1 = calc.add %arg0, %0 : F");
    assert_contains(&result, "calc.return %1, %0");
}

#[test]
fn pure_operations_leave_loops() {
    let text = "func.func @f(%x: F, %n: index) {
        scf.for %i = %n to %n step %n {
            %0 = calc.negate %x : F
            %1 = calc.print(%0) [] : F
        }
        return
    }";
    let result = after("loop-invariant-code-motion", text);
    assert!(result.find("calc.negate") < result.find("scf.for") && result.find("scf.for") < result.find("calc.print"));
}

#[test]
fn calls_are_inlined_and_unused_functions_removed() {
    let text = "calc.func private @twice(%x: F) -> F { %0 = calc.add %x, %x : F  calc.return %0 : F }
    calc.func private @unused()
    calc.func private @pick(%b: i1, %x: F) -> F {
        calc.choose %b, ^yes(%x : F), ^no
    ^yes(%y: F):
        %0 = calc.print() []
        calc.return %y : F
    ^no:
        calc.return %x : F
    }
    calc.func @main(%b: i1, %x: F) -> F {
        %0 = calc.call @twice(%x) : (F) -> F
        %1 = calc.call @pick(%b, %0) : (i1, F) -> F
        calc.return %1 : F
    }";
    let result = after("inline,symbol-dce", text);
    assert!(!result.contains("@twice") && !result.contains("@unused"), "{result}");
    assert_contains(&result, "%0 = calc.add %arg1, %arg1 : F\n    %1 = calc.call @pick(%arg0, %0)");
}

#[test]
fn constants_flow_through_calls_and_branches() {
    let text = "calc.func private @same(%x: F) -> F { calc.return %x : F }
    calc.func @main(%b: i1) -> F {
        %0 = calc.constant #calc.number<7> : F
        %1 = calc.call @same(%0) : (F) -> F
        calc.choose %b, ^join(%0 : F), ^join(%1 : F)
    ^join(%y: F):
        calc.return %y : F
    }";
    let result = after("sccp,canonicalize", text);
    assert_contains(&result, "calc.choose %arg0, ^bb1, ^bb1\n");
    assert_contains(&result, "calc.return %0 : F");
}

#[test]
fn dead_arguments_leave_functions_calls_and_branches() {
    let text = "calc.func private @first(%x: i32, %unused: i32) -> i32 { calc.return %x : i32 }
    calc.func @main(%b: i1, %x: i32, %y: i32) -> i32 {
        %0 = calc.call @first(%x, %y) : (i32, i32) -> i32
        calc.choose %b, ^join(%y, %0 : i32, i32), ^other
    ^other:
        calc.return %x : i32
    ^join(%dead: i32, %live: i32):
        calc.return %live : i32
    }";
    let result = after("remove-dead-values", text);
    assert_contains(&result, "calc.call @first(%arg1) : (i32) -> i32");
    assert_contains(&result, "calc.choose %arg0, ^bb2(%0 : i32), ^bb1");
}

#[test]
fn many_functions_are_verified_and_simplified_on_threads() {
    let function = |index| format!("calc.func @f{index}(%x: F) {{ %0 = calc.add %x, %x : F  calc.return }}\n");
    assert!(!after("calc.func(canonicalize,cse)", &(0..500).map(function).collect::<String>()).contains("calc.add"));
}
