//! Which upstream pass takes an operation towards the llvm dialect.

/// The start of an operation's name, and a pass. The first match holds.
const LOWERINGS: &[(&str, &str)] = &[
    ("affine.", "lower-affine"),
    ("arith.ceildiv", "arith-expand"),
    ("arith.floordiv", "arith-expand"),
    ("arith.scaling_", "arith-expand"),
    ("arith.", "convert-arith-to-llvm"),
    ("async.runtime.", "convert-async-to-llvm"),
    ("async.", "async-to-async-runtime"),
    ("bufferization.clone", "convert-bufferization-to-memref"),
    ("bufferization.dealloc", "bufferization-lower-deallocations"),
    ("bufferization.", "one-shot-bufferize"),
    ("builtin.unrealized_conversion_cast", "reconcile-unrealized-casts"),
    ("cf.", "convert-cf-to-llvm"),
    ("complex.create", "convert-complex-to-llvm"),
    ("complex.constant", "convert-complex-to-llvm"),
    ("complex.im", "convert-complex-to-llvm"),
    ("complex.re", "convert-complex-to-llvm"),
    ("complex.", "convert-complex-to-standard"),
    ("func.", "convert-func-to-llvm"),
    ("gpu.launch_func", "gpu-to-llvm"),
    ("gpu.launch", "gpu-kernel-outlining"),
    ("index.", "convert-index-to-llvm"),
    ("linalg.", "convert-linalg-to-loops"),
    ("math.ipowi", "convert-math-to-funcs"),
    ("math.acosh", "convert-math-to-libm"),
    ("math.asinh", "convert-math-to-libm"),
    ("math.atanh", "convert-math-to-libm"),
    ("math.cbrt", "convert-math-to-libm"),
    ("math.erf", "convert-math-to-libm"),
    #[cfg(not(mlir = "21"))]
    ("math.clampf", "math-expand-ops"),
    ("math.", "convert-math-to-llvm"),
    ("memref.collapse_shape", "expand-strided-metadata"),
    ("memref.expand_shape", "expand-strided-metadata"),
    ("memref.subview", "expand-strided-metadata"),
    ("memref.realloc", "expand-realloc"),
    ("memref.", "finalize-memref-to-llvm"),
    ("nvgpu.", "convert-nvgpu-to-nvvm"),
    ("quant.", "lower-quant-ops"),
    ("scf.", "convert-scf-to-cf"),
    ("shape.", "convert-shape-to-std"),
    ("sparse_tensor.", "sparsifier"),
    ("spirv.", "convert-spirv-to-llvm"),
    ("tensor.", "one-shot-bufferize"),
    ("tosa.", "tosa-to-linalg-pipeline"),
    ("ub.", "convert-ub-to-llvm"),
    ("vector.mask", "lower-vector-mask"),
    ("vector.multi_reduction", "lower-vector-multi-reduction"),
    ("vector.print", "convert-vector-to-scf"),
    ("vector.transfer_", "convert-vector-to-scf"),
    ("vector.", "convert-vector-to-llvm"),
];

/// Returns the name of a pass that takes an operation towards the llvm dialect, if MLIR has one. Naming a pass does not link it.
pub fn lowering_for(operation: &str) -> Option<&'static str> {
    match operation {
        "tensor.gather" | "tensor.scatter" => None,
        "vector.maskedload" | "vector.maskedstore" => Some("convert-vector-to-llvm"),
        _ => LOWERINGS.iter().find(|(start, _)| operation.starts_with(start)).map(|&(_, pass)| pass),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pass::{DISABLED, ENABLED};

    #[test]
    fn each_lowering_is_an_upstream_pass() {
        let names: Vec<_> = ENABLED.iter().map(|pass| pass.name).chain(DISABLED.iter().map(|pass| pass.0)).collect();
        assert_eq!(LOWERINGS.iter().find(|(_, pass)| !names.contains(pass)), None);
        assert_eq!(lowering_for("memref.subview"), Some("expand-strided-metadata"));
    }
}
