//! Where MLIR defines its passes, and what their C++ knows that their definitions do not say.

use super::{Anchor, Arity, Kind, Pass};

/// Each directory under `mlir/` that has a `Passes.td`: its group's name in the C API, and the features that it needs.
pub const GROUPS: &[(&str, &str, &[&str])] = &[
    ("Conversion", "Conversion", &[]),
    ("Dialect/AMDGPU/Transforms", "AMDGPU", &["amdgpu"]),
    ("Dialect/Affine/Transforms", "Affine", &["affine"]),
    ("Dialect/Arith/Transforms", "Arith", &["arith"]),
    ("Dialect/ArmSME/Transforms", "ArmSME", &["arm_sme"]),
    ("Dialect/ArmSVE/Transforms", "ArmSVE", &["arm_sve"]),
    ("Dialect/Async", "Async", &["async"]),
    ("Dialect/Bufferization/Transforms", "Bufferization", &["bufferization"]),
    ("Dialect/EmitC/Transforms", "EmitC", &["emitc"]),
    ("Dialect/Func/Transforms", "Func", &["func"]),
    ("Dialect/GPU/Transforms", "GPU", &["gpu"]),
    ("Dialect/LLVMIR/Transforms", "LLVM", &["llvm"]),
    ("Dialect/Linalg", "Linalg", &["linalg"]),
    ("Dialect/MLProgram/Transforms", "MLProgram", &["ml_program"]),
    ("Dialect/Math/Transforms", "Math", &["math"]),
    ("Dialect/MemRef/Transforms", "MemRef", &["memref"]),
    ("Dialect/NVGPU/Transforms", "NVGPU", &["nvgpu"]),
    ("Dialect/OpenACC/Transforms", "OpenACC", &["acc"]),
    ("Dialect/OpenMP/Transforms", "OpenMP", &["omp"]),
    ("Dialect/Quant/Transforms", "Quant", &["quant"]),
    ("Dialect/SCF/Transforms", "SCF", &["scf"]),
    ("Dialect/SPIRV/Transforms", "SPIRV", &["spirv"]),
    ("Dialect/Shape/Transforms", "Shape", &["shape"]),
    ("Dialect/Shard/Transforms", "Shard", &["shard"]),
    ("Dialect/SparseTensor/Transforms", "SparseTensor", &["sparse_tensor"]),
    ("Dialect/Tensor/Transforms", "Tensor", &["tensor"]),
    ("Dialect/Tosa/Transforms", "Tosa", &["tosa"]),
    ("Dialect/Transform/Transforms", "Transform", &["transform"]),
    ("Dialect/Vector/Transforms", "Vector", &["vector"]),
    ("Dialect/XeGPU/Transforms", "XeGPU", &["xegpu"]),
    ("Target/LLVMIR/Transforms", "LLVMTarget", &["dlti", "llvm"]),
    ("Transforms", "Transforms", &[]),
];

/// Those of [`GROUPS`] and [`PIPELINES`] that MLIR 21 lacks.
pub const NEW_IN_22: &[&str] = &["LLVMTarget", "OpenMP", "Shard", "gpu-lower-to-xevm-pipeline"];

/// The groups that MLIR 21 keeps in another directory.
pub const DIRECTORIES_IN_21: &[(&str, &str)] = &[("Affine", "Dialect/Affine")];

/// A pipeline that MLIR defines in C++.
pub struct Pipeline {
    pub name: &'static str,
    pub summary: &'static str,
    /// The header under `mlir/` and the struct in it that declare the options.
    pub options: Option<(&'static str, &'static str)>,
    pub features: &'static [&'static str],
    pub anchor: Anchor,
}

const MODULE: Anchor = Anchor::Operation("builtin.module");

pub const PIPELINES: &[Pipeline] = &[
    Pipeline {
        name: "buffer-deallocation-pipeline",
        summary: "Frees each buffer after its last use, by tracking who owns it",
        options: Some(("Dialect/Bufferization/Pipelines/Passes.h", "BufferDeallocationPipelineOptions")),
        features: &["bufferization"],
        anchor: Anchor::Any,
    },
    Pipeline {
        name: "gpu-lower-to-nvvm-pipeline",
        summary: "Lowers GPU code to NVVM and then to a binary",
        options: Some(("Dialect/GPU/Pipelines/Passes.h", "GPUToNVVMPipelineOptions")),
        features: &["gpu", "nvvm"],
        anchor: MODULE,
    },
    Pipeline {
        name: "gpu-lower-to-xevm-pipeline",
        summary: "Lowers GPU code to XeVM and then to a binary",
        options: Some(("Dialect/GPU/Pipelines/Passes.h", "GPUToXeVMPipelineOptions")),
        features: &["gpu", "xevm"],
        anchor: MODULE,
    },
    Pipeline {
        name: "sparsifier",
        summary: "Lowers code on sparse tensors to the llvm dialect",
        options: Some(("Dialect/SparseTensor/Pipelines/Passes.h", "SparsifierOptions")),
        features: &["sparse_tensor"],
        anchor: MODULE,
    },
    Pipeline {
        name: "tosa-to-linalg-pipeline",
        summary: "Lowers TOSA to linalg on tensors",
        options: None,
        features: &["linalg", "tosa"],
        anchor: MODULE,
    },
];

