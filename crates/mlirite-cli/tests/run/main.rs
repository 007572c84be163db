//! `mlirite run` and `mlirite compile`.

mod arrays;
mod compile;
mod programs;

use std::{fs, process::Command};
use tempfile::TempDir;

/// A directory in which the command runs.
struct Sandbox(TempDir);

impl Sandbox {
    /// Creates one that holds `in.mlir`.
    fn new(program: &str) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("in.mlir", program);
        sandbox
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Returns the exit status, the output and the errors of a line of words.
    fn run(&self, line: &str) -> (Option<i32>, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlirite"));
        let ended = command.current_dir(&self.0).args(line.split(' ')).output().unwrap();
        (
            ended.status.code(),
            String::from_utf8_lossy(&ended.stdout).into(),
            String::from_utf8_lossy(&ended.stderr).into(),
        )
    }

    #[track_caller]
    fn succeed(&self, line: &str) -> String {
        let (status, output, errors) = self.run(line);
        assert_eq!((status, errors.as_str()), (Some(0), ""));
        output
    }

    #[track_caller]
    fn fail(&self, line: &str, parts: &[&str]) {
        let (status, _, errors) = self.run(line);
        assert!(status == Some(1) && parts.iter().all(|part| errors.contains(part)), "{status:?}: {errors}");
    }
}
