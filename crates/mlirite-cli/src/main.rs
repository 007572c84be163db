//! The `mlirite` command.

mod compile;
mod graph;
mod input;
mod ops;
mod opt;
mod run;
mod rustify;
#[allow(unsafe_code)]
mod supervisor;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use mlirite::{Result, driver};
use std::{path::Path, process::ExitCode};
use supervisor::{bytecode_stage, stage};

const EXAMPLES: &str = "\
Examples:
  mlirite run kernel.mlir                     Compile a program and run it
  mlirite compile kernel.mlir -o kernel.o     Compile it to an object file
  mlirite opt --canonicalize --cse in.mlir    Run passes, as mlir-opt does
  mlirite graph in.mlir | dot -Tsvg > in.svg  Draw its functions
  mlirite ops arith.addi                      Show how to build an operation
  mlirite rustify in.mlir                     Write the Rust that builds this IR

Even a crash in MLIR or in a kernel ends in a message and the exit status 1.";

/// Runs, compiles, optimises and explains MLIR.
#[derive(Parser)]
#[command(name = "mlirite", version, after_help = EXAMPLES)]
enum Command {
    Run(run::Arguments),
    Compile(compile::Arguments),
    Opt(opt::Arguments),
    Graph(graph::Arguments),
    Ops(ops::Arguments),
    Rustify(rustify::Arguments),
    /// Prints a script that completes this command's arguments.
    #[command(after_help = "Example:\n  source <(mlirite completions bash)")]
    Completions {
        /// The shell to write it for.
        shell: Shell,
    },
}

fn main() -> ExitCode {
    finish(supervisor::supervise(|| finish(dispatch(Command::parse()).map(|()| ExitCode::SUCCESS))))
}

fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Run(arguments) => run::run(arguments),
        Command::Compile(arguments) => compile::run(arguments),
        Command::Opt(arguments) => opt::run(arguments),
        Command::Graph(arguments) => graph::run(arguments),
        Command::Ops(arguments) => ops::run(arguments),
        Command::Rustify(arguments) => rustify::run(arguments),
        Command::Completions { shell } => complete(shell),
    }
}

fn complete(shell: Shell) -> Result<()> {
    let mut command = Command::command().mut_subcommand("opt", |_| opt::command());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "mlirite", &mut script);
    driver::write_output(Path::new("-"), &script)
}

fn finish(outcome: Result<ExitCode>) -> ExitCode {
    outcome.inspect_err(driver::report).unwrap_or(ExitCode::FAILURE)
}
