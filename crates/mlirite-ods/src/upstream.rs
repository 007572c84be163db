//! The dialects that MLIR ships: where they are defined, and what their C++ knows that their ODS does not say.

use crate::{
    Error, Records, Result, Tablegen,
    model::{Derivation, Dialect, Role},
    names, read,
    tablegen::side_by_side,
};
use std::{fs, path::Path};

/// Each file under `mlir/` that defines operations or types: its dialect, and another dialect that they need.
const FILES: &[(&str, &str, Option<&str>)] = &[
    ("acc", "Dialect/OpenACC/OpenACCOps.td", None),
    ("affine", "Dialect/Affine/IR/AffineOps.td", None),
    ("amdgpu", "Dialect/AMDGPU/IR/AMDGPU.td", None),
    ("amx", "Dialect/AMX/AMX.td", None),
    ("arith", "Dialect/Arith/IR/ArithOps.td", None),
    ("arm_neon", "Dialect/ArmNeon/ArmNeon.td", None),
    ("arm_sme", "Dialect/ArmSME/IR/ArmSMEIntrinsicOps.td", None),
    ("arm_sme", "Dialect/ArmSME/IR/ArmSMEOps.td", None),
    ("arm_sve", "Dialect/ArmSVE/IR/ArmSVE.td", None),
    ("async", "Dialect/Async/IR/AsyncOps.td", None),
    ("bufferization", "Dialect/Bufferization/IR/BufferizationOps.td", None),
    ("builtin", "IR/BuiltinOps.td", None),
    ("cf", "Dialect/ControlFlow/IR/ControlFlowOps.td", None),
    ("complex", "Dialect/Complex/IR/ComplexOps.td", None),
    ("dlti", "Dialect/DLTI/DLTI.td", None),
    ("emitc", "Dialect/EmitC/IR/EmitC.td", None),
    ("func", "Dialect/Func/IR/FuncOps.td", None),
    ("gpu", "Dialect/GPU/IR/GPUOps.td", None),
    ("index", "Dialect/Index/IR/IndexOps.td", None),
    ("irdl", "Dialect/IRDL/IR/IRDLOps.td", None),
    ("linalg", "Dialect/Linalg/IR/LinalgOps.td", None),
    ("linalg", "Dialect/Linalg/IR/LinalgRelayoutOps.td", None),
    ("linalg", "Dialect/Linalg/IR/LinalgStructuredOps.td", None),
    ("llvm", "Dialect/LLVMIR/LLVMIntrinsicOps.td", None),
    ("llvm", "Dialect/LLVMIR/LLVMOps.td", None),
    ("math", "Dialect/Math/IR/MathOps.td", None),
    ("memref", "Dialect/MemRef/IR/MemRefOps.td", None),
    ("ml_program", "Dialect/MLProgram/IR/MLProgramOps.td", None),
    ("mpi", "Dialect/MPI/IR/MPIOps.td", None),
    ("nvgpu", "Dialect/NVGPU/IR/NVGPUOps.td", None),
    ("nvvm", "Dialect/LLVMIR/NVVMOps.td", None),
    ("omp", "Dialect/OpenMP/OpenMPOps.td", None),
    ("pdl", "Dialect/PDL/IR/PDLOps.td", None),
    ("pdl_interp", "Dialect/PDLInterp/IR/PDLInterpOps.td", None),
    ("ptr", "Dialect/Ptr/IR/PtrOps.td", None),
    ("quant", "Dialect/Quant/IR/QuantOps.td", None),
    ("rocdl", "Dialect/LLVMIR/ROCDLOps.td", None),
    ("scf", "Dialect/SCF/IR/SCFOps.td", None),
    ("shape", "Dialect/Shape/IR/ShapeOps.td", None),
    ("shard", "Dialect/Shard/IR/ShardOps.td", None),
    ("smt", "Dialect/SMT/IR/SMT.td", None),
    ("sparse_tensor", "Dialect/SparseTensor/IR/SparseTensorOps.td", None),
    ("spirv", "Dialect/SPIRV/IR/SPIRVOps.td", None),
    ("tensor", "Dialect/Tensor/IR/TensorOps.td", None),
    ("tosa", "Dialect/Tosa/IR/TosaOps.td", None),
    ("transform", "Dialect/Affine/TransformOps/AffineTransformOps.td", Some("affine")),
    ("transform", "Dialect/ArmNeon/TransformOps/ArmNeonVectorTransformOps.td", Some("arm_neon")),
    ("transform", "Dialect/ArmSVE/TransformOps/ArmSVEVectorTransformOps.td", Some("arm_sve")),
    ("transform", "Dialect/Bufferization/TransformOps/BufferizationTransformOps.td", Some("bufferization")),
    ("transform", "Dialect/DLTI/TransformOps/DLTITransformOps.td", Some("dlti")),
    ("transform", "Dialect/Func/TransformOps/FuncTransformOps.td", Some("func")),
    ("transform", "Dialect/GPU/TransformOps/GPUTransformOps.td", Some("gpu")),
    ("transform", "Dialect/Linalg/TransformOps/LinalgMatchOps.td", Some("linalg")),
    ("transform", "Dialect/Linalg/TransformOps/LinalgTransformOps.td", Some("linalg")),
    ("transform", "Dialect/MemRef/TransformOps/MemRefTransformOps.td", Some("memref")),
    ("transform", "Dialect/NVGPU/TransformOps/NVGPUTransformOps.td", Some("nvgpu")),
    ("transform", "Dialect/SCF/TransformOps/SCFTransformOps.td", Some("scf")),
    ("transform", "Dialect/SparseTensor/TransformOps/SparseTensorTransformOps.td", Some("sparse_tensor")),
    ("transform", "Dialect/Tensor/TransformOps/TensorTransformOps.td", Some("tensor")),
    ("transform", "Dialect/Transform/DebugExtension/DebugExtensionOps.td", None),
    ("transform", "Dialect/Transform/IR/TransformOps.td", None),
    ("transform", "Dialect/Transform/IR/TransformTypes.td", None),
    ("transform", "Dialect/Transform/IRDLExtension/IRDLExtensionOps.td", Some("irdl")),
    ("transform", "Dialect/Transform/LoopExtension/LoopExtensionOps.td", None),
    ("transform", "Dialect/Transform/PDLExtension/PDLExtensionOps.td", Some("pdl")),
    ("transform", "Dialect/Transform/SMTExtension/SMTExtensionOps.td", Some("smt")),
    ("transform", "Dialect/Transform/TuneExtension/TuneExtensionOps.td", None),
    ("transform", "Dialect/Vector/TransformOps/VectorTransformOps.td", Some("vector")),
    ("transform", "Dialect/X86Vector/TransformOps/X86VectorTransformOps.td", Some("x86vector")),
    ("transform", "Dialect/XeGPU/TransformOps/XeGPUTransformOps.td", Some("xegpu")),
    ("ub", "Dialect/UB/IR/UBOps.td", None),
    ("vcix", "Dialect/LLVMIR/VCIXOps.td", None),
    ("vector", "Dialect/Vector/IR/VectorOps.td", None),
    ("wasmssa", "Dialect/WasmSSA/IR/WasmSSAOps.td", None),
    ("x86vector", "Dialect/X86Vector/X86Vector.td", None),
    ("xegpu", "Dialect/XeGPU/IR/XeGPU.td", None),
    ("xevm", "Dialect/LLVMIR/XeVMOps.td", None),
];

