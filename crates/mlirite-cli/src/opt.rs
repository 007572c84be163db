//! `mlirite opt`.

use mlirite::driver::Opt;
use std::ffi::OsString;

/// Runs passes on MLIR and prints the result, with the flags of mlir-opt.
#[derive(clap::Args)]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub struct Arguments {
    // The tool reads these itself, since LLVM's flags may have one dash.
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "ARGUMENTS")]
    words: Vec<OsString>,
}

/// Describes the arguments, for shell completions.
pub fn command() -> clap::Command {
    Opt::new().command()
}

pub fn run(arguments: Arguments) -> crate::Result<()> {
    #[allow(unsafe_code)]
    // SAFETY: the user vouches for the input, as with `mlir-opt`, and a fault ends nothing but this command.
    let tool = unsafe { Opt::new().trust() };
    tool.on_stage(crate::stage)
        .on_bytecode(crate::bytecode_stage)
        .run(["mlirite opt".into()].into_iter().chain(arguments.words))
}
