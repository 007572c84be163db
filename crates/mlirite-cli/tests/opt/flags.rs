//! The flags that `mlir-opt` has.

use crate::{SOURCE, opt};

#[test]
fn each_spelling_of_a_pipeline_gives_the_same_ir() {
    let expected = "module {\n  func.func @square(%arg0: i32) -> i32 {\n    %0 = arith.muli %arg0, %arg0 : i32\n    \
                    %1 = arith.addi %0, %0 : i32\n    return %1 : i32\n  }\n}\n\n";
    for arguments in [
        &["--cse", "--symbol-dce"][..],
        &["-cse", "-", "-symbol-dce", "-verify-each=0", "-mlir-disable-threading", "-verify-roundtrip"],
        &["--pass-pipeline=builtin.module(func.func(cse),symbol-dce)", "--mlir-print-op-generic=false"],
        &["-pass-pipeline", "any(cse,symbol-dce)", "-o", "-"],
        &["-p", "cse,symbol-dce", "-o=-"],
    ] {
        assert_eq!(opt(arguments, SOURCE).text(), expected, "{arguments:?}");
    }
}

#[test]
fn passes_run_in_the_order_given_with_their_options() {
    let arguments = ["--sccp", "--canonicalize=top-down=0 max-iterations=2", "--cse", "--sccp", "--dump-pass-pipeline"];
    assert_eq!(
        opt(&arguments, "").errors,
        "builtin.module(sccp,canonicalize{top-down=false max-iterations=2},cse,sccp)\n"
    );
}

#[test]
fn mistakes_in_the_arguments_are_named() {
    opt(&["--canonicalise"], SOURCE).assert_fails("a similar argument exists: '--canonicalize'");
    opt(&["--canonicalize=depth=1"], SOURCE).assert_fails("has no option `depth`");
    opt(&["--cse", "--pass-pipeline=cse"], SOURCE).assert_fails("cannot be used with");
    opt(&["--mlir-print-ir-after=ces"], SOURCE).assert_fails("there is no pass `ces`");
    opt(&["-p", "func.fn(cse)", "--verify-diagnostics"], SOURCE).assert_fails("no such operation");
}

#[test]
fn printing_follows_its_flags() {
    let source = "\"my.op\"() {a = affine_map<(x) -> (x + 1)>, b = dense<[1, 2, 3]> : tensor<3xi8>} : () -> ()";
    opt(&[], source).assert_fails("unregistered dialect");
    for (flag, expected) in [
        ("--verify-each", "a = #map"),
        ("--mlir-print-op-generic", "\"builtin.module\"() ({"),
        ("--mlir-print-debuginfo", "loc(\"<stdin>\":1:1)"),
        ("--mlir-print-local-scope", "a = affine_map<"),
        ("--mlir-print-skip-regions", "module {...}"),
        ("--mlir-elide-elementsattrs-if-larger=2", "__elided__"),
    ] {
        let text = opt(&["--allow-unregistered-dialect", flag], source).text();
        assert!(text.contains(expected), "{flag}: {text}");
    }
}

#[test]
fn each_part_of_a_split_file_stands_alone_and_keeps_its_lines() {
    let source = "func.func private @f()\n// -----\n  bad\n// -------- not a marker\n// -----\nfunc.func private @f()";
    let outcome = opt(&["--split-input-file"], source);
    outcome.assert_fails("<stdin>:3:3: error: custom op 'bad' is unknown");
    outcome.assert_fails("  bad\n  ^\nerror: 1 of the input's 3 parts failed\n");
    let part = "module {\n  func.func private @f()\n}\n\n";
    assert_eq!(outcome.output, format!("{part}// -----\n// -----\n{part}").as_bytes());
    let arguments = ["--split-input-file=// cut", "--output-split-marker="];
    assert_eq!(opt(&arguments, "func.func private @f() // cut func.func private @f()").text(), part.repeat(2));
}

#[test]
fn dumps_and_timings_go_to_standard_error() {
    let outcome = opt(&["--cse", "--symbol-dce", "--mlir-print-ir-after-all", "--mlir-timing"], SOURCE);
    assert_eq!(outcome.output, opt(&["--cse", "--symbol-dce"], SOURCE).output);
    let headings: Vec<_> = outcome.errors.lines().filter(|line| line.starts_with("//")).collect();
    assert_eq!(
        headings,
        ["// -----// IR Dump After CSE (cse) //----- //", "// -----// IR Dump After SymbolDCE (symbol-dce) //----- //"]
    );
    assert!(outcome.errors.contains("-1  symbol-dce\n"), "{}", outcome.errors);
    assert!(opt(&["--cse", "--mlir-pass-statistics"], SOURCE).errors.contains("-1    arith.muli\n"));
    assert_eq!(opt(&["--cse", "--cse", "--mlir-print-ir-after-change"], SOURCE).errors.matches("IR Dump").count(), 1);
}

#[test]
fn help_and_lists_show_the_passes_and_dialects() {
    assert!(opt(&["--help"], "").text().contains("--canonicalize[=<OPTIONS>]"));
    assert!(opt(&["-h"], "").text().contains("Usage: mlirite opt"));
    assert!(opt(&["--list-passes"], "").text().contains("    top-down=<`true` or `false`>\n"));
    assert!(opt(&["--show-dialects"], "").text().contains(",builtin,cf,"));
}

#[test]
#[cfg(feature = "all-dialects")]
fn a_transform_script_can_name_a_pass() {
    let script = "module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %functions = transform.structured.match ops{[\"func.func\"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_registered_pass \"cse\" to %functions : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    }";
    assert_eq!(opt(&["--transform-interpreter"], format!("{SOURCE}{script}")).text().matches("arith.muli").count(), 1);
}
