//! `mlirite run`.

mod npy;
mod print;

use crate::compile::Settings;
use mlirite::{
    Error, Result,
    driver::write_output,
    execution::{AnyBuffer, DynamicFunction},
};
use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const EXAMPLES: &str = "\
Examples:
  mlirite run program.mlir
  mlirite run matmul.mlir --entry matmul --input a.npy b.npy --output c.npy --threads 1 --repeat 20";

/// Compiles a program and calls one of its functions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    settings: Settings,
    /// The function to call.
    #[arg(short, long, value_name = "NAME", default_value = "main")]
    entry: String,
    /// A `.npy` file for each argument. That of a scalar has no dimensions.
    #[arg(short, long, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,
    /// A `.npy` file for each result, and if wanted for each memref that the function writes to. Without them, those
    /// are printed.
    #[arg(short, long, value_name = "FILE", num_args = 1..)]
    output: Vec<PathBuf>,
    /// Calls it this many times on the same inputs, and prints the best time on standard error.
    #[arg(long, value_name = "N")]
    repeat: Option<NonZeroUsize>,
}

pub fn run(Arguments { settings, entry, input, output, repeat }: Arguments) -> Result<()> {
    output.iter().try_for_each(|path| settings.check_output(path))?;
    crate::stage("reading the arrays");
    let mut arguments = input.iter().map(|path| npy::read(path)).collect::<Result<Vec<_>>>()?;
    let engine = settings.compile(|compiler, module| compiler.jit(module))?;
    let function = engine.dynamic_function(entry.strip_prefix('@').unwrap_or(&entry))?;
    let (results, written) = (function.result_count(), function.written_arguments());
    if ![0, results, results + written.len()].contains(&output.len()) {
        let more = if written.is_empty() {
            String::new()
        } else {
            format!(", or {} with what it writes to", results + written.len())
        };
        return Err(Error::new(format!("`{function:?}` needs {results} of `--output`{more}, not {}", output.len())));
    }

    crate::stage(&format!("running `@{entry}`"));
    let (results, best) =
        call(&function, &mut arguments, repeat.map_or(1, usize::from)).map_err(|error| name_input(error, &input))?;
    crate::stage("writing the results");
    let values = results.iter().chain(written.into_iter().map(|index| &arguments[index]));
    if repeat.is_some() {
        eprintln!("best: {:.9} s", best.as_secs_f64());
    }
    if output.is_empty() {
        return write_output(
            Path::new("-"),
            values.map(|value| print::text(value) + "\n").collect::<String>().as_bytes(),
        );
    }
    let files =
        output.iter().zip(values).map(|(path, value)| Ok((path, npy::encode(value)?))).collect::<Result<Vec<_>>>()?;
    files.iter().try_for_each(|(path, contents)| write_output(path, contents))
}

/// Returns the last call's results, and the time of the quickest.
#[allow(unsafe_code)]
fn call(function: &DynamicFunction, arguments: &mut [AnyBuffer], times: usize) -> Result<(Vec<AnyBuffer>, Duration)> {
    let to_restore = function.written_arguments().into_iter().filter(|_| times > 1);
    let originals: Vec<_> = to_restore.filter_map(|index| Some((index, arguments.get(index)?.clone()))).collect();
    let (mut results, mut best) = (Vec::new(), Duration::MAX);
    for _ in 0..times {
        results.clear();
        originals
            .iter()
            .for_each(|(index, original)| arguments[*index].as_bytes_mut().copy_from_slice(original.as_bytes()));
        let start = Instant::now();
        // SAFETY: running the user's program is what was asked for, and a fault in it ends nothing but this command.
        results = unsafe { function.call(arguments) }?;
        best = best.min(start.elapsed());
    }
    Ok((results, best))
}

/// Adds the file's name to an error about an argument.
fn name_input(error: Error, inputs: &[PathBuf]) -> Error {
    let is_about = |(index, _): &(usize, _)| error.message().starts_with(&format!("argument #{index} "));
    match inputs.iter().enumerate().find(is_about) {
        Some((_, path)) => Error::new(format!("{error} from `{}`", path.display())),
        None => error,
    }
}
