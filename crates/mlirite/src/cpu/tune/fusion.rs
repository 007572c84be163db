//! Tuning before bufferization.

use super::{contraction::Contraction, merge::Merge};
use crate::{
    Result,
    cpu::{
        bufferize::is_sparse,
        nest::Nest,
        run_passes,
        runtime::{Runtime, before},
    },
    dialect::{
        bufferization::{self, DeallocTensorOperationRef},
        linalg::GenericOperationRef,
    },
    ir::{Attribute, Module, TensorType, Type},
};

const BARRIER: &str = "mlirite.barrier";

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
    // A matmul reads each input many times, so nothing may be fused into it. MLIR spares what has a second use.
    for nest in module.find_all().into_iter().filter_map(Nest::of).filter(|nest| Contraction::of(nest).is_some()) {
        for input in nest.operation.inputs().filter(|input| input.r#type().is::<TensorType>()) {
            let barrier = bufferization::dealloc_tensor(before(*nest.operation), input);
            barrier.set_attribute(BARRIER, Attribute::unit(module.context()))?;
        }
    }
    run_passes(module, "linalg-fuse-elementwise-ops")?;
    let frees = module.find_all::<DeallocTensorOperationRef>();
    frees.into_iter().filter(|free| free.attribute(BARRIER).is_some()).try_for_each(|barrier| barrier.erase())
}
