//! Rewrites the operations that none of MLIR's passes lowers.

mod elements;
mod indexing;
mod packing;
mod softmax;
mod vectors;

use super::runtime::Runtime;
use crate::{Result, ir::OperationRef};

/// Rewrites those that bufferization leaves.
pub fn buffers(module: OperationRef) -> Result<()> {
    module.find_all().into_iter().try_for_each(vectors::load)?;
    module.find_all().into_iter().try_for_each(vectors::store)?;
    module.find_all().into_iter().try_for_each(vectors::extract)
}

/// Rewrites those that bufferization would refuse.
pub fn tensors(module: OperationRef) -> Result<()> {
    let runtime = Runtime::new(module);
    module.find_all().into_iter().try_for_each(|gather| indexing::gather(gather, &runtime))?;
    module.find_all().into_iter().try_for_each(|scatter| indexing::scatter(scatter, &runtime))?;
    module.find_all().into_iter().try_for_each(elements::from_elements)?;
    module.find_all().into_iter().try_for_each(packing::pack)?;
    module.find_all().into_iter().try_for_each(packing::unpack)?;
    module.find_all().into_iter().try_for_each(softmax::softmax)
}
