//! Joins objects into one file with the system's C compiler.

use super::Artifact;
use crate::{
    Error, Result,
    execution::{Compiler, Format},
    files::{failure, unique_name},
};
use std::{
    env,
    fs::{self, DirBuilder},
    os::unix::fs::DirBuilderExt,
    path::{self, PathBuf},
    process::Command,
};

/// Tells whether code in a format may come in several objects.
pub fn can_join(compiler: &Compiler, format: Option<Format>) -> bool {
    match format {
        None | Some(Format::SharedLibrary | Format::Executable) => true,
        // One object needs no linker, so a missing one only costs time.
        Some(Format::Object) => {
            compiler.target.is_host_system() && driver().arg("--version").output().is_ok_and(|run| run.status.success())
        }
        Some(Format::LlvmIr | Format::Assembly) => false,
    }
}

/// Returns the contents of the one file that an artifact's pieces make.
pub fn link(compiler: &Compiler, mut artifact: Artifact, format: Format) -> Result<Vec<u8>> {
    let mut command = driver();
    match format {
        Format::SharedLibrary => command.arg("-shared"),
        Format::Executable => &mut command,
        _ if artifact.pieces.len() == 1 => return Ok(artifact.pieces.remove(0)),
        _ => command.args(["-r", "-nostdlib"]),
    };
    (compiler.on_stage)("linking");
    let scratch = Scratch::new()?;
    let output = scratch.0.join("output");
    for (index, object) in artifact.pieces.iter().enumerate() {
        let path = scratch.0.join(format!("{index}.o"));
        fs::write(&path, object).map_err(failure("write", &path))?;
        command.arg(path);
    }
    if format != Format::Object {
        for library in &compiler.libraries {
            command.arg(path::absolute(library).map_err(failure("find", library))?);
        }
        command.args(["-pthread", "-lm"]);
    }
    let run =
        command.arg("-o").arg(&output).output().map_err(failure("run the linker", command.get_program().as_ref()))?;
    if !run.status.success() {
        let hint = if compiler.target.is_host_system() { "" } else { " (set CC to a C compiler for the target)" };
        return Err(Error::new(format!("linking failed{hint}:\n{}", String::from_utf8_lossy(&run.stderr).trim_end())));
    }
    fs::read(&output).map_err(failure("read", &output))
}

/// As in `make`, `CC` may hold flags after the program.
fn driver() -> Command {
    let line = env::var("CC").unwrap_or_default();
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or("cc"));
    command.args(words);
    command
}

/// A private directory that is removed with all that it holds.
struct Scratch(PathBuf);

impl Scratch {
    fn new() -> Result<Self> {
        let path = env::temp_dir().join(unique_name());
        DirBuilder::new().mode(0o700).create(&path).map_err(failure("create", &path))?;
        Ok(Self(path))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}
