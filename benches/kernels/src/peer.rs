//! The Python process that runs NumPy, OpenBLAS and SciPy on one thread.

use crate::{
    array::{Number, doubles},
    measure,
};
use mlirite::execution::Buffer;
use std::{
    env,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
};

pub struct Peer(Child);

impl Peer {
    pub fn start() -> Self {
        let mut command = Command::new(env::var_os("PYTHON").unwrap_or("python3".into()));
        for (name, _) in env::vars().filter(|(name, _)| name.starts_with("OPENBLAS_")) {
            command.env_remove(name);
        }
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peer.py")).env("OMP_NUM_THREADS", "1");
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("Python is installed"))
    }

    /// Returns the seconds that the peer takes for some work, and its result.
    pub fn run(&mut self, work: &str, arrays: &[Vec<u8>]) -> (f64, Vec<f64>) {
        let request = [format!("{work} {}\n", arrays.len()).into_bytes(), arrays.concat()].concat();
        self.0.stdin.as_mut().unwrap().write_all(&request).unwrap();
        let (mut answer, mut line) = (BufReader::new(self.0.stdout.as_mut().unwrap()), String::new());
        answer.read_line(&mut line).unwrap();
        let (seconds, count) = line.trim().split_once(' ').expect("the peer answers");
        let mut bytes = vec![0; count.parse::<usize>().unwrap() * 8];
        answer.read_exact(&mut bytes).unwrap();
        (seconds.parse().unwrap(), bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect())
    }

    /// Checks a call against the peer's work, times both, prints the row and returns the ratio.
    pub fn compare<T: Number>(
        &mut self,
        label: &str,
        (work, arrays): (&str, &[Vec<u8>]),
        target: f64,
        mut call: impl FnMut() -> mlirite::Result<Buffer<T>>,
    ) -> f64 {
        let (seconds, expected) = self.run(work, arrays);
        measure::check(label, &doubles(&call().unwrap()), &expected, T::TOLERANCE);
        measure::report(
            label,
            measure::best(call),
            (if work == "matmul" { "OpenBLAS" } else { "NumPy" }, seconds),
            target,
        )
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, at whose end it exits.
        self.0.wait().unwrap();
    }
}
