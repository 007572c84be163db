//! Tuning before bufferization.

use super::contraction::Contraction;
use crate::{
    Result,
    cpu::{bufferize::is_sparse, index, nest::Nest, run_passes, runtime::before},
    dialect::{
        Mixed,
        bufferization::{self, AllocTensorOperation, DeallocTensorOperationRef},
        sparse_tensor,
        tensor::EmptyOperationRef,
    },
    ir::{Attribute, Module, TensorType},
};

const BARRIER: &str = "mlirite.barrier";

/// Fuses element-wise operations into their consumers.
pub fn tensors(module: &mut Module) -> Result<()> {
    // A matmul reads each input many times, so nothing may be fused into it. MLIR spares what has a second use.
    for nest in module.find_all().into_iter().filter_map(Nest::of).filter(|nest| Contraction::of(nest).is_some()) {
        for input in nest.operation.inputs().filter(|input| input.r#type().is::<TensorType>()) {
            let barrier = bufferization::dealloc_tensor(before(*nest.operation), input);
            barrier.set_attribute(BARRIER, Attribute::unit(module.context()))?;
        }
    }
    run_passes(module, "linalg-fuse-elementwise-ops")?;
    let frees = module.find_all::<DeallocTensorOperationRef>();
    frees.into_iter().filter(|free| free.attribute(BARRIER).is_some()).try_for_each(|barrier| barrier.erase())?;
    module.find_all().into_iter().filter_map(Nest::of).for_each(|nest| reserve_entries(&nest));
    Ok(())
}

/// Gives an element-wise operation on sparse tensors room for the entries of all its inputs, so that it seldom grows.
fn reserve_entries(nest: &Nest) {
    let [output] = nest.outputs() else { return };
    let is_alike =
        |input: &crate::cpu::nest::Operand| is_sparse(input.value.r#type()) && input.subscripts == output.subscripts;
    if let Some(empty) = output.value.defined_by::<EmptyOperationRef>()
        && nest.operands.iter().all(is_alike)
    {
        let b = before(*nest.operation);
        let counts = nest.operation.inputs().map(|input| sparse_tensor::number_of_entries(b, input));
        // A capacity of zero would never double.
        let room = counts.fold(Mixed::Constant(1), |sum, count| index::add(b, count, sum));
        let allocation = AllocTensorOperation::at(b).dynamic_sizes(empty.dynamic_sizes()).result(output.value.r#type());
        nest.operation.set_outputs(allocation.size_hint(index::value(b, room)).insert(b));
    }
}
