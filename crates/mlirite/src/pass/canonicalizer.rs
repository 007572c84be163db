//! The part of `canonicalize` that is written in Rust, and so cannot run inside MLIR's pass.

use crate::{Context, Result, ir::OperationRef};
use std::cell::Cell;

/// Simplifies what an operation holds, and tells whether anything changed.
pub type Canonicalizer = for<'c> fn(OperationRef<'c>) -> Result<bool>;

/// How often MLIR's pass and the canonicalizer take turns. Like MLIR's own limit, reaching it is no error.
pub const ROUNDS: usize = 10;

#[derive(Default)]
struct Slot(Cell<Option<Canonicalizer>>);

impl Context {
    /// Makes each `canonicalize` in a pipeline take turns with a function, until that changes nothing.
    #[cfg(feature = "define")]
    pub(crate) fn set_canonicalizer(&self, canonicalizer: Canonicalizer) {
        self.state::<Slot>().0.set(Some(canonicalizer));
    }

    pub(super) fn canonicalizer(&self) -> Option<Canonicalizer> {
        self.state::<Slot>().0.get()
    }
}
