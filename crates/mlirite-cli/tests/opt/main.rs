//! `mlirite opt` and `mlirite graph`, and how the command reads, writes and reports.

mod corpus;
mod expectations;
mod files;
mod flags;
mod graph;

use std::{
    io::{Seek, Write},
    process::Command,
};

const SOURCE: &str = "\
func.func @square(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func private @unused()
";

/// How a command ended.
#[derive(Debug, PartialEq)]
struct Outcome {
    code: Option<i32>,
    output: Vec<u8>,
    errors: String,
}

impl Outcome {
    fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
        let ended = command.stdin(file).output().unwrap();
        Self { code: ended.status.code(), output: ended.stdout, errors: String::from_utf8_lossy(&ended.stderr).into() }
    }

    /// Returns the output of a command that must have succeeded silently.
    #[track_caller]
    fn text(self) -> String {
        assert_eq!((self.code, self.errors.as_str()), (Some(0), ""));
        String::from_utf8(self.output).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, expected: &str) {
        assert!(self.code == Some(1) && self.errors.contains(expected), "{:?}: {}", self.code, self.errors);
    }
}

fn command(subcommand: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirite"));
    command.arg(subcommand).args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn opt(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    Outcome::of(&mut command("opt", arguments), input)
}