/// The C++ classes that passes are restricted to.
pub const ANCHORS: &[(&str, Anchor)] = &[
    ("FunctionOpInterface", Anchor::Function),
    ("GPUModuleOp", Anchor::Operation("gpu.module")),
    ("spirv::ModuleOp", Anchor::Operation("spirv.module")),
    ("ModuleOp", MODULE),
    ("FuncOp", Anchor::Operation("func.func")),
];

/// Passes that need other features than their group or name suggests.
const FEATURES: &[(&str, &[&str])] = &[
    // Passes of other dialects leave `ub.poison` and `affine.apply` behind.
    ("convert-ub-to-llvm", &["llvm"]),
    ("lower-affine", &["affine|memref"]),
    ("llvm-optimize-for-nvvm-target", &["nvvm"]),
    ("lower-host-to-llvm", &["llvm", "spirv"]),
    ("nvvm-attach-target", &["gpu", "nvvm"]),
    ("rocdl-attach-target", &["gpu", "rocdl"]),
    ("sparse-gpu-codegen", &["gpu", "sparse_tensor"]),
    ("spirv-attach-target", &["gpu", "spirv"]),
    ("xevm-attach-target", &["gpu", "xevm"]),
];

/// How the names of conversions spell some dialects.
const SPELLINGS: &[(&str, &str)] = &[
    ("arm-neon", "arm_neon"),
    ("arm-sme", "arm_sme"),
    ("mlprogram", "ml_program"),
    ("openacc", "acc"),
    ("openmp", "omp"),
    ("pdl-interp", "pdl_interp"),
];

/// Passes that run scripts, or load files or code.
const UNCHECKED: &[&str] = &[
    "gpu-lower-to-nvvm-pipeline",
    "gpu-lower-to-xevm-pipeline",
    "gpu-module-to-binary",
    "transform-interpreter",
    "transform-preload-library",
];

/// Returns what an option holds, where its C++ type says too little. MLIR does not check these, and may crash on others.
fn refined_kind(pass: &str, option: &str) -> Option<Kind> {
    let attaches_gpu_target = ["nvvm-attach-target", "rocdl-attach-target", "xevm-attach-target"].contains(&pass);
    Some(match (pass, option) {
        (_, "index-bitwidth") => Kind::Integer("u32", 0, (1 << 24) - 1),
        (_, "O") if attaches_gpu_target => Kind::Integer("u32", 0, 3),
        (_, "chip" | "triple") if attaches_gpu_target => Kind::Name,
        ("affine-loop-tile", "tile-sizes") | ("affine-loop-unroll-jam", "unroll-jam-factor") => {
            Kind::Integer("u32", 1, i32::MAX.into())
        }
        ("linalg-block-pack-matmul", "block-factors") => Kind::Integer("i64", 1, i64::MAX.into()),
        ("linalg-block-pack-matmul", "mnk-order") => Kind::Integer("i64", 0, 2),
        ("one-shot-bufferize", "analysis-heuristic") => {
            let words = ["bottom-up", "bottom-up-from-terminators", "fuzzer", "top-down"];
            Kind::Choice("AnalysisHeuristic".into(), words.map(|word| (word.into(), String::new())).into())
        }
        ("composite-fixed-point-pass", "pipeline") => Kind::Pipeline("on_any"),
        ("inline", "default-pipeline") => Kind::Pipeline("on_function"),
        ("inline", "op-pipelines") => Kind::Pipeline("anchored"),
        _ => return None,
    })
}

pub fn amend(pass: &mut Pass, is_conversion: bool) {
    if let Some((_, features)) = FEATURES.iter().find(|(name, _)| *name == pass.name) {
        pass.features = features.iter().map(|&feature| feature.into()).collect();
    } else if is_conversion {
        let name =
            SPELLINGS.iter().fold(pass.name.clone(), |name, (spelling, dialect)| name.replace(spelling, dialect));
        let dialects = crate::upstream::names();
        pass.features = name.split('-').filter(|word| dialects.contains(word)).map(String::from).collect();
    }
    pass.needs_trust = UNCHECKED.contains(&pass.name.as_str());
    pass.needs_registry |= pass.name == "transform-interpreter";
    for option in &mut pass.options {
        // With a triple, the pipeline ends in `gpu-module-to-binary`.
        option.needs_trust = (pass.name.as_str(), option.name.as_str()) == ("sparsifier", "gpu-triple");
        option.arity = match (pass.name.as_str(), option.name.as_str()) {
            ("linalg-block-pack-matmul", "mnk-order") => Arity::ThreeDistinct,
            ("linalg-block-pack-matmul", "mnk-padded-multiples") => Arity::Three,
            _ => option.arity,
        };
        if let Some(kind) = refined_kind(&pass.name, &option.name) {
            pass.needs_registry |= matches!(kind, Kind::Pipeline(_));
            option.kind = kind;
        }
    }
}
