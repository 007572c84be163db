//! `toy` and `toy-opt`, run as a user runs them.

use crate::{output, toy};
use std::{fs, path::Path, process::Command};

const COVARIANCE: &str = "4, 6\n5, 7\n7, 14\n16, 24\n24, 36\n";

fn llvm_tool(name: &str) -> Command {
    Command::new(Path::new(env!("LLVM_TOOLS")).join(name))
}

fn toy_opt() -> Command {
    Command::new(env!("CARGO_BIN_EXE_toy-opt"))
}

#[track_caller]
fn run(source: &str) -> String {
    output(toy().args(["run", "-"]), source)
}

#[test]
fn a_file_runs() {
    assert_eq!(output(toy().args(["run", "programs/covariance.toy"]), ""), COVARIANCE);
}

#[test]
fn each_operator_gives_the_right_numbers() {
    let cases = [
        ("1 + 2 * 3 - 8 / 4 - 1", "4"),
        ("-(1 + 2) * 2.5e-1", "-0.75"),
        ("[1, 2, 3; 4, 5, -6]'", "1, 4\n2, 5\n3, -6"),
        ("[1, 2; 3, 4] @ [5, 6; 7, 8]", "19, 22\n43, 50"),
        ("[1, 2; 3, 4] * [5, 6; 7, 8]", "5, 12\n21, 32"),
        ("[10; 20] - [1, 2, 3]", "9, 8, 7\n19, 18, 17"),
        ("sum([1, 2, 3; 4, 5, 6])", "21"),
        ("sum([1, 2]) + sum([3; 4]) + sum(5)", "15"),
    ];
    let source: String = cases.iter().map(|(expression, _)| format!("print {expression};\n")).collect();
    assert_eq!(run(&source), cases.map(|(_, printed)| format!("{printed}\n")).concat());
}

#[test]
fn large_matrices_give_the_right_numbers() {
    let row: Vec<_> = (1..=300).map(|number| number.to_string()).collect();
    let source = format!("let r = [{}]; let m = r' + r * 0; print sum(m @ m' / r / r') / 90000;", row.join(", "));
    assert_eq!(run(&source), "300\n");
}

#[test]
fn functions_take_any_shapes_and_names() {
    let source = "fn malloc(a) { print a; return a; } fn free() { return 2; }
        let a = malloc(1); let a = malloc([1, 2] + a); print a * free();";
    assert_eq!(run(source), "1\n2, 3\n4, 6\n");
    assert_eq!(run("# Nothing."), "");
}

#[test]
fn an_executable_runs_and_has_line_tables() {
    let directory = tempfile::tempdir().unwrap();
    let executable = directory.path().join("covariance");
    output(toy().args(["build", "programs/covariance.toy", "-o"]).arg(&executable), "");
    assert_eq!(output(&mut Command::new(&executable), ""), COVARIANCE);

    let table = output(llvm_tool("llvm-dwarfdump").arg("--debug-line").arg(&executable), "");
    assert!(table.contains("covariance.toy"), "{table}");
    let rows = table.lines().filter(|row| row.starts_with("0x"));
    let lines: Vec<_> = rows.filter_map(|row| row.split_whitespace().nth(1)).collect();
    assert!(["8", "9", "10"].iter().all(|print| lines.contains(print)), "{table}");
}

#[test]
fn a_failed_build_quotes_the_source_and_writes_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let source = "\u{feff}# Wrong.\r\nprint [1, 2] @ [3, 4];\r\n";
    fs::write(directory.path().join("a.toy"), source).unwrap();
    let build = |target| {
        let result = toy().current_dir(&directory).args(["build", "a.toy", "-o", target]).output().unwrap();
        assert_eq!(result.status.code(), Some(1));
        String::from_utf8(result.stderr).unwrap()
    };
    let error = build("a");
    assert!(error.contains("a.toy:2:14") && error.contains("print [1, 2] @ [3, 4];\n"), "{error}");
    assert!(build("./a.toy").contains("would replace the source"));
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

#[test]
fn each_stage_prints_ir_that_parses_back() {
    for (stage, transposes) in [("parsed", 3), ("simplified", 2), ("lowered", 0)] {
        let text = output(toy().args(["show", stage, "programs/covariance.toy"]), "");
        assert_eq!(text.matches("toy.transpose").count(), transposes, "{text}");
        assert_eq!(output(toy_opt().arg("-"), &text).trim(), text.trim());
    }
}

#[test]
fn toy_opt_passes_file_check() {
    let file = "tests/toy/opt/passes.mlir";
    for (prefixes, last) in [("CHECK,SHAPES", None), ("CHECK,LINALG", Some("--lower-toy"))] {
        let text = output(toy_opt().args([file, "--infer-shapes", "--canonicalize"]).args(last), "");
        output(llvm_tool("FileCheck").args([file, "--check-prefixes", prefixes]), &text);
    }
}

#[test]
fn toy_opt_gives_the_expected_diagnostics() {
    let flags = ["--split-input-file", "--verify-diagnostics", "--infer-shapes"];
    output(toy_opt().arg("tests/toy/opt/errors.mlir").args(flags), "");
}
