//! The default lowering.

use super::{
    Lowering,
    crashes::avoid_crashes,
    leftovers::{is_lowered, not_lowered},
};
use crate::{
    Result,
    execution::Target,
    ir::{Module, OperationRef, Walk},
    pass::{self, PassManager},
};
use rustc_hash::FxHashSet;

/// The default [`Lowering`], for `arith`, `cf`, `func`, `memref`, `scf`, `affine`, `complex`, `index`, `math`, `ub` and
/// `vector`. It leaves optimising to LLVM.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standard;

impl Lowering for Standard {
    fn lower(&self, module: &mut Module, _: &Target) -> Result<()> {
        module.verify()?;
        avoid_crashes(module)?;
        #[cfg(all(feature = "arith", feature = "memref"))]
        super::views::rewrite(module)?;
        let mut names = FxHashSet::default();
        module.walk(|operation| _ = names.insert(operation.name()));
        if names.iter().all(|name| is_lowered(name)) {
            return Ok(());
        }
        let mut passes = PassManager::new();
        // A pass runs only if the module has an operation that needs it, or one that leads to such an operation.
        macro_rules! add {
            ($(if $features:meta, $starts:expr => $pass:expr;)*) => {$(
                #[cfg($features)]
                if $starts.iter().any(|start| names.iter().any(|name| name.starts_with(start))) {
                    passes = passes.add($pass);
                }
            )*};
        }
        #[cfg(any(feature = "affine", feature = "memref"))]
        let views =
            ["memref.subview", "memref.collapse_", "memref.expand_", "memref.extract_strided", "memref.realloc"];
        add! {
            if feature = "complex", ["complex."] => pass::ConvertComplexToStandard::new();
            if all(feature = "math", not(mlir = "21")), ["math.clampf"] => pass::MathExpandOps::new().ops(["clampf"]);
            if feature = "math", ["math.ipowi"] => pass::ConvertMathToFuncs::new();
            if feature = "arith", ["arith.scaling_"] => pass::ArithExpand::new();
            if feature = "vector", ["vector.multi_reduction"] => pass::LowerVectorMultiReduction::new();
            if feature = "vector", ["vector.mask"] => pass::LowerVectorMask::new();
            if all(feature = "vector", feature = "scf"), ["vector.transfer_", "vector.print"] => pass::ConvertVectorToScf::new();
            if feature = "memref", ["memref.realloc"] => pass::ExpandRealloc::new();
            if feature = "memref", ["memref.reshape"] => pass::MemrefExpand::new();
            if feature = "memref", views => pass::ExpandStridedMetadata::new();
            if any(feature = "affine", feature = "memref"), [&views[..], &["affine.", "vector.transfer_"]].concat() => pass::LowerAffine::new();
            if feature = "vector", ["vector.", "affine.vector_"] => pass::ConvertVectorToLlvm::new();
            if all(feature = "cf", feature = "scf"), ["scf.", "affine.", "vector.", "memref.realloc"] => pass::ConvertScfToCf::new();
            if feature = "math", ["math.", "complex."] => pass::ConvertMathToLlvm::new();
            if feature = "math", ["math.", "complex."] => pass::ConvertMathToLibm::new();
        }
        passes = passes.add(pass::ConvertToLlvm::new());
        let outcome = passes.add(pass::ReconcileUnrealizedCasts::new()).run(module);
        // The passes lower the body of a `linalg` operation, which its verifier then complains of.
        outcome.map_err(|error| first_structured(module).map_or(error, not_lowered))
    }

    fn fingerprint(&self) -> Option<String> {
        Some("standard".into())
    }
}

fn first_structured<'c>(module: &Module<'c>) -> Option<OperationRef<'c>> {
    let mut found = None;
    module.walk(|operation| {
        found = operation.name().starts_with("linalg.").then_some(operation);
        found.map_or(Walk::Continue, |_| Walk::Stop)
    });
    found
}
