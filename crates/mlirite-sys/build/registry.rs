//! Writes `mliriteRegisterDialects`, which names only the enabled dialects so that the others are not linked.

use crate::features::Features;

/// Each dialect, and those that MLIR loads along with it.
const DIALECTS: &[(&str, &[&str])] = &[
    ("acc", &["gpu", "llvm", "memref"]),
    ("affine", &["arith", "ub"]),
    ("amdgpu", &["arith", "gpu", "rocdl"]),
    ("amx", &[]),
    ("arith", &[]),
    ("arm_neon", &[]),
    ("arm_sme", &["memref", "scf", "vector"]),
    ("arm_sve", &["vector"]),
    ("async", &[]),
    ("bufferization", &["affine", "arith", "memref", "tensor"]),
    ("cf", &["arith"]),
    ("complex", &["arith"]),
    ("dlti", &[]),
    ("emitc", &[]),
    ("func", &[]),
    ("gpu", &["arith"]),
    ("index", &[]),
    ("irdl", &[]),
    ("linalg", &["affine", "arith", "math", "memref", "tensor"]),
    ("llvm", &[]),
    ("math", &["arith"]),
    ("memref", &["arith", "ub"]),
    ("ml_program", &[]),
    ("mpi", &[]),
    ("nvgpu", &[]),
    ("nvvm", &["llvm"]),
    ("omp", &["func", "llvm"]),
    ("pdl", &[]),
    ("pdl_interp", &["pdl"]),
    ("ptr", &[]),
    ("quant", &[]),
    ("rocdl", &["llvm"]),
    ("scf", &["arith"]),
    ("shape", &["arith", "tensor"]),
    ("shard", &["arith"]),
    ("smt", &[]),
    ("sparse_tensor", &[]),
    ("spirv", &[]),
    ("tensor", &["affine", "arith", "complex"]),
    ("tosa", &["quant", "tensor"]),
    ("transform", &[]),
    ("ub", &[]),
    ("vcix", &["llvm"]),
    ("vector", &["arith", "ub"]),
    ("wasmssa", &[]),
    ("x86vector", &[]),
    ("xegpu", &["arith"]),
    ("xevm", &["llvm"]),
];

