//! The one path from a module to machine code: prepare, lower, translate, split, optimise and emit.

mod artifact;
#[cfg(not(mlir = "absent"))]
mod assertions;
mod cache;
mod linker;
mod partition;
mod prepare;
mod symbols;

pub use artifact::Artifact;
pub use linker::link;
pub use symbols::{CONSTRUCTORS, DESTRUCTORS};

use super::{Compiler, Format, lowering::check_lowered};
use crate::{Error, Result, ir::Module, raw::llvm};
use cache::Entry;
use partition::Partition;
use std::{
    collections::BTreeMap,
    iter,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

/// LLVM recurses deeply on large functions, and expects the stack of a main thread.
pub const STACK_BYTES: usize = 8 << 20;

/// Compiles a module, or finds it in the cache. With no format, the code is for an engine.
pub fn compile(compiler: &Compiler, source: &Module, format: Option<Format>) -> Result<Artifact> {
    source.verify()?;
    let entry_for = |module: &Module, fingerprint: &str| {
        compiler
            .cache
            .as_deref()
            .map(|directory| Entry::new(directory, compiler, module, format, fingerprint))
            .transpose()
    };
    let mut entry =
        compiler.lowering.fingerprint().map_or(Ok(None), |text| entry_for(source, &format!("by {text}")))?;
    if let Some(artifact) = entry.as_ref().and_then(Entry::read) {
        return Ok(artifact);
    }

    (compiler.on_stage)("lowering");
    let machine = compiler.target.machine(compiler.optimization as u8)?;
    let lowered = lower(compiler, source, format, &machine)?;
    if entry.is_none() {
        entry = entry_for(&lowered, "lowered")?;
        if let Some(artifact) = entry.as_ref().and_then(Entry::read) {
            return Ok(artifact);
        }
    }

    let artifact = generate(compiler, lowered, format, &machine)?;
    entry.map_or(Ok(()), |entry| entry.write(&artifact))?;
    Ok(artifact)
}

fn lower<'c>(
    compiler: &Compiler,
    source: &Module<'c>,
    format: Option<Format>,
    machine: &llvm::Machine,
) -> Result<Module<'c>> {
    let mut module = source.clone();
    prepare::mark_functions(&module, compiler, format)?;
    compiler.lowering.lower(&mut module, &compiler.target)?;
    check_lowered(&module)?;
    prepare::check_resources(&module)?;
    if format.is_none() {
        module.verify()?;
        assertions::return_on_failure(&module)?;
    }
    if compiler.line_tables {
        prepare::add_line_tables(&mut module)?;
    }
    module.verify()?;
    prepare::mark_target(&module, &compiler.target, machine)?;
    Ok(module)
}

fn generate(compiler: &Compiler, lowered: Module, format: Option<Format>, machine: &llvm::Machine) -> Result<Artifact> {
    (compiler.on_stage)("translating to LLVM IR");
    let (context, native) = (lowered.context(), llvm::Context::new());
    let mut module =
        context.capture("cannot translate to LLVM IR", || native.translate(context.raw(), lowered.live()))?;
    let mut artifact = symbols::settle(&mut module, &lowered, compiler, format, machine)?;

    (compiler.on_stage)("optimising and generating code");
    let partition = Partition::plan(&module, compiler.threads, || linker::can_join(compiler, format));
    artifact.pieces = emit(compiler, partition, format, || drop((module, lowered)))?;
    Ok(artifact)
}

/// Optimises and emits each part on other threads, while this one does other work.
fn emit(
    compiler: &Compiler,
    partition: Partition,
    format: Option<Format>,
    meanwhile: impl FnOnce(),
) -> Result<Vec<Vec<u8>>> {
    let threads = compiler.threads.min(partition.len());
    let (shared, level) =
        (Arc::new((partition, compiler.target.clone(), AtomicUsize::new(0))), compiler.optimization as u8);
    let work = move || -> Result<Vec<(usize, Vec<u8>)>> {
        let (partition, target, next) = &*shared;
        let machine = target.machine(level)?;
        let emit_part = |index| {
            let context = llvm::Context::new();
            let mut module = partition.extract(index, &context, &machine)?;
            machine.optimize(&mut module)?;
            match format {
                Some(Format::LlvmIr) => Ok(module.text().into_bytes()),
                Some(Format::Assembly) => machine.assembly(module),
                _ => machine.object(module),
            }
        };
        let indices =
            iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|index| *index < partition.len());
        indices.map(|index| Ok((index, emit_part(index)?))).collect()
    };
    let start = || llvm::Worker::start(thread::Builder::new().stack_size(STACK_BYTES), work.clone());
    let first = start().map_err(|error| Error::new(format!("cannot start a thread to compile on: {error}")))?;
    let others: Vec<_> = (1..threads).map_while(|_| start().ok()).collect();
    meanwhile();
    // Even after an error, no worker is left running.
    let outcomes: Vec<_> = [first].into_iter().chain(others).map(llvm::Worker::finish).collect();
    let pieces: BTreeMap<_, _> = outcomes.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    Ok(pieces.into_values().collect())
}
