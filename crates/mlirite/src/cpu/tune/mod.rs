//! Fast loops for `linalg`: fused, blocked for the target's caches, vectorised for its registers, and threaded.
//!
//! Whatever is not recognised here stays as it is, and becomes plain loops.

mod body;
mod contraction;
mod exponential;
mod fusion;
mod loops;
mod matmul;
mod merge;
mod rows;
mod schedule;
mod sparse;
mod stack;
mod strip;
mod threads;
mod transpose;

pub use fusion::tensors;

use super::{edit::before, index, nest::Nest, run_passes, runtime::Runtime};
use crate::{
    Result,
    dialect::{func::FuncOperationRef, linalg, memref::CopyOperationRef},
    execution::Target,
    ir::{AffineMap, BlockRef, MemRefType, Module, OperationRef},
};
use contraction::Contraction;
use rows::Group;
use stack::Stack;

/// What each generator needs.
pub struct Tuner<'t, 'c> {
    target: &'t Target,
    runtime: Runtime<'c>,
    stack: Stack<'c>,
}

/// Replaces the generics and the parallel loops of a bufferized module.
pub fn buffers(module: &mut Module, target: &Target) -> Result<()> {
    run_passes(module, "scf-forall-to-parallel,lower-affine,canonicalize")?;
    let tuner = Tuner { target, runtime: Runtime::new(**module), stack: Stack::default() };
    module.find_all().into_iter().try_for_each(expand_copy)?;
    module.find_all().into_iter().try_for_each(sparse::pair_products)?;
    threads::parallel_loops(**module, &tuner.runtime)?;

    let mut group = Group::default();
    for nest in module.find_all().into_iter().filter_map(Nest::of).filter(schedule::is_tunable) {
        if let Some(contraction) = Contraction::of(&nest) {
            matmul::replace(&contraction, &mut group, &tuner)?;
        } else {
            group.add(nest, &tuner)?;
        }
    }
    group.replace(&tuner)?;
    module.find_all().into_iter().try_for_each(|exp| exponential::replace(exp, target))
}

/// MLIR copies between strided memrefs by calling a library that moves one element at a time, and compares no sizes.
fn expand_copy(copy: CopyOperationRef) -> Result<()> {
    let (b, source, target) = (before(*copy), copy.source(), copy.target());
    let types = [source, target].map(|side| side.r#type().cast::<MemRefType>());
    let [Some(from), Some(to)] = types else { return Ok(()) };
    if from.has_identity_layout() && to.has_identity_layout() && from.shape() == to.shape() {
        return Ok(());
    }
    let map = AffineMap::identity(b.context(), index::sizes(b, source).len());
    linalg::generic(b, source, target, [map, map], |_, element, _| element);
    copy.erase()
}

/// Returns the block that the stack buffers for an operation go in, so that no loop makes them again.
fn frame(operation: OperationRef) -> Option<BlockRef> {
    Some(operation.enclosing::<FuncOperationRef>()?.entry())
}
