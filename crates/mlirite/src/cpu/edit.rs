//! Finding places in the IR, and copying blocks to them.

use crate::{
    Builder,
    ir::{BlockRef, Mapping, OperationRef, Value},
};

/// Returns the operations at the top of a module.
pub fn members<'c>(module: OperationRef<'c>) -> impl Iterator<Item = OperationRef<'c>> {
    module.region(0).blocks().flat_map(|block| block.operations())
}

/// Returns a builder that inserts before an operation, with its location.
pub fn before(operation: OperationRef) -> Builder {
    Builder::before(operation).at(operation.location())
}

/// Returns a builder that inserts after an operation, with its location.
pub fn after(operation: OperationRef) -> Builder {
    Builder::after(operation).at(operation.location())
}

/// Inserts a copy of a block's operations with some arguments, and returns what stands for its terminator's operands.
pub fn copy_block<'c>(b: Builder<'c>, block: BlockRef<'c>, arguments: &[Value<'c>]) -> Vec<Value<'c>> {
    let mut mapping = Mapping::new();
    mapping.extend(block.arguments().zip(arguments.iter().copied()));
    for operation in block.operations().filter(|operation| !operation.is_terminator()) {
        b.insert(operation.copy_with(&mut mapping));
    }
    block.terminator().into_iter().flat_map(OperationRef::operands).map(|result| mapping.value(result)).collect()
}
