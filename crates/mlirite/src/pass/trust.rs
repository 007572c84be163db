//! The promise that lets a pipeline run what cannot be checked.

use super::{PassManager, step::Action};

impl PassManager<'_> {
    /// Lets the passes that are in the pipeline now run scripts, and load files and code.
    ///
    /// Without this, a pipeline refuses to run if it holds `transform-interpreter`, `transform-preload-library`,
    /// `gpu-module-to-binary` or an upstream pipeline that ends in the last, even within another pass's option.
    ///
    /// # Safety
    ///
    /// MLIR does not check all that a transform or PDL script does, and a faulty one can corrupt memory. Every script,
    /// file and tool that these passes use, in each run, must be one that `mlir-opt` handles without such a fault.
    pub unsafe fn trust(mut self) -> Self {
        for step in &mut self.steps {
            if let Action::Native(invocation) = &mut step.action {
                invocation.is_trusted = true;
            }
        }
        self
    }
}
