//! `mlirite ops` and `mlirite rustify`. `scripts/conformance` compiles and runs what the second writes.

mod ops;
mod source;

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// Returns the output of the command, or else its errors. It runs with no environment.
#[track_caller]
fn mlirite(arguments: &[&str], input: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirite"));
    command.env_clear().args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    let [output, errors] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    match (ended.status.code(), output.is_empty(), errors.is_empty()) {
        (Some(0), _, true) => Ok(output),
        (Some(1), true, false) => Err(errors),
        (status, ..) => panic!("status {status:?}, with the output {output:?} and the errors {errors:?}"),
    }
}

#[track_caller]
fn assert_contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
