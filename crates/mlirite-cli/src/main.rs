//! The `mlirite` command.

mod compile;
mod graph;
mod ops;
mod opt;
mod run;
mod rustify;

use clap::Parser;
use mlirite::{Result, driver};
use std::process::ExitCode;

/// Runs, compiles, optimises and explains MLIR.
#[derive(Parser)]
#[command(name = "mlirite", version)]
enum Command {
    Run(run::Arguments),
    Compile(compile::Arguments),
    Opt(opt::Arguments),
    Graph(graph::Arguments),
    Ops(ops::Arguments),
    Rustify(rustify::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(arguments) => run::run(arguments),
        Command::Compile(arguments) => compile::run(arguments),
        Command::Opt(arguments) => opt::run(arguments),
        Command::Graph(arguments) => graph::run(arguments),
        Command::Ops(arguments) => ops::run(arguments),
        Command::Rustify(arguments) => rustify::run(arguments),
    };
    outcome.inspect_err(driver::report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Names the work that is starting, for the message if it crashes.
#[allow(dead_code)]
fn stage(_name: &str) {}
