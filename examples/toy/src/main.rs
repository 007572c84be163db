//! The `toy` command.

use clap::{Parser, Subcommand, ValueEnum};
use mlirite::{
    Context, Error, Result, cpu,
    driver::{Input, report, write_output},
    execution::{Compiler, Format},
    ir::Module,
    pass::PassManager,
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Compiles Toy, a small language of matrices.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a program
    Run {
        /// The program, or `-` for standard input
        file: PathBuf,
    },
    /// Writes an executable, with line tables for debuggers
    Build {
        /// The program, or `-` for standard input
        file: PathBuf,
        /// The executable
        #[arg(short)]
        output: PathBuf,
    },
    /// Prints a program's IR
    Show {
        /// How far to compile it
        stage: Stage,
        /// The program, or `-` for standard input
        file: PathBuf,
    },
}

#[derive(Clone, ValueEnum)]
enum Stage {
    Parsed,
    Simplified,
    Lowered,
}

fn main() -> ExitCode {
    execute(Arguments::parse().command).inspect_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn execute(command: Command) -> Result<()> {
    let context = Context::new();
    match command {
        Command::Run { file } => run(&load(&context, &file, toy::pipeline())?),
        Command::Build { file, output } => {
            if file.canonicalize().is_ok_and(|file| output.canonicalize().is_ok_and(|output| file == output)) {
                return Err(Error::new("the executable would replace the source file"));
            }
            build(&load(&context, &file, toy::pipeline())?, &output)
        }
        Command::Show { stage, file } => {
            let passes = match stage {
                Stage::Parsed => PassManager::new(),
                Stage::Simplified => toy::simplify(),
                Stage::Lowered => toy::pipeline(),
            };
            write_output(Path::new("-"), load(&context, &file, passes)?.to_string().as_bytes())
        }
    }
}

fn load<'c>(context: &'c Context, file: &Path, passes: PassManager) -> Result<Module<'c>> {
    let input = Input::read(file)?;
    if input.bytecode_size().is_some() {
        return Err(Error::new(format!("`{}` is MLIR bytecode, not a Toy program", input.name)));
    }
    let mut module = toy::parse(context, &input.name, &input.text)?;
    passes.run(&mut module)?;
    Ok(module)
}

#[allow(unsafe_code)]
fn run(module: &Module) -> Result<()> {
    let engine = cpu::compile(module)?;
    let main = engine.function::<(), ()>("main")?;
    // SAFETY: a Toy program touches only its own matrices, and shape inference has checked each access.
    unsafe { main.call(()) }
}

fn build(module: &Module, output: &Path) -> Result<()> {
    Compiler::new().lowering(cpu::Pipeline::new()).line_tables(true).write(module, Format::Executable, output)
}
