//! The bodies of named linalg operations.

use super::{Block, Operation};

impl Operation {
    forward! {
        /// Builds the body of the linalg operation with a name. The block must have as many arguments as that reads.
        fn fill_linalg_body(self, name: &str, block: Block) -> bool = mliriteLinalgFillBody(self, name, block);
    }
}
