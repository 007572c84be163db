//! Runs the C++ compiler and the archiver. The `cc` crate would add two seconds to the start of each cold build.

use crate::Result;
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    thread,
};

/// Compiles the units side by side, into an archive that replaces any earlier one.
pub fn archive(units: &[PathBuf], flags: &[OsString], archive: &Path) -> Result<()> {
    let object = |unit: &Path| archive.with_file_name(unit.file_name().unwrap_or_default()).with_extension("o");
    let mut commands = Vec::new();
    for unit in units {
        let mut command = tool("CXX", "c++");
        command.args(flags).args(words("CXXFLAGS")).arg("-c").arg(unit).arg("-o").arg(object(unit));
        commands.push(command);
    }
    thread::scope(|scope| {
        let runs: Vec<_> = commands.iter_mut().map(|command| scope.spawn(|| run(command))).collect();
        runs.into_iter().try_for_each(|run| run.join().expect("running a command does not panic"))
    })?;
    // The archiver would keep the members of an earlier run.
    let _ = std::fs::remove_file(archive);
    Ok(run(tool("AR", "ar").arg("crs").arg(archive).args(units.iter().map(|unit| object(unit))))?)
}

/// The variable may hold several words, as in `ccache g++`.
fn tool(variable: &str, default: &str) -> Command {
    let mut words = words(variable).into_iter();
    let mut command = Command::new(words.next().unwrap_or(default.into()));
    command.args(words);
    command
}

fn words(variable: &str) -> Vec<String> {
    println!("cargo::rerun-if-env-changed={variable}");
    env::var(variable).unwrap_or_default().split_whitespace().map(String::from).collect()
}

fn run(command: &mut Command) -> Result<(), String> {
    let program = command.get_program().display().to_string();
    let output =
        command.output().map_err(|error| format!("mlirite needs `{program}`, which cannot be run ({error})"))?;
    if output.status.success() {
        return Ok(());
    }
    for line in String::from_utf8_lossy(&output.stderr).lines() {
        println!("cargo::warning={line}");
    }
    Err(format!("{command:?} failed with {}", output.status))
}
