//! `mlirite compile`.

mod progress;
mod settings;

pub use settings::Settings;

use mlirite::{
    Error, Result,
    driver::write_output,
    execution::{Format, Target},
};
use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

const EXAMPLES: &str = "\
Examples:
  mlirite compile kernel.mlir -O2 --emit obj -o kernel.o
  mlirite compile kernel.mlir --emit asm --target aarch64-linux-gnu --cpu neoverse-n1
  mlirite compile program.mlir -g --emit exe -o program";

/// Compiles a program to LLVM IR, assembly, an object, a shared library or an executable.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    settings: Settings,
    /// What to write. The default follows the output's extension, and is otherwise an object.
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Emit>,
    /// Where to write it. The default is standard output.
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// The target's triple. The default is the host's.
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// The processor. The default is the host's, or with `--target` that target's baseline.
    #[arg(long, value_name = "NAME")]
    cpu: Option<String>,
    /// Features of the processor to turn on or off, such as `+avx2,-fma`.
    #[arg(long, value_name = "LIST", default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    features: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    Llvm,
    Asm,
    Obj,
    Shared,
    Exe,
}

pub fn run(Arguments { settings, emit, output, target, cpu, features }: Arguments) -> Result<()> {
    let format = match (emit, output.extension().and_then(|extension| extension.to_str())) {
        (Some(Emit::Llvm), _) | (None, Some("ll")) => Format::LlvmIr,
        (Some(Emit::Asm), _) | (None, Some("s")) => Format::Assembly,
        (Some(Emit::Shared), _) | (None, Some("so" | "dylib")) => Format::SharedLibrary,
        (Some(Emit::Exe), _) => Format::Executable,
        (Some(Emit::Obj) | None, _) => Format::Object,
    };
    let is_standard = output == Path::new("-");
    if is_standard && io::stdout().is_terminal() && !matches!(format, Format::LlvmIr | Format::Assembly) {
        return Err(Error::new("the output is binary, so name a file with `-o`, or ask for text with `--emit asm`"));
    }
    settings.check_output(&output)?;
    let cpu = cpu.as_deref().unwrap_or(if target.is_some() { "" } else { "native" });
    let target = Target::new(&target.unwrap_or_default(), cpu, &features)?;
    if is_standard {
        write_output(&output, &settings.compile(|compiler, module| compiler.target(target).emit(module, format))?)
    } else {
        settings.compile(|compiler, module| compiler.target(target).write(module, format, &output))
    }
}
