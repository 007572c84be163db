//! The step from any dialects to the `llvm` dialect.

mod crashes;
mod leftovers;
mod standard;
#[cfg(all(feature = "arith", feature = "memref"))]
mod views;

#[cfg(feature = "cpu")]
pub(crate) use crashes::avoid_crashes;
pub(super) use leftovers::check_lowered;
pub use standard::Standard;

use super::Target;
use crate::{Result, ir::Module, pass::PassManager};

/// Takes a module to the `llvm` dialect. Public functions keep their names, and memrefs cross as unpacked descriptors.
///
/// A [`PassManager`] is a lowering, and so are pipeline text and a closure.
///
/// ```
/// # #[cfg(feature = "func")] {
/// # use mlirite::{Context, execution::{Compiler, Lowering, Standard, Target}, ir::Module};
/// # let context = Context::new();
/// let module = Module::parse(&context, "func.func @nothing() { return }")?;
/// Compiler::new().lowering("convert-func-to-llvm").jit(&module)?;
/// let cleaned = |module: &mut Module, target: &Target| {
///     "canonicalize,cse".lower(module, target)?;
///     Standard.lower(module, target)
/// };
/// Compiler::new().lowering(cleaned).jit(&module)?;
/// # }
/// # Ok::<_, mlirite::Error>(())
/// ```
pub trait Lowering {
    /// Lowers the compiler's own copy of the module.
    fn lower(&self, module: &mut Module, target: &Target) -> Result<()>;

    /// Returns text that differs whenever the lowering may give a different result for one module and target.
    ///
    /// With it, a hit in the compile cache skips the lowering too. Without it, the cache is keyed by the lowered module.
    fn fingerprint(&self) -> Option<String> {
        None
    }
}

impl<F: Fn(&mut Module, &Target) -> Result<()>> Lowering for F {
    fn lower(&self, module: &mut Module, target: &Target) -> Result<()> {
        self(module, target)
    }
}

// A pipeline has no fingerprint, since its passes may be closures or read files.
impl Lowering for PassManager<'_> {
    fn lower(&self, module: &mut Module, _: &Target) -> Result<()> {
        self.run(module)
    }
}

impl Lowering for &str {
    fn lower(&self, module: &mut Module, _: &Target) -> Result<()> {
        PassManager::parse(self)?.run(module)
    }
}
