//! `--verify-diagnostics`.

use crate::{Outcome, opt};

fn verify(source: &str) -> Outcome {
    opt(&["--split-input-file", "--verify-diagnostics"], source)
}

#[test]
fn each_way_to_expect_a_diagnostic_is_met() {
    let source = "
        bad // expected-error {{'bad' is unknown}}
        // -----
        // expected-note @+1 {{see existing symbol}}
        func.func private @f()
        func.func private @f()
        // expected-error@-1 {{redefinition}}
        // -----
        // expected-note @below {{prior use}}
        // expected-error-re @below {{use of value '{{%[a-z]+}}' expects different type}}
        func.func @f(%x: i32) -> i64 { return %x : i64 }
        // -----
        func.func @f() { arith.constant 1 : i32 loc(unknown) }
        // expected-error @unknown {{block with no terminator}}
        // -----
        func.func private @f(i0x)
        // expected-error @above {{expected}}
    ";
    assert_eq!(verify(source).text(), "// -----\n".repeat(4));
}

#[test]
fn a_pass_can_be_expected_to_fail() {
    let source = "// expected-error @+1 {{does not define a symbol table}}\nfunc.func private @f()";
    assert_eq!(opt(&["--verify-diagnostics", "-p", "func.func(symbol-dce)"], source).text(), "");
}

#[test]
fn each_way_to_miss_is_reported() {
    verify("bad").assert_fails("<stdin>:1:1: error: unexpected error: custom op 'bad'");
    verify("bad // expected-error {{other}}").assert_fails("1:8: error: expected error \"other\" was not produced");
    verify("bad // expected-error @+1 {{bad}}").assert_fails("was not produced");
    verify("bad // expected-error @below {{bad}}").assert_fails("was not produced");
    verify("bad // expected-error @+99999999999999999999 {{bad}}").assert_fails("was not produced");
    verify("bad // expected-error {{b.d}}").assert_fails("was not produced");
    verify("bad // expected-warning {{bad}}").assert_fails("'error' diagnostic emitted when expecting a 'warning'");
    verify("bad // expected-error-re {{{{(}}}}").assert_fails("invalid regex");
    verify("// -----\n// expected-remark {{x}}").assert_fails("<stdin>:2:4: error: expected remark");
    assert_eq!(opt(&["--verify-diagnostics=only-expected"], "bad").text(), "");
}
