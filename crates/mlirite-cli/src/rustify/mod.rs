//! `mlirite rustify`.
//!
//! A [`Writer`] turns each operation into a statement. Types and attributes that take more than a literal become `let`
//! declarations in `build` itself, where `?` works, just before the first top-level operation that needs them.

mod affine;
mod attributes;
mod closures;
mod dialects;
mod format;
mod kinds;
mod names;
mod numbers;
mod omissions;
mod operations;
mod regions;
mod types;
mod writer;

use mlirite::{Context, Error, Result, driver};
use std::{
    panic,
    path::{Path, PathBuf},
    thread,
};
use writer::Writer;

/// The formatter takes far more stack than MLIR does for deeply nested arrays and expressions. Untouched stack costs nothing.
const STACK_SIZE: usize = 128 << 20;

/// Prints the Rust that builds some IR through the typed builders.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mlirite rustify kernel.mlir -o src/kernel.rs
  echo 'func.func private @f(i32)' | mlirite rustify -")]
pub struct Arguments {
    /// The MLIR file, or `-` for standard input.
    file: PathBuf,
    /// Where to write the Rust.
    #[arg(short, long, default_value = "-", value_name = "FILE")]
    output: PathBuf,
    /// Accept operations, types and attributes of unknown dialects.
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let work = move || {
        let source = rustify(&arguments.file, arguments.allow_unregistered_dialect)?;
        driver::write_output(&arguments.output, source.as_bytes())
    };
    let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn(work);
    let worker = worker.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
    worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn rustify(file: &Path, allow_unregistered: bool) -> Result<String> {
    let context = Context::new();
    context.allow_unregistered_dialects(allow_unregistered);
    let module = crate::input::load(file, &context)?;
    crate::stage("writing the Rust");
    Writer::new(&context).module(&module, allow_unregistered)
}
