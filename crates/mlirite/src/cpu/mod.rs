//! One call from tensors, `linalg`, vectors and sparse tensors to fast native code.
//!
//! ```
//! use mlirite::{Context, cpu, execution::Buffer, ir::Module};
//!
//! let context = Context::new();
//! let module = Module::parse(
//!     &context,
//!     "func.func @squares(%x: tensor<?xf32>) -> tensor<?xf32> {
//!        %y = arith.mulf %x, %x : tensor<?xf32>
//!        return %y : tensor<?xf32>
//!      }",
//! )?;
//! let engine = cpu::compile(&module)?;
//! let squares = engine.function::<&[f32], Buffer<f32>>("squares")?;
//! // SAFETY: the function touches only its argument and its result.
//! assert_eq!(*unsafe { squares.call(&[1.0, 2.0, 3.0]) }?, [1.0, 4.0, 9.0]);
//! # Ok::<_, mlirite::Error>(())
//! ```

mod bufferize;
mod chains;
mod edit;
mod expand;
mod free;
mod index;
mod lowered;
mod nest;
mod number;
mod runtime;
mod tune;

use crate::{
    Result,
    execution::{Compiler, Engine, Lowering, Standard, Target, avoid_crashes},
    ir::Module,
    pass::PassManager,
};
use nest::Nest;
use runtime::Runtime;

/// Compiles a module for the host with the tuned [`Pipeline`]. For other settings, give that to a [`Compiler`].
pub fn compile(module: &Module) -> Result<Engine> {
    Compiler::new().lowering(Pipeline::new()).jit(module)
}

/// The [`Lowering`] for `tensor`, `linalg`, `sparse_tensor` and `bufferization`, and all that [`Standard`] lowers.
///
/// It frees each buffer that it introduces, and leaves the program's memrefs to the program.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    is_tuned: bool,
}

impl Pipeline {
    /// Creates the pipeline that fuses, tiles and vectorises for the target, and runs large loops on threads.
    pub fn new() -> Self {
        Self { is_tuned: true }
    }

    /// Creates the pipeline that gives each operation plain loops on one thread. It compiles faster.
    pub fn untuned() -> Self {
        Self { is_tuned: false }
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new()
    }
}

impl Lowering for Pipeline {
    fn lower(&self, module: &mut Module, target: &Target) -> Result<()> {
        module.verify()?;
        avoid_crashes(module)?;
        bufferize::forget_frees(module)?;
        expand::tensors(**module)?;
        run_passes(module, "convert-elementwise-to-linalg,linalg-generalize-named-ops")?;
        chains::unlink(module);
        if self.is_tuned {
            tune::tensors(module)?;
        }
        bufferize::run(module)?;
        if self.is_tuned {
            tune::buffers(module, target)?;
        }
        let runtime = Runtime::new(**module);
        module.find_all().into_iter().filter_map(Nest::of).try_for_each(|nest| nest.guard(&runtime))?;
        expand::buffers(**module)?;
        // Unless it unrolls, the lowering of a transfer takes more stack in each iteration of a loop.
        run_passes(
            module,
            "convert-linalg-to-loops,canonicalize,lower-vector-mask,convert-vector-to-scf{full-unroll}",
        )?;
        Standard.lower(module, target)
    }

    fn fingerprint(&self) -> Option<String> {
        Some(format!("cpu {self:?}"))
    }
}

fn run_passes(module: &mut Module, pipeline: &str) -> Result<()> {
    PassManager::parse(pipeline)?.run(module)
}
