//! Writes C functions for the enabled passes and pipelines that MLIR's C API leaves out.

use crate::{Result, features::Features, installation::Installation};
use std::{fs, ops::RangeInclusive};

type Versions = RangeInclusive<u32>;

/// Each such group of passes: the versions in which it is one, its features, its name, its C++ namespace and its
/// directory under `mlir/`.
const GROUPS: &[(Versions, &[&str], &str, &str, &str)] = &[
    (21..=21, &["acc"], "OpenACC", "mlir::acc", "Dialect/OpenACC/Transforms"),
    (21..=21, &["affine"], "Affine", "mlir::affine", "Dialect/Affine"),
    (21..=21, &["amdgpu"], "AMDGPU", "mlir::amdgpu", "Dialect/AMDGPU/Transforms"),
    (21..=21, &["arith"], "Arith", "mlir::arith", "Dialect/Arith/Transforms"),
    (21..=21, &["arm_sme"], "ArmSME", "mlir::arm_sme", "Dialect/ArmSME/Transforms"),
    (21..=21, &["arm_sve"], "ArmSVE", "mlir::arm_sve", "Dialect/ArmSVE/Transforms"),
    (21..=21, &["bufferization"], "Bufferization", "mlir::bufferization", "Dialect/Bufferization/Transforms"),
    (22..=22, &["dlti", "llvm"], "LLVMTarget", "mlir::LLVM", "Target/LLVMIR/Transforms"),
    (21..=21, &["emitc"], "EmitC", "mlir::emitc", "Dialect/EmitC/Transforms"),
    (21..=21, &["func"], "Func", "mlir::func", "Dialect/Func/Transforms"),
    (21..=21, &["llvm"], "LLVM", "mlir::LLVM", "Dialect/LLVMIR/Transforms"),
    (21..=21, &["math"], "Math", "mlir::math", "Dialect/Math/Transforms"),
    (21..=21, &["memref"], "MemRef", "mlir::memref", "Dialect/MemRef/Transforms"),
    (21..=21, &["ml_program"], "MLProgram", "mlir::ml_program", "Dialect/MLProgram/Transforms"),
    (21..=21, &["nvgpu"], "NVGPU", "mlir::nvgpu", "Dialect/NVGPU/Transforms"),
    (22..=22, &["omp"], "OpenMP", "mlir::omp", "Dialect/OpenMP/Transforms"),
    (21..=22, &["quant"], "Quant", "mlir::quant", "Dialect/Quant/Transforms"),
    (21..=21, &["scf"], "SCF", "mlir", "Dialect/SCF/Transforms"),
    (21..=21, &["shape"], "Shape", "mlir", "Dialect/Shape/Transforms"),
    (21..=21, &["spirv"], "SPIRV", "mlir::spirv", "Dialect/SPIRV/Transforms"),
    (21..=21, &["tensor"], "Tensor", "mlir::tensor", "Dialect/Tensor/Transforms"),
    (21..=21, &["tosa"], "Tosa", "mlir::tosa", "Dialect/Tosa/Transforms"),
    (21..=21, &["transform"], "Transform", "mlir::transform", "Dialect/Transform/Transforms"),
    (21..=21, &["vector"], "Vector", "mlir::vector", "Dialect/Vector/Transforms"),
    (21..=22, &["xegpu"], "XeGPU", "mlir::xegpu", "Dialect/XeGPU/Transforms"),
];

/// Each pipeline: the versions that have it, its features, its name, and the namespace and name of the function that
/// registers it.
const PIPELINES: &[(Versions, &[&str], &str, &str, &str)] = &[
    (21..=22, &["bufferization"], "buffer_deallocation_pipeline", "bufferization", "registerBufferizationPipelines"),
    (21..=22, &["gpu", "nvvm"], "gpu_lower_to_nvvm_pipeline", "gpu", "registerGPUToNVVMPipeline"),
    (22..=22, &["gpu", "xevm"], "gpu_lower_to_xevm_pipeline", "gpu", "registerGPUToXeVMPipeline"),
    (21..=22, &["sparse_tensor"], "sparsifier", "sparse_tensor", "registerSparseTensorPipelines"),
    (21..=22, &["linalg", "tosa"], "tosa_to_linalg_pipeline", "tosa", "registerTosaToLinalgPipelines"),
];

/// Returns C++ that declares MLIR's functions itself where it can, since their headers are slow to compile.
pub fn source(installation: &Installation, features: &Features) -> Result<String> {
    let is_enabled =
        |entry: &&(Versions, &[&str], _, _, _)| entry.0.contains(&features.version) && features.has_all(entry.1);
    let mut source = String::new();
    for (_, _, group, namespace, directory) in GROUPS.iter().filter(is_enabled) {
        let path = installation.include.join("mlir").join(directory).join("Passes.h.inc");
        let header = fs::read_to_string(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        source += "#include \"mlir-c/Pass.h\"\n#include \"mlir/Pass/Pass.h\"\n";
        for (name, call) in constructors(&header) {
            if header.contains(&format!("std::unique_ptr<::mlir::Pass> {call};")) {
                source += &format!("namespace {namespace} {{ std::unique_ptr<Pass> {call}; }}\n");
            } else {
                // A constructor that is written by hand may have default arguments.
                source += &format!("#include \"mlir/{directory}/Passes.h\"\n");
            }
            source += &format!(
                "namespace {namespace} {{ extern \"C\" MlirPass mlirCreate{group}{name}() {{ return {{{call}.release()}}; }} }}\n"
            );
        }
    }
    for (_, _, name, namespace, function) in PIPELINES.iter().filter(is_enabled) {
        source += &format!(
            "namespace mlir::{namespace} {{ void {function}(); }}\n\
             extern \"C\" void mlirite_register_{name}() {{ mlir::{namespace}::{function}(); }}\n"
        );
    }
    Ok(source)
}

/// Returns the name of each pass in a generated header, and the call that creates it.
fn constructors(header: &str) -> impl Iterator<Item = (&str, &str)> {
    let functions = header.split("inline void register");
    // Each pass has a second such function under an older name, which no heading precedes.
    functions.clone().zip(functions.skip(1)).filter_map(|(before, function)| {
        let (name, body) = function.split_once("()")?;
        let (call, _) = body.split_once("return ")?.1.split_once(';')?;
        before.contains(&format!("// {name} Registration\n")).then_some((name, call))
    })
}
