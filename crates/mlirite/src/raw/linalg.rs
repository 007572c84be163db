//! The bodies of named linalg operations.

use super::{Block, Operation};

impl Operation {
    forward! {
        /// It must be a linalg operation, and the block must have an argument for each operand.
        fn fill_linalg_body(self, block: Block) -> bool = mliriteLinalgFillBody(self, block);
    }
}
