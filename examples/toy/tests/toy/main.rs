//! Tests of the compiler, its two commands and the tutorial.

mod commands;
mod errors;
mod tutorial;

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// Runs a command that must succeed on some standard input, and returns its standard output.
#[track_caller]
fn output(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn toy() -> Command {
    Command::new(env!("CARGO_BIN_EXE_toy"))
}
