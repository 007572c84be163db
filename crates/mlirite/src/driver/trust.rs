//! The promises that let a tool take input that cannot be checked.

use super::{Input, Opt};
use crate::pass::PassManager;

impl Input {
    /// Lets [`parse`](Self::parse) read bytecode.
    ///
    /// # Safety
    ///
    /// MLIR's reader can crash or hang on damaged bytecode. If the input is bytecode, it must be as MLIR wrote it.
    #[must_use]
    pub unsafe fn trust(self) -> Self {
        Self { is_trusted: true, ..self }
    }
}

impl Opt<'_> {
    /// Lets the tool read bytecode, and run passes that run scripts or load files, as `mlir-opt` does.
    ///
    /// # Safety
    ///
    /// Whoever runs the tool takes on the promises of [`Input::trust`] and [`PassManager::trust`].
    pub unsafe fn trust(mut self) -> Self {
        self.trust = Some(Trust(()));
        self
    }
}

/// Shows that [`Opt::trust`] was called.
#[derive(Clone, Copy, Debug)]
pub struct Trust(());

impl Trust {
    pub fn extend_to(self, input: Input, passes: PassManager<'_>) -> (Input, PassManager<'_>) {
        // SAFETY: the caller of `Opt::trust` made both promises.
        unsafe { (input.trust(), passes.trust()) }
    }
}
