//! The command never dies by a signal.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

const PROGRAM: &str = "func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %one = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %sum = arith.addf %x, %one fastmath<fast> : tensor<4xf32>
  return %sum : tensor<4xf32>
}";

fn mlirite(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirite"));
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_fails(outcome: &Output, parts: &[&str]) {
    let errors = String::from_utf8_lossy(&outcome.stderr);
    let has_parts = parts.iter().all(|part| errors.contains(part));
    assert!(outcome.status.code() == Some(1) && has_parts, "{}: {errors}", outcome.status);
}

#[test]
fn a_fault_in_a_kernel_names_the_stage() {
    let faults = [
        ("%null = llvm.mlir.zero : !llvm.ptr  llvm.store volatile %null, %null : !llvm.ptr, !llvm.ptr", "segmentation"),
        ("call @abort() : () -> ()", "abort"),
        ("\"llvm.intr.trap\"() : () -> ()", ""),
        ("call @main() : () -> ()  call @abort() : () -> ()", "overflowed its stack"),
    ];
    for (body, signal) in faults {
        let program = format!("func.func private @abort() func.func @main() {{ {body} return }}");
        assert_fails(&mlirite("run -O0 -", program), &["crashed while running", signal]);
    }
}

#[test]
fn a_crash_in_a_pass_names_the_stage() {
    // MLIR's folder crashes on this, here on one of its threads.
    let function = |name| {
        format!(
            "func.func @{name}() -> vector<1xi64> {{
               %indices = arith.constant dense<1> : vector<1xindex>
               %bits = vector.bitcast %indices : vector<1xindex> to vector<1xi64>
               return %bits : vector<1xi64>
             }}"
        )
    };
    let outcome =
        mlirite("opt --pass-pipeline=builtin.module(func.func(canonicalize))", function("f") + &function("g"));
    assert_fails(&outcome, &["crashed while running"]);
}

/// `MLIRITE_FLIPS=all` tries every bit.
#[test]
fn damaged_bytecode_is_read_or_refused() {
    let bytecode = mlirite("opt --emit-bytecode", PROGRAM).stdout;
    assert!(mlirite("opt", &bytecode).status.success());
    let mut bits: Vec<_> = (0..8 * bytecode.len()).collect();
    fastrand::Rng::with_seed(5).shuffle(&mut bits);
    bits.truncate(if std::env::var_os("MLIRITE_FLIPS").is_some() { usize::MAX } else { 60 });
    let mut counts = [0; 4];
    for bit in bits {
        let mut damaged = bytecode.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let outcome = mlirite("opt", damaged);
        let errors = String::from_utf8_lossy(&outcome.stderr);
        assert!(outcome.status.success() || (outcome.status.code() == Some(1) && !errors.is_empty()), "bit {bit}");
        let kinds = [outcome.status.success(), errors.contains("gave up"), errors.contains("crashed while"), true];
        counts[kinds.iter().position(|&is_so| is_so).unwrap()] += 1;
    }
    println!("read, given up, crashed, refused: {counts:?}");
}

#[test]
fn help_has_examples_and_completions_know_the_subcommands() {
    let text = |arguments: &str| String::from_utf8(mlirite(arguments, "").stdout).unwrap();
    assert!(text("--help").contains("Examples:\n  mlirite run"));
    for shell in ["bash", "fish", "zsh"] {
        let script = text(&format!("completions {shell}"));
        assert!(script.contains("rustify"), "{shell}");
    }
}
