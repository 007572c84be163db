//! The options that `run` and `compile` share.

use super::progress::Progress;
use mlirite::{
    Context, Result, cpu,
    driver::report_diagnostics,
    execution::{Compiler, Optimization},
    ir::Module,
    pass::PassManager,
};
use std::path::{Path, PathBuf};

/// A program and how to compile it.
#[derive(clap::Args)]
pub struct Settings {
    /// The program, as text or bytecode. `-` is standard input.
    pub file: PathBuf,
    /// How hard LLVM optimises, from 0 to 3.
    #[arg(short = 'O', value_name = "LEVEL", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=3))]
    optimization: u8,
    /// Adds debug line tables.
    #[arg(short = 'g', long)]
    line_tables: bool,
    /// The number of threads. The default is one for each core.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keeps compiled code in this directory, and reuses it.
    #[arg(long, value_name = "DIRECTORY")]
    cache: Option<PathBuf>,
    /// Lowers to the llvm dialect with this pipeline, in place of the tuned one.
    #[arg(long, value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
    /// Shared libraries that define the program's external symbols.
    #[arg(long, value_name = "LIBRARY,...", value_delimiter = ',')]
    shared_libs: Vec<PathBuf>,
}

impl Settings {
    /// Reads the program and gives it to a closure with a compiler, while a terminal shows the stage.
    pub fn compile<R>(&self, work: impl FnOnce(Compiler, &Module) -> Result<R>) -> Result<R> {
        let (context, progress) = (Context::new(), Progress::start("reading the input"));
        let compiler = self.compiler()?.on_stage(|stage| {
            crate::stage(stage);
            progress.show(stage);
        });
        let (result, warnings) =
            context.collect_diagnostics(|| work(compiler, &crate::input::load(&self.file, &context)?));
        drop(progress);
        report_diagnostics(&warnings);
        result
    }

    fn compiler<'a>(&self) -> Result<Compiler<'a>> {
        use Optimization::*;
        let mut compiler = match &self.pass_pipeline {
            Some(pipeline) => Compiler::new().lowering(PassManager::parse(pipeline)?),
            None if self.optimization == 0 => Compiler::new().lowering(cpu::Pipeline::untuned()),
            None => Compiler::new().lowering(cpu::Pipeline::new()),
        };
        compiler =
            compiler.optimization([O0, O1, O2, O3][usize::from(self.optimization)]).line_tables(self.line_tables);
        if let Some(threads) = self.threads {
            compiler = compiler.threads(threads.into());
        }
        if let Some(cache) = &self.cache {
            compiler = compiler.cache(cache);
        }
        #[allow(unsafe_code)]
        // SAFETY: the user named the library, and a fault in it ends nothing but this command.
        Ok(self.shared_libs.iter().fold(compiler, |compiler, library| unsafe { compiler.library(library) }))
    }

    /// Refuses an output that cannot be written or that is the program itself, before any work is spent.
    pub fn check_output(&self, output: &Path) -> Result<()> {
        let directory = output.parent().filter(|parent| !parent.as_os_str().is_empty());
        let fault = if output.is_dir() {
            "it is a directory"
        } else if directory.is_some_and(|directory| !directory.is_dir()) {
            "its directory does not exist"
        } else if output.is_file() && output.canonicalize().ok() == self.file.canonicalize().ok() {
            "it is the input"
        } else {
            return Ok(());
        };
        Err(mlirite::Error::new(format!("cannot write `{}`: {fault}", output.display())))
    }
}
