//! Running a pipeline: each stretch of upstream passes inside MLIR, and Rust passes in between.

use super::{
    PassManager, Trace,
    canonicalizer::{Canonicalizer, ROUNDS},
    definition::Definition,
    invocation::Invocation,
    step::{ANY, Action, Body, ROOT, RustPass, Step},
};
use crate::{
    Context, Error, Result,
    ir::{Module, OperationRef},
    raw,
};
use std::slice;

/// A pipeline that has been checked for a context.
pub struct Plan<'a, 'p> {
    stages: Vec<Stage<'a, 'p>>,
    is_single_threaded: bool,
}

/// A step, with the path that it really runs under.
struct Stage<'a, 'p> {
    step: &'a Step<'p>,
    path: Vec<String>,
    work: Work<'a, 'p>,
}

enum Work<'a, 'p> {
    /// An upstream pass and the text of its options, and what takes turns with it.
    Native(&'static Definition, String, Option<Canonicalizer>),
    Rust(&'a RustPass<'p>),
}

impl<'a, 'p> Plan<'a, 'p> {
    pub fn new(passes: &'a PassManager<'p>, context: &Context) -> Result<Self> {
        let stage = |step: &'a Step<'p>| {
            let path = step.place(ROOT)?;
            // MLIR would find no such operation, and succeed.
            if let Some(name) = step.path.iter().find(|&name| name != ANY && !context.is_registered(name)) {
                return Err(Error::new(format!(
                    "cannot nest `{}` under `{name}`: there is no such operation",
                    step.name()
                )));
            }
            let work = match &step.action {
                Action::Native(invocation) => native_work(invocation, context)?,
                Action::Rust(pass) => Work::Rust(pass),
            };
            Ok(Stage { step, path, work })
        };
        let stages = passes.steps.iter().map(stage).collect::<Result<_>>()?;
        Ok(Self { stages, is_single_threaded: passes.is_single_threaded })
    }

    pub fn run(&self, module: &mut Module<'_>) -> Result<()> {
        module.verify()?;
        // In one stretch, MLIR takes each function through several passes at a time, and keeps its analyses.
        let can_join = |left: &Stage, right: &Stage| {
            matches!((&left.work, &right.work), (Work::Native(.., None), Work::Native(..)))
        };
        self.stages.chunk_by(can_join).try_for_each(|stretch| self.run_stretch(stretch, module))
    }

    pub fn run_traced(&self, module: &mut Module<'_>, trace: &mut Trace<'_>) -> Result<()> {
        module.verify()?;
        self.stages.iter().try_for_each(|stage| {
            trace.observe(stage.step, &stage.path, module, |module| self.run_stretch(slice::from_ref(stage), module))
        })
    }

    /// Runs one Rust pass, or upstream passes of which only the last may have a canonicalizer.
    fn run_stretch(&self, stretch: &[Stage], module: &mut Module<'_>) -> Result<()> {
        let Some(last) = stretch.last() else { return Ok(()) };
        let canonicalizer = match last.work {
            Work::Rust(pass) => return run_rust(pass, &last.path, module),
            Work::Native(.., canonicalizer) => canonicalizer,
        };
        self.run_native(stretch, module)?;
        let Some(canonicalizer) = canonicalizer else { return Ok(()) };
        for _ in 0..ROUNDS {
            let mut has_changed = false;
            for_each_target(last.step.name(), &last.path, module, |target| {
                canonicalizer(target).map(|changed| has_changed |= changed)
            })?;
            if !has_changed {
                break;
            }
            self.run_native(slice::from_ref(last), module)?;
        }
        Ok(())
    }

    fn run_native(&self, stretch: &[Stage], module: &mut Module<'_>) -> Result<()> {
        let context = module.context();
        let mut manager = raw::pass::Manager::new(context.raw());
        for stage in stretch {
            let Work::Native(Definition { name, source, .. }, options, _) = &stage.work else { continue };
            let added = manager.add(&stage.path, name, *source, options);
            added.map_err(|complaint| Error::new(format!("`{name}` refuses its options: {}", complaint.trim())))?;
        }
        let result = module.transform("", |module| {
            context.raw().enable_threads(!self.is_single_threaded);
            manager.run(module)
        });
        match (result, manager.failed_pass()) {
            (Ok(()), _) => module.assume_verified(),
            (Err(error), Some(name)) => Err(failure(name, &error)),
            (Err(error), None) => Err(Error::with_diagnostics("the pipeline cannot run", error.diagnostics().into())),
        }
    }
}

fn native_work<'a, 'p>(invocation: &Invocation, context: &Context) -> Result<Work<'a, 'p>> {
    let (definition, options) = (invocation.definition, invocation.encode()?);
    if let Some(name) = options.unchecked.filter(|_| !invocation.is_trusted) {
        return Err(Error::new(format!(
            "the pass `{name}` runs scripts or loads files that cannot be checked, so it needs the unsafe `trust`"
        )));
    }
    if let Some(prepare) = definition.prepare {
        prepare();
    }
    Ok(Work::Native(definition, options.text, context.canonicalizer().filter(|_| definition.name == "canonicalize")))
}

fn run_rust(pass: &RustPass, path: &[String], module: &mut Module<'_>) -> Result<()> {
    let name = &pass.name;
    let is_running = |_| Error::new(format!("the pass `{name}` is already running"));
    match &pass.body {
        Body::Operation(body) => {
            let mut body = body.try_borrow_mut().map_err(is_running)?;
            let fits = |target: OperationRef| pass.anchor.as_ref().is_none_or(|anchor| anchor == target.name());
            for_each_target(name, path, module, |target| if fits(target) { body.run(target) } else { Ok(()) })
        }
        Body::Module(body) => {
            body.try_borrow_mut().map_err(is_running)?(module).map_err(|error| failure(name, &error))?;
            verify_after(name, module)
        }
    }
}

/// Runs Rust code on each operation at the end of a path, and then verifies the module.
fn for_each_target<'c>(
    name: &str,
    path: &[String],
    module: &Module<'c>,
    mut run: impl FnMut(OperationRef<'c>) -> Result<()>,
) -> Result<()> {
    // The work on one may erase another.
    for target in targets(module, path).into_iter().filter(|target| target.is_alive()) {
        let location = target.location();
        run(target).map_err(|error| match error.diagnostics() {
            [] => failure(name, &location.error(error.message())),
            _ => failure(name, &error),
        })?;
    }
    verify_after(name, module)
}

/// Lists the operations at the end of a path.
pub fn targets<'c>(module: &Module<'c>, path: &[String]) -> Vec<OperationRef<'c>> {
    path.iter().fold(vec![**module], |parents, name| {
        let blocks = parents.into_iter().flat_map(OperationRef::regions).flat_map(|region| region.blocks());
        let children = blocks.flat_map(|block| block.operations());
        children
            .filter(|child| if name == ANY { child.is_isolated_from_above() } else { child.name() == name })
            .collect()
    })
}

fn verify_after(name: &str, module: &Module<'_>) -> Result<()> {
    module.verify().map_err(|error| explain(format!("the pass `{name}` left invalid IR"), &error))
}

fn failure(name: &str, cause: &Error) -> Error {
    explain(format!("the pass `{name}` failed"), cause)
}

fn explain(message: String, cause: &Error) -> Error {
    let message = if cause.message().is_empty() { message } else { format!("{message}: {}", cause.message()) };
    Error::with_diagnostics(message, cause.diagnostics().into())
}
