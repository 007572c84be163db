//! Runs `llvm-tblgen`.

use crate::{Error, Records, Result};
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

/// The `llvm-tblgen` program and the directories that it searches for included files.
#[derive(Clone, Debug)]
pub struct Tablegen {
    /// The path of `llvm-tblgen`.
    pub program: PathBuf,
    /// Where included files are found, beside the directory of the file being read.
    pub includes: Vec<PathBuf>,
}

impl Tablegen {
    /// Reads a `.td` file and all that it includes.
    pub fn read(&self, file: &Path) -> Result<Records> {
        self.run(file, "")
    }

    /// Reads TableGen source text, which messages call `<stdin>`.
    pub fn read_text(&self, text: &str) -> Result<Records> {
        self.run(Path::new("-"), text)
    }

    /// Lists a file and all that it includes, by way of a dependency file that it writes at `list`.
    #[cfg(feature = "generator")]
    pub(crate) fn inputs(&self, file: &Path, list: &Path) -> Result<Vec<String>> {
        let failure = |cause: &dyn std::fmt::Display| {
            Error::new(format!("cannot list what {} includes: {cause}", file.display()))
        };
        let mut command = self.command(file);
        command.arg("--null-backend").arg("-d").arg(list).arg("-o").arg(list.with_extension("out")).arg("--").arg(file);
        let status = command.status().map_err(|error| failure(&error))?;
        if !status.success() {
            return Err(failure(&status));
        }
        let rule = std::fs::read_to_string(list).map_err(|error| failure(&error))?;
        let (mut inputs, mut path) = (vec![file.display().to_string()], String::new());
        // Spaces separate the paths, and those within a path are not escaped.
        for word in rule.split_once(".out:").unwrap_or_default().1.trim().split_inclusive(' ') {
            path += word;
            if Path::new(path.trim_end()).is_file() {
                inputs.push(std::mem::take(&mut path).trim_end().into());
            }
        }
        Ok(inputs)
    }

    /// Starts a command line that finds what a file includes.
    fn command(&self, file: &Path) -> Command {
        let mut command = Command::new(&self.program);
        for directory in self.includes.iter().map(PathBuf::as_path).chain(file.parent()) {
            command.arg("-I").arg(directory);
        }
        command
    }

    fn run(&self, file: &Path, input: &str) -> Result<Records> {
        let failure = |cause: &dyn std::fmt::Display| Error::unreadable(file, cause);
        let mut command = self.command(file);
        command.args(["--dump-json", "--"]).arg(file).stdin(Stdio::piped()).stdout(Stdio::piped());
        // TableGen reads all its input before it writes, so neither side waits for the other.
        let output = command.stderr(Stdio::piped()).spawn().and_then(|mut child| {
            child.stdin.take().expect("the input is a pipe").write_all(input.as_bytes())?;
            child.wait_with_output()
        });
        let output = output.map_err(|error| failure(&format!("cannot run {}: {error}", self.program.display())))?;
        if !output.status.success() {
            return Err(failure(&String::from_utf8_lossy(&output.stderr)));
        }
        Records::parse(&output.stdout).map_err(|error| failure(&error))
    }
}

/// Runs each reader on a thread of its own, since it mostly waits for TableGen.
pub(crate) fn side_by_side<T: Send>(
    readers: impl Iterator<Item = impl FnOnce() -> Result<T> + Send>,
) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let threads: Vec<_> = readers.map(|reader| scope.spawn(reader)).collect();
        threads.into_iter().map(|thread| thread.join().expect("a reader panicked")).collect()
    })
}
