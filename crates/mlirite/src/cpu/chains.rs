//! Chains of generics in which each has the result of the last as its output, as element-wise arithmetic gives.
//!
//! Bufferizing such a chain takes cubic time, and with dynamic sizes MLIR fuses none of it.

use super::{bufferize::is_sparse, edit::before, index, nest::Nest};
use crate::{
    dialect::{Mixed, linalg::GenericOperationRef, tensor},
    ir::{Module, Value},
};
use rustc_hash::FxHashMap;

/// Puts an empty tensor in place of each output that a generic gives, and of which only the sizes matter.
pub fn unlink(module: &Module) {
    // Taking these from the start of a chain leaves each result in it with one use.
    let mut known = FxHashMap::<Value, Vec<Mixed>>::default();
    for nest in module.find_all().into_iter().filter_map(Nest::of) {
        if nest.operands.iter().any(|operand| is_sparse(operand.value.r#type())) || nest.reduces.contains(&true) {
            continue;
        }
        let (b, first) = (before(*nest.operation), nest.inputs().len());
        for (position, (output, result)) in (first..).zip(nest.outputs().iter().zip(nest.operation.results())) {
            let is_overwritten = output.is_permutation() && !nest.body().argument(position).is_used();
            let Some(producer) = output.value.defined_by::<GenericOperationRef>().filter(|_| is_overwritten) else {
                continue;
            };
            let source = producer.outputs().at(output.value.index());
            let sizes = known.get(&output.value).cloned().unwrap_or_else(|| index::sizes(b, source));
            nest.operation.set_operand(position, tensor::empty(b, index::shape(&sizes).1, result.r#type()));
            known.insert(result, sizes);
        }
    }
}