/// MLIR's functions that attach interfaces and operations to a dialect, each after the features that it needs.
const EXTENSIONS: &[(&[&str], &str)] = &[
    (&[], "builtin::registerCastOpInterfaceExternalModels"),
    (&["affine"], "affine::registerValueBoundsOpInterfaceExternalModels"),
    (&["affine", "transform"], "affine::registerTransformDialectExtension"),
    (&["amx", "llvm"], "registerConvertAMXToLLVMInterface"),
    (&["arith"], "arith::registerValueBoundsOpInterfaceExternalModels"),
    (&["arith", "bufferization"], "arith::registerBufferDeallocationOpInterfaceExternalModels"),
    (&["arith", "bufferization"], "arith::registerBufferViewFlowOpInterfaceExternalModels"),
    (&["arith", "bufferization"], "arith::registerBufferizableOpInterfaceExternalModels"),
    (&["arith", "emitc"], "registerConvertArithToEmitCInterface"),
    (&["arith", "llvm"], "arith::registerConvertArithToLLVMInterface"),
    (&["arith", "shard"], "arith::registerShardingInterfaceExternalModels"),
    (&["arm_neon", "transform"], "arm_neon::registerTransformDialectExtension"),
    (&["arm_sve", "transform"], "arm_sve::registerTransformDialectExtension"),
    (&["bufferization", "transform"], "bufferization::registerTransformDialectExtension"),
    (&["cf", "bufferization"], "cf::registerBufferDeallocationOpInterfaceExternalModels"),
    (&["cf", "bufferization"], "cf::registerBufferizableOpInterfaceExternalModels"),
    (&["cf", "llvm"], "cf::registerConvertControlFlowToLLVMInterface"),
    (&["complex", "llvm"], "registerConvertComplexToLLVMInterface"),
    (&["dlti", "transform"], "dlti::registerTransformDialectExtension"),
    (&["func"], "func::registerInlinerExtension"),
    (&["func", "bufferization"], "bufferization::func_ext::registerBufferizableOpInterfaceExternalModels"),
    (&["func", "emitc"], "registerConvertFuncToEmitCInterface"),
    (&["func", "llvm"], "registerConvertFuncToLLVMInterface"),
    (&["func", "shard"], "func::registerShardingInterfaceExternalModels"),
    (&["func", "transform"], "func::registerTransformDialectExtension"),
    (&["gpu"], "gpu::registerValueBoundsOpInterfaceExternalModels"),
    (&["gpu", "bufferization"], "gpu::registerBufferDeallocationOpInterfaceExternalModels"),
    (&["gpu", "llvm"], "gpu::registerConvertGpuToLLVMInterface"),
    (&["gpu", "transform"], "gpu::registerTransformDialectExtension"),
    (&["index", "llvm"], "index::registerConvertIndexToLLVMInterface"),
    (&["linalg"], "linalg::registerAllDialectInterfaceImplementations"),
    (&["linalg"], "linalg::registerRuntimeVerifiableOpInterfaceExternalModels"),
    (&["linalg", "transform"], "linalg::registerTransformDialectExtension"),
    (&["llvm"], "LLVM::registerInlinerInterface"),
    (&["math", "llvm"], "registerConvertMathToLLVMInterface"),
    (&["memref"], "memref::registerMemorySlotExternalModels"),
    (&["memref"], "memref::registerRuntimeVerifiableOpInterfaceExternalModels"),
    (&["memref"], "memref::registerValueBoundsOpInterfaceExternalModels"),
    (&["memref", "bufferization"], "memref::registerAllocationOpInterfaceExternalModels"),
    (&["memref", "bufferization"], "memref::registerBufferViewFlowOpInterfaceExternalModels"),
    (&["memref", "emitc"], "registerConvertMemRefToEmitCInterface"),
    (&["memref", "llvm"], "registerConvertMemRefToLLVMInterface"),
    (&["memref", "transform"], "memref::registerTransformDialectExtension"),
    (&["ml_program", "bufferization"], "ml_program::registerBufferizableOpInterfaceExternalModels"),
    (&["mpi", "llvm"], "mpi::registerConvertMPIToLLVMInterface"),
    (&["nvgpu", "transform"], "nvgpu::registerTransformDialectExtension"),
    (&["nvvm"], "NVVM::registerInlinerInterface"),
    (&["nvvm", "gpu"], "NVVM::registerConvertGpuToNVVMInterface"),
    (&["nvvm", "gpu"], "NVVM::registerNVVMTargetInterfaceExternalModels"),
    (&["nvvm", "llvm"], "registerConvertNVVMToLLVMInterface"),
    (&["omp", "llvm"], "registerConvertOpenMPToLLVMInterface"),
    (&["ptr", "llvm"], "ptr::registerConvertPtrToLLVMInterface"),
    (&["rocdl", "gpu"], "ROCDL::registerROCDLTargetInterfaceExternalModels"),
    (&["scf"], "scf::registerValueBoundsOpInterfaceExternalModels"),
    (&["scf", "bufferization"], "scf::registerBufferDeallocationOpInterfaceExternalModels"),
    (&["scf", "bufferization"], "scf::registerBufferizableOpInterfaceExternalModels"),
    (&["scf", "emitc"], "registerConvertSCFToEmitCInterface"),
    (&["scf", "transform"], "scf::registerTransformDialectExtension"),
    (&["shape", "bufferization"], "shape::registerBufferizableOpInterfaceExternalModels"),
    (&["sparse_tensor", "bufferization"], "sparse_tensor::registerBufferizableOpInterfaceExternalModels"),
    (&["sparse_tensor", "transform"], "sparse_tensor::registerTransformDialectExtension"),
    (&["spirv", "gpu"], "spirv::registerSPIRVTargetInterfaceExternalModels"),
    (&["tensor"], "tensor::registerInferTypeOpInterfaceExternalModels"),
    (&["tensor"], "tensor::registerRuntimeVerifiableOpInterfaceExternalModels"),
    (&["tensor"], "tensor::registerSubsetOpInterfaceExternalModels"),
    (&["tensor"], "tensor::registerTilingInterfaceExternalModels"),
    (&["tensor"], "tensor::registerValueBoundsOpInterfaceExternalModels"),
    (&["tensor", "bufferization"], "tensor::registerBufferizableOpInterfaceExternalModels"),
    (&["tensor", "shard"], "tensor::registerShardingInterfaceExternalModels"),
    (&["tensor", "transform"], "tensor::registerFindPayloadReplacementOpInterfaceExternalModels"),
    (&["tensor", "transform"], "tensor::registerTransformDialectExtension"),
    (&["tosa", "shard"], "tosa::registerShardingInterfaceExternalModels"),
    (&["transform"], "transform::registerDebugExtension"),
    (&["transform"], "transform::registerLoopExtension"),
    (&["transform"], "transform::registerTuneExtension"),
    (&["transform", "irdl"], "transform::registerIRDLExtension"),
    (&["transform", "pdl"], "transform::registerPDLExtension"),
    (&["transform", "smt"], "transform::registerSMTExtension"),
    (&["ub", "llvm"], "ub::registerConvertUBToLLVMInterface"),
    (&["vector"], "vector::registerSubsetOpInterfaceExternalModels"),
    (&["vector"], "vector::registerValueBoundsOpInterfaceExternalModels"),
    (&["vector", "bufferization"], "vector::registerBufferizableOpInterfaceExternalModels"),
    (&["vector", "llvm"], "vector::registerConvertVectorToLLVMInterface"),
    (&["vector", "transform"], "vector::registerTransformDialectExtension"),
    (&["x86vector", "transform"], "x86vector::registerTransformDialectExtension"),
    (&["xegpu", "transform"], "xegpu::registerTransformDialectExtension"),
    (&["xevm", "gpu"], "xevm::registerXeVMTargetInterfaceExternalModels"),
    (&["xevm", "llvm"], "registerConvertXeVMToLLVMInterface"),
];

