//! Putting a pipeline together.

use super::{
    Registry, Trace,
    run::Plan,
    step::{self, Action, Step},
};
use crate::{Result, ir::Module};
use std::fmt;

/// A pipeline of passes. It belongs to no context, and can run on any number of modules.
///
/// `'p` is how long its Rust passes borrow. It prints as pipeline text.
///
/// ```
/// use mlirite::pass::{Canonicalize, Cse, PassManager};
///
/// let passes = PassManager::parse("inline")?.nest("func.func", Cse::new()).add(Canonicalize::new().top_down(false));
/// assert_eq!(passes.to_string(), "builtin.module(inline,func.func(cse),canonicalize{top-down=false})");
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use = "a pipeline does nothing until it is run"]
pub struct PassManager<'p> {
    pub(super) steps: Vec<Step<'p>>,
    pub(super) is_single_threaded: bool,
}

impl<'p> PassManager<'p> {
    /// Creates a pipeline with no passes.
    pub fn new() -> Self {
        Self::default()
    }

    pub(super) fn single(action: Action<'p>) -> Self {
        Self { steps: vec![Step { path: Vec::new(), action }], is_single_threaded: false }
    }

    /// Reads pipeline text as `mlir-opt` takes it. The `builtin.module(…)` around it may be left out.
    ///
    /// Text can name any enabled pass, so this links them all. To name Rust passes as well, use a [`Registry`].
    pub fn parse(text: &str) -> Result<Self> {
        Registry::new().parse(text)
    }

    /// Appends an upstream pass, a Rust pass or a whole pipeline.
    ///
    /// A pass for an operation that modules hold, such as `func.func`, is nested under it.
    #[expect(clippy::should_implement_trait, reason = "it is MLIR's name, and `+` would not say which runs first")]
    pub fn add(mut self, passes: impl Into<Self>) -> Self {
        self.steps.append(&mut passes.into().steps);
        self
    }

    /// Appends pipeline text, as [`parse`](Self::parse) reads it.
    pub fn add_text(self, text: &str) -> Result<Self> {
        Ok(self.add(Self::parse(text)?))
    }

    /// Appends passes that run on each operation of one name directly in the module. MLIR's run on several at once.
    ///
    /// The name `any` stands for every operation that is isolated from above.
    pub fn nest(self, operation: &str, passes: impl Into<Self>) -> Self {
        let mut passes = passes.into();
        passes.steps.iter_mut().for_each(|step| step.path.insert(0, operation.into()));
        self.add(passes)
    }

    /// Gives the last pass a name for errors and traces, if it is written in Rust.
    pub fn named(mut self, name: &str) -> Self {
        if let Some(Step { action: Action::Rust(pass), .. }) = self.steps.last_mut() {
            pass.name = name.into();
        }
        self
    }

    /// Keeps MLIR's passes on the caller's thread when this pipeline is run.
    pub fn without_threads(self) -> Self {
        Self { is_single_threaded: true, ..self }
    }

    /// Verifies the module, then runs each pass and verifies its result. MLIR's passes end all handles into the module.
    ///
    /// A mistake in the pipeline is found before the module is touched. A pass that fails may leave it invalid.
    pub fn run(&self, module: &mut Module<'_>) -> Result<()> {
        Plan::new(self, module.context())?.run(module)
    }

    /// Runs as [`run`](Self::run) does, one pass at a time, and tells the trace of each.
    pub fn run_traced(&self, module: &mut Module<'_>, trace: &mut Trace<'_>) -> Result<()> {
        Plan::new(self, module.context())?.run_traced(module, trace)
    }
}

impl fmt::Display for PassManager<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let passes = self.steps.iter().map(|step| match &step.action {
            Action::Native(invocation) => (step.path.as_slice(), format!("{invocation:?}")),
            Action::Rust(pass) => (step.path.as_slice(), pass.name.clone()),
        });
        write!(formatter, "{}({})", step::ROOT, step::join(passes))
    }
}

impl fmt::Debug for PassManager<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
