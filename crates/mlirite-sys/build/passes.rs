//! Writes C functions for the enabled passes and pipelines that MLIR's C API leaves out.

use crate::{Result, has_feature, installation::Installation};
use std::fs;

/// Each such group of passes: its features, its name, its C++ namespace and its directory under `mlir/`.
const GROUPS: &[(&[&str], &str, &str, &str)] = &[
    (&["dlti", "llvm"], "LLVMTarget", "LLVM", "Target/LLVMIR/Transforms"),
    (&["omp"], "OpenMP", "omp", "Dialect/OpenMP/Transforms"),
    (&["quant"], "Quant", "quant", "Dialect/Quant/Transforms"),
    (&["xegpu"], "XeGPU", "xegpu", "Dialect/XeGPU/Transforms"),
];

/// Each pipeline: its features, its name, and the namespace and name of the function that registers it.
const PIPELINES: &[(&[&str], &str, &str, &str)] = &[
    (&["bufferization"], "buffer_deallocation_pipeline", "bufferization", "registerBufferizationPipelines"),
    (&["gpu", "nvvm"], "gpu_lower_to_nvvm_pipeline", "gpu", "registerGPUToNVVMPipeline"),
    (&["gpu", "xevm"], "gpu_lower_to_xevm_pipeline", "gpu", "registerGPUToXeVMPipeline"),
    (&["sparse_tensor"], "sparsifier", "sparse_tensor", "registerSparseTensorPipelines"),
    (&["linalg", "tosa"], "tosa_to_linalg_pipeline", "tosa", "registerTosaToLinalgPipelines"),
];

/// Returns C++ that declares each of MLIR's functions itself, since their headers are slow to compile.
pub fn source(installation: &Installation) -> Result<String> {
    let is_enabled = |entry: &&(&[&str], _, _, _)| entry.0.iter().all(|feature| has_feature(feature));
    let mut source = String::new();
    for (_, group, namespace, directory) in GROUPS.iter().filter(is_enabled) {
        source += "#include \"mlir-c/Pass.h\"\n#include \"mlir/Pass/Pass.h\"\n";
        let header = fs::read_to_string(installation.include.join("mlir").join(directory).join("Passes.h.inc"))?;
        let names = header.lines().map(|line| line.strip_prefix("std::unique_ptr<::mlir::Pass> create"));
        for name in names.filter_map(|name| name?.strip_suffix("();")) {
            source += &format!(
                "namespace mlir::{namespace} {{ std::unique_ptr<Pass> create{name}(); }}\n\
                 extern \"C\" MlirPass mlirCreate{group}{name}() {{ return {{mlir::{namespace}::create{name}().release()}}; }}\n"
            );
        }
    }
    for (_, name, namespace, function) in PIPELINES.iter().filter(is_enabled) {
        source += &format!(
            "namespace mlir::{namespace} {{ void {function}(); }}\n\
             extern \"C\" void mlirite_register_{name}() {{ mlir::{namespace}::{function}(); }}\n"
        );
    }
    Ok(source)
}