/// The extensions that MLIR 21 lacks, though it has their dialects.
const NEW_IN_22: &[&str] = &[
    "ptr::registerConvertPtrToLLVMInterface",
    "transform::registerSMTExtension",
    "x86vector::registerTransformDialectExtension",
    "xegpu::registerTransformDialectExtension",
    "xevm::registerXeVMTargetInterfaceExternalModels",
];

/// The dialects that MLIR 21's C API leaves out: each with its class, and the header under `mlir/Dialect` that declares it.
const CLASSES_IN_21: &[(&str, &str, &str)] = &[
    ("acc", "acc::OpenACCDialect", "OpenACC/OpenACCOpsDialect.h.inc"),
    ("affine", "affine::AffineDialect", "Affine/IR/AffineOpsDialect.h.inc"),
    ("amx", "amx::AMXDialect", "AMX/AMXDialect.h.inc"),
    ("arm_neon", "arm_neon::ArmNeonDialect", "ArmNeon/ArmNeonDialect.h.inc"),
    ("arm_sme", "arm_sme::ArmSMEDialect", "ArmSME/IR/ArmSMEDialect.h.inc"),
    ("arm_sve", "arm_sve::ArmSVEDialect", "ArmSVE/IR/ArmSVEDialect.h.inc"),
    ("bufferization", "bufferization::BufferizationDialect", "Bufferization/IR/BufferizationOpsDialect.h.inc"),
    ("complex", "complex::ComplexDialect", "Complex/IR/ComplexOpsDialect.h.inc"),
    ("dlti", "DLTIDialect", "DLTI/DLTIDialect.h.inc"),
    ("mpi", "mpi::MPIDialect", "MPI/IR/MPIDialect.h.inc"),
    ("pdl_interp", "pdl_interp::PDLInterpDialect", "PDLInterp/IR/PDLInterpOpsDialect.h.inc"),
    ("ptr", "ptr::PtrDialect", "Ptr/IR/PtrOpsDialect.h.inc"),
    ("tosa", "tosa::TosaDialect", "Tosa/IR/TosaOpsDialect.h.inc"),
    ("ub", "ub::UBDialect", "UB/IR/UBOpsDialect.h.inc"),
    ("vcix", "vcix::VCIXDialect", "LLVMIR/VCIXOpsDialect.h.inc"),
    ("x86vector", "x86vector::X86VectorDialect", "X86Vector/X86VectorDialect.h.inc"),
    ("xegpu", "xegpu::XeGPUDialect", "XeGPU/IR/XeGPU.h"),
    ("xevm", "xevm::XeVMDialect", "LLVMIR/XeVMOpsDialect.h.inc"),
];

/// Returns C++ that declares each function itself, since their headers would take a minute to compile.
pub fn source(features: &Features) -> String {
    let is_21 = features.version == 21;
    let (mut declarations, mut calls) = (String::new(), String::new());
    for (dialect, _) in DIALECTS.iter().filter(|(dialect, _)| is_linked(dialect, features)) {
        if let Some((_, class, header)) = CLASSES_IN_21.iter().find(|(name, ..)| is_21 && name == dialect) {
            declarations += &format!("#include \"mlir/Dialect/{header}\"\n");
            calls += &format!("  unwrap(registry)->insert<mlir::{class}>();\n");
        } else {
            let handle = format!("mlirGetDialectHandle__{dialect}__()");
            declarations += &format!("extern \"C\" MlirDialectHandle {handle};\n");
            calls += &format!("  mlirDialectHandleInsertDialect({handle}, registry);\n");
        }
    }
    for (needs, function) in EXTENSIONS {
        if !features.has_all(needs) || is_21 && NEW_IN_22.contains(function) {
            continue;
        }
        let path = format!("mlir::{function}");
        let (namespace, name) = path.rsplit_once("::").expect("the path starts with a namespace");
        declarations += &format!("namespace {namespace} {{ void {name}(mlir::DialectRegistry &); }}\n");
        calls += &format!("  {path}(*unwrap(registry));\n");
    }
    format!("{declarations}\nextern \"C\" void mliriteRegisterDialects(MlirDialectRegistry registry) {{\n{calls}}}\n")
}

/// A dialect that an enabled one loads is linked in any case. Registering it lets text name its types before that happens.
fn is_linked(dialect: &str, features: &Features) -> bool {
    features.has(dialect)
        || DIALECTS.iter().any(|(other, loads)| loads.contains(&dialect) && is_linked(other, features))
}
