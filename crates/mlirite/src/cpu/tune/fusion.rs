//! Tuning before bufferization.

use super::{contraction::Contraction, merge::Merge};
use crate::{
    Result,
    cpu::{bufferize::is_sparse, edit::before, nest::Nest, run_passes, runtime::Runtime},
    dialect::{
        bufferization::{self, DeallocTensorOperationRef},
        linalg::GenericOperationRef,
    },
    ir::{Attribute, Module, OperationRef, TensorType, Type},
};
use rustc_hash::FxHashMap;

const BARRIER: &str = "mlirite.barrier";
/// Each fusion copies the whole body, so a longer chain is fused in pieces.
const LARGEST_FUSION: usize = 256;

/// Fuses element-wise operations into their consumers, and replaces the merges of sparse tensors.
pub fn tensors(module: &mut Module) -> Result<()> {
    // Fusion also casts operands to the static sizes of others, and a sparse tensor cannot be cast so.
    let has_dynamic_sparse = |generic: GenericOperationRef| {
        let types = generic.operands().types();
        let is_dynamic = |r#type: &Type| r#type.cast::<TensorType>().is_some_and(|it| it.shape().contains(&None));
        types.iter().any(is_dynamic) && types.into_iter().any(is_sparse)
    };
    if !module.find_all().into_iter().any(has_dynamic_sparse) {
        fuse(module)?;
    }
    let runtime = Runtime::new(**module);
    let mut nests = module.find_all().into_iter().filter_map(Nest::of);
    nests.try_for_each(|nest| Merge::of(&nest).map_or(Ok(()), |merge| merge.replace(&runtime)))
}

fn fuse(module: &mut Module) -> Result<()> {
    // The number of operations that each generic would have, with all that can be fused into it.
    let mut sizes = FxHashMap::<OperationRef, usize>::default();
    for generic in module.find_all::<GenericOperationRef>() {
        // A matmul reads each input many times, so nothing may be fused into it.
        let is_contraction = Nest::of(generic).is_some_and(|nest| Contraction::of(&nest).is_some());
        let mut size = generic.region().blocks().flat_map(|block| block.operations()).count();
        for input in generic.inputs().filter(|input| input.r#type().is::<TensorType>()) {
            let added = input.defining_operation().and_then(|producer| sizes.get(&producer)).copied().unwrap_or(0);
            if is_contraction || (added > 0 && size + added > LARGEST_FUSION) {
                // MLIR spares what has a second use.
                let barrier = bufferization::dealloc_tensor(before(*generic), input);
                barrier.set_attribute(BARRIER, Attribute::unit(module.context()))?;
            } else if added > 0 && input.users().all(|user| user == *generic) {
                size += added;
            }
        }
        sizes.insert(*generic, size);
    }
    run_passes(module, "linalg-fuse-elementwise-ops")?;
    let frees = module.find_all::<DeallocTensorOperationRef>();
    frees.into_iter().filter(|free| free.attribute(BARRIER).is_some()).try_for_each(|barrier| barrier.erase())
}
