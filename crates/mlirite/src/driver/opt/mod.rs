//! A tool in the manner of `mlir-opt`.

mod arguments;
mod expectations;
mod listing;
mod session;

use super::{report, trust::Trust};
use crate::{
    Context, Result,
    definition::DialectDefinition,
    pass::{Options, PassManager, Registry},
};
use std::{env, ffi::OsString, fmt, process::ExitCode};

type Setup<'p> = Box<dyn Fn(&Context) -> Result<()> + 'p>;

/// Your own `opt` tool: it reads IR, runs passes and prints the result, with `mlir-opt`'s flags, so that lit and
/// FileCheck tests work on it. It knows the enabled upstream dialects and passes, and those that you add.
///
/// ```no_run
/// use mlirite::{driver::Opt, pass};
///
/// fn main() -> std::process::ExitCode {
///     let mark = pass::from_fn(|operation| operation.set_attribute("my.seen", true));
///     Opt::new().pass("mark", "Marks the operation that it runs on", mark).main()
/// }
/// ```
#[must_use]
pub struct Opt<'p> {
    registry: Registry<'p>,
    dialects: Vec<&'static DialectDefinition>,
    setups: Vec<Setup<'p>>,
    stage: Box<dyn Fn(&str) + 'p>,
    bytecode_stage: Box<dyn Fn(usize) + 'p>,
    pub(super) trust: Option<Trust>,
}

impl<'p> Opt<'p> {
    /// Creates a tool for the enabled upstream dialects and passes.
    pub fn new() -> Self {
        Self {
            registry: Registry::new(),
            dialects: Vec::new(),
            setups: Vec::new(),
            stage: Box::new(|_| {}),
            bytecode_stage: Box::new(|_| {}),
            trust: None,
        }
    }

    /// Adds a dialect, by the `DIALECT` of its module.
    pub fn dialect(mut self, dialect: &'static DialectDefinition) -> Self {
        self.dialects.push(dialect);
        self
    }

    /// Adds a pass or a pipeline, as a flag and for `--pass-pipeline`. See [`Registry::add`].
    #[track_caller]
    pub fn pass(self, name: &str, summary: &str, passes: impl Into<PassManager<'p>>) -> Self {
        Self { registry: self.registry.add(name, summary, passes), ..self }
    }

    /// Adds a pass that takes options. See [`Registry::add_with_options`].
    #[track_caller]
    pub fn pass_with_options<P: Into<PassManager<'p>>>(
        self,
        name: &str,
        summary: &str,
        make: impl Fn(&Options<'_>) -> Result<P> + 'p,
    ) -> Self {
        Self { registry: self.registry.add_with_options(name, summary, make), ..self }
    }

    /// Runs a closure on each new context, before anything is parsed. Each part of a split file has its own context.
    pub fn setup(mut self, setup: impl Fn(&Context) -> Result<()> + 'p) -> Self {
        self.setups.push(Box::new(setup));
        self
    }

    /// Tells a closure of each stage of the work as it starts, for instance so that a crash can be put down to one.
    pub fn on_stage(self, stage: impl Fn(&str) + 'p) -> Self {
        Self { stage: Box::new(stage), ..self }
    }

    /// Tells a closure the size of bytecode just before it is read, for instance to limit the time that this may take.
    pub fn on_bytecode(self, stage: impl Fn(usize) + 'p) -> Self {
        Self { bytecode_stage: Box::new(stage), ..self }
    }

    /// Runs with the process's arguments, and reports any error.
    pub fn main(&self) -> ExitCode {
        self.run(env::args_os()).inspect_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }

    /// Runs with some arguments, of which the first is the tool's name.
    pub fn run(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<()> {
        match arguments::parse(&self.registry, arguments.into_iter().map(Into::into).collect())? {
            None => Ok(()),
            Some((arguments, _)) if arguments.list_passes => listing::passes(&self.registry),
            Some((arguments, _)) if arguments.show_dialects => listing::dialects(&self.dialects),
            Some((arguments, passes)) => session::run(self, &arguments, passes),
        }
    }

    /// Returns the description of its command line, from which `clap_complete` makes shell completions.
    pub fn command(&self) -> clap::Command {
        arguments::command(&self.registry)
    }
}

impl Default for Opt<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Opt<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Opt").field("registry", &self.registry).finish_non_exhaustive()
    }
}
