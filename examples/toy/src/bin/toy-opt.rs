//! `mlir-opt`, with Toy's dialect and passes.

use mlirite::{driver::Opt, pass};

fn main() -> std::process::ExitCode {
    Opt::new()
        .dialect(&toy::dialect::toy::DIALECT)
        .pass("infer-shapes", "Gives each matrix its shape", pass::from_fn(toy::infer_shapes))
        .pass("lower-toy", "Converts toy to linalg", pass::from_fn(toy::lower))
        .main()
}