/// Those of [`FILES`] that MLIR 21 lacks.
const NEW_IN_22: &[&str] = &[
    "Dialect/Shard/IR/ShardOps.td",
    "Dialect/Transform/SMTExtension/SMTExtensionOps.td",
    "Dialect/WasmSSA/IR/WasmSSAOps.td",
    "Dialect/X86Vector/TransformOps/X86VectorTransformOps.td",
    "Dialect/XeGPU/TransformOps/XeGPUTransformOps.td",
];

/// Second names of fields: those of earlier releases that mlirite's specification uses, and MLIR 22's for MLIR 21's.
const ALIASES: &[(&str, &str, &str)] = &[
    ("vector.extract", "vector", "source"),
    ("vector.insert_strided_slice", "result", "res"),
    ("vector.insert_strided_slice", "valueToStore", "source"),
];

/// Results whose types MLIR's C++ builders derive: the operation, the result, how, and from which operand.
const RESULTS: &[(&str, &str, Derive, &str)] = &[
    ("affine.for", "results", Derivation::SameAs, "inits"),
    ("arith.addui_extended", "overflow", Derivation::BooleanLike, "lhs"),
    ("scf.for", "results", Derivation::SameAs, "initArgs"),
    ("scf.parallel", "results", Derivation::SameAs, "initVals"),
    ("vector.scatter", "result", Derivation::TensorsOf, "base"),
];

