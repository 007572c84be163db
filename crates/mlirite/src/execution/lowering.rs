//! The step from any dialects to the `llvm` dialect.

use super::Target;
use crate::{
    Result,
    ir::{Module, OperationRef, Walk},
    pass::{self, PassManager},
};
use rustc_hash::FxHashSet;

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

/// The default [`Lowering`], for `arith`, `cf`, `func`, `memref`, `scf`, `affine`, `complex`, `index`, `math`, `ub` and
/// `vector`. It leaves optimising to LLVM.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standard;

impl Lowering for Standard {
    fn lower(&self, module: &mut Module, _: &Target) -> Result<()> {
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
        passes.add(pass::ReconcileUnrealizedCasts::new()).run(module)
    }

    fn fingerprint(&self) -> Option<String> {
        Some("standard".into())
    }
}

/// Tells whether an operation is of a dialect that translates straight to LLVM IR.
fn is_lowered(name: &str) -> bool {
    const DIALECTS: [&str; 9] =
        ["llvm.", "arm_neon.", "arm_sme.", "arm_sve.", "nvvm.", "omp.", "ptr.", "rocdl.", "vcix."];
    DIALECTS.iter().any(|dialect| name.starts_with(dialect)) || name == "builtin.module"
}

const CAST: &str = "builtin.unrealized_conversion_cast";

/// Fails at an operation that LLVM cannot take, and names a pass that lowers it.
pub(super) fn check_lowered(module: &Module) -> Result<()> {
    let mut left = None;
    module.walk(|operation| match operation.name() {
        // A cast is mostly a sign of some other operation, which is the one to name.
        CAST => {
            left.get_or_insert(operation);
            Walk::Continue
        }
        "builtin.module" if operation != **module => Walk::Skip,
        name if is_lowered(name) => Walk::Continue,
        _ => {
            left = Some(operation);
            Walk::Stop
        }
    });
    left.map_or(Ok(()), |operation| {
        Err(operation.error("was not lowered to the llvm dialect").with_note(None, advice(operation)))
    })
}

fn advice(operation: OperationRef) -> String {
    let name = operation.name();
    let dialect = name.split('.').next().unwrap_or(name);
    let types = operation.operands().chain(operation.results()).map(|value| value.r#type());
    let signature = operation.attribute("function_type").and_then(|attribute| attribute.cast());
    let has_tensors = types.chain(signature).any(|r#type| r#type.to_string().contains("tensor<"));
    let whole_way = has_tensors || ["bufferization", "linalg", "sparse_tensor"].contains(&dialect);
    match pass::lowering_for(name) {
        None if dialect == "tensor" => "`cpu::Pipeline` lowers it".into(),
        None => format!("the compiler's lowering needs a conversion from the dialect `{dialect}`"),
        Some(_) if has_tensors && !["sparse_tensor", "tosa"].contains(&dialect) => {
            "the pass `one-shot-bufferize` lowers its tensors, and `cpu::Pipeline` goes all the way".into()
        }
        Some(pass) if whole_way => format!("the pass `{pass}` lowers it, and `cpu::Pipeline` goes all the way"),
        Some(pass) => format!("the pass `{pass}` lowers it"),
    }
}
