//! The compiler's settings and entry points.

use super::{Engine, HostFunction, Lowering, Standard, Target, call::Binding, generate};
use crate::{Result, files, ir::Module};
use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    thread,
};

/// How hard LLVM optimises.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Optimization {
    /// Not at all, which compiles quickest.
    O0,
    /// A little.
    O1,
    /// Fully.
    #[default]
    O2,
    /// Fully, and at a cost in the size of the code.
    O3,
}

/// What [`Compiler::emit`] produces.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Format {
    /// Optimised LLVM IR, as text.
    LlvmIr,
    /// Assembly.
    Assembly,
    /// A position-independent object, which needs only the C library and `libm`.
    Object,
    /// A shared library, linked by `$CC` or else `cc`.
    SharedLibrary,
    /// A program that starts at `@main`, linked the same way.
    Executable,
}

/// Turns modules into native code, to run now or to keep. It works on a copy, so the module does not change.
///
/// ```
/// # #[cfg(feature = "func")] {
/// # use mlirite::{Context, execution::{Compiler, Format, Optimization}, ir::Module};
/// # let context = Context::new();
/// let module = Module::parse(&context, "func.func @same(%x: i64) -> i64 { return %x : i64 }")?;
/// let text = Compiler::new().optimization(Optimization::O3).emit(&module, Format::LlvmIr)?;
/// assert!(String::from_utf8_lossy(&text).contains("i64 @same(i64"));
/// # }
/// # Ok::<_, mlirite::Error>(())
/// ```
#[must_use]
pub struct Compiler<'a> {
    pub(super) lowering: Box<dyn Lowering + 'a>,
    pub(super) target: Target,
    pub(super) optimization: Optimization,
    pub(super) threads: usize,
    pub(super) line_tables: bool,
    pub(super) cache: Option<PathBuf>,
    pub(super) bindings: BTreeMap<String, Binding>,
    pub(super) libraries: Vec<PathBuf>,
    pub(super) on_stage: Box<dyn Fn(&'static str) + 'a>,
}

impl<'a> Compiler<'a> {
    /// Creates a compiler for the host that uses the [`Standard`] lowering, `O2` and all cores.
    pub fn new() -> Self {
        Self {
            lowering: Box::new(Standard),
            target: Target::host(),
            optimization: Optimization::default(),
            threads: thread::available_parallelism().map_or(1, usize::from),
            line_tables: false,
            cache: None,
            bindings: BTreeMap::new(),
            libraries: Vec::new(),
            on_stage: Box::new(|_| ()),
        }
    }

    /// Sets how a module gets to the `llvm` dialect.
    pub fn lowering(self, lowering: impl Lowering + 'a) -> Self {
        Self { lowering: Box::new(lowering), ..self }
    }

    /// Sets the processor to generate code for.
    pub fn target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Sets how hard LLVM optimises.
    pub fn optimization(self, optimization: Optimization) -> Self {
        Self { optimization, ..self }
    }

    /// Sets how many threads LLVM compiles on, and how many an engine's parallel loops run on. It panics on zero.
    #[track_caller]
    pub fn threads(self, threads: usize) -> Self {
        assert!(threads > 0, "a compiler needs at least one thread");
        Self { threads, ..self }
    }

    /// Sets whether the code has debug line tables, which map it to the files and lines in the module's locations.
    pub fn line_tables(self, line_tables: bool) -> Self {
        Self { line_tables, ..self }
    }

    /// Keeps compiled code in a directory, which is created if need be and may be shared between processes.
    pub fn cache(self, directory: impl Into<PathBuf>) -> Self {
        Self { cache: Some(directory.into()), ..self }
    }

    /// Makes a Rust function the body of a function that a module only declares. [`jit`](Self::jit) checks its signature.
    pub fn bind<A, R>(mut self, name: &str, function: impl HostFunction<A, R>) -> Self {
        self.bindings.insert(name.into(), function.into_binding());
        self
    }

    /// Adds a shared library whose symbols a module may use.
    ///
    /// # Safety
    ///
    /// [`jit`](Self::jit) loads the library, which runs its initialisers.
    pub unsafe fn library(mut self, path: impl Into<PathBuf>) -> Self {
        self.libraries.push(path.into());
        self
    }

    /// Calls a function with the name of each stage, such as `lowering`, as the stage begins.
    pub fn on_stage(self, on_stage: impl Fn(&'static str) + 'a) -> Self {
        Self { on_stage: Box::new(on_stage), ..self }
    }

    /// Compiles a module and loads it into this process. None of it runs yet.
    pub fn jit(&self, module: &Module) -> Result<Engine> {
        self.target.check_runnable()?;
        Engine::load(self, module)
    }

    /// Compiles a module to the contents of a file.
    pub fn emit(&self, module: &Module, format: Format) -> Result<Vec<u8>> {
        generate::link(self, generate::compile(self, module, Some(format))?, format)
    }

    /// Compiles a module to a file, which is replaced in one step or not at all.
    pub fn write(&self, module: &Module, format: Format, path: impl AsRef<Path>) -> Result<()> {
        let is_executable = matches!(format, Format::SharedLibrary | Format::Executable);
        let path = path.as_ref();
        files::replace(path, &self.emit(module, format)?, is_executable).map_err(files::failure("write", path))
    }
}

impl Default for Compiler<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Compiler<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Compiler")
            .field("triple", &self.target.triple())
            .field("cpu", &self.target.cpu())
            .field("optimization", &self.optimization)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