type Derive = fn(usize) -> Derivation;

/// Returns the namespace of every upstream dialect, sorted.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = FILES.iter().map(|&(name, ..)| name).collect();
    names.dedup();
    names
}

/// Returns the major version of the headers under `include`.
pub fn version(include: &Path) -> Result<u32> {
    let path = include.join("llvm/Config/llvm-config.h");
    let header = fs::read_to_string(&path).map_err(|error| Error::unreadable(&path, error))?;
    let major = header.lines().find_map(|line| line.strip_prefix("#define LLVM_VERSION_MAJOR ")?.parse().ok());
    major.ok_or_else(|| Error::unreadable(&path, "it names no version"))
}

/// Reads the upstream dialects that are enabled, and `builtin`, from the installed headers under `include`.
/// It leaves out those that the installed version lacks.
pub fn read(tablegen: &Tablegen, include: &Path, is_enabled: &(dyn Fn(&str) -> bool + Sync)) -> Result<Vec<Dialect>> {
    read_with(tablegen, include, is_enabled, |_, _| ()).map(|(dialects, _)| dialects)
}

/// Does the same, and also returns what a function finds in the files of each.
pub fn read_with<T: Send>(
    tablegen: &Tablegen,
    include: &Path,
    is_enabled: &(dyn Fn(&str) -> bool + Sync),
    find: fn(&Dialect, &[Records]) -> T,
) -> Result<(Vec<Dialect>, Vec<T>)> {
    let version = version(include)?;
    let installed: Vec<_> = FILES.iter().filter(|(_, path, _)| version >= 22 || !NEW_IN_22.contains(path)).collect();
    let read_one = |name: &str| {
        let files = installed.iter().filter(|(dialect, _, other)| *dialect == name && other.is_none_or(is_enabled));
        let files = files.map(|(_, path, _)| tablegen.read(&include.join("mlir").join(path)));
        let files = files.collect::<Result<Vec<_>>>()?;
        let mut dialect = read::dialect(name, &files)?;
        amend(&mut dialect);
        let found = find(&dialect, &files);
        Ok((dialect, found))
    };
    let names = names().into_iter().filter(|&name| name == "builtin" || is_enabled(name));
    let names = names.filter(|name| installed.iter().any(|(dialect, ..)| dialect == name));
    let (mut dialects, found): (Vec<_>, _) =
        side_by_side(names.map(|name| move || read_one(name)))?.into_iter().unzip();
    share_enumerations(&mut dialects);
    Ok((dialects, found))
}

fn amend(dialect: &mut Dialect) {
    for operation in &mut dialect.operations {
        for &(_, field, alias) in ALIASES.iter().filter(|(name, ..)| *name == operation.name) {
            if let Some(slot) = operation.slot(field) {
                operation.fields[slot].alias = Some(alias.into());
            }
        }
        if let Some(&(_, result, derive, operand)) = RESULTS.iter().find(|(name, ..)| *name == operation.name)
            && let Some(slot) = operation.slot(result)
        {
            operation.fields[slot].role = Role::Result(operation.slot(operand).map(derive));
        }
        let has_own_body = ["linalg.generic", "linalg.map", "linalg.reduce"].contains(&operation.name.as_str());
        if operation.has_trait("LinalgOp") && !has_own_body {
            operation.body_builder = Some("crate::dialect::extensions::linalg::fill_named_body".into());
        }
    }
}

/// Makes `math::FastMathFlags` the same type as `arith::FastMathFlags` when both dialects are enabled.
fn share_enumerations(dialects: &mut [Dialect]) {
    let mut homes = std::collections::HashMap::new();
    // An enumeration lives in the dialect of its own namespace, or else in the first that uses it.
    for must_be_own in [true, false] {
        for dialect in &mut *dialects {
            for enumeration in &mut dialect.enumerations {
                let is_own = enumeration.cpp_name.starts_with(&format!("{}::", dialect.cpp_namespace));
                if is_own == must_be_own {
                    let path = format!("crate::dialect::{}::{}", names::module(&dialect.name), enumeration.type_name);
                    let home = homes.entry(enumeration.cpp_name.clone()).or_insert(path.clone());
                    enumeration.defined_at = (*home != path).then(|| home.clone());
                }
            }
        }
    }
}
