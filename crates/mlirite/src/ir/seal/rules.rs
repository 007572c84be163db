//! What particular operations need, beyond what MLIR checks before it relies on it.
//!
//! A rule sees an operation that nothing has checked yet. It passes whatever it cannot read, for MLIR to refuse.

use crate::ir::{
    AffineExpression, AffineMap, ArrayAttribute, DYNAMIC, FloatType, IntegerAttribute, IntegerType, OperationRef,
    ShapedType, TensorType, Type, VectorType,
};

/// Returns what is wrong with an operation.
pub(super) type Rule = fn(OperationRef) -> Option<String>;

/// Returns the rule that keeps an operation's verifier from crashing, or from accepting nonsense.
pub(super) fn before_verifying(name: &str) -> Option<Rule> {
    Some(match name {
        "amdgpu.dpp" => {
            |shuffle| expect(shuffle, 1, "an integer or a float", |it| it.is::<IntegerType>() || it.is::<FloatType>())
        }
        "arith.select" => |select| {
            let is_shaped = |index| Some(operand(select, index)?.is::<ShapedType>());
            (is_shaped(0)? && !is_shaped(1)?).then(|| "needs a condition of type 'i1' to choose a scalar".into())
        },
        "linalg.batch_matmul" | "linalg.batch_reduce_matmul" | "linalg.contract" | "linalg.matmul" => |product| {
            let maps = product.attribute("indexing_maps").and_then(|maps| Some(maps.cast::<ArrayAttribute>()?.len()));
            maps.filter(|&count| count != 3)
                .map(|count| format!("needs 3 indexing maps, not {count}"))
                .or_else(|| outputs(product))
        },
        "linalg.pack" => |pack| tiles(pack, last_segment(pack)?),
        "linalg.reduce" => |reduction| {
            let is_odd = reduction.operands().len() % 2 == 1;
            is_odd.then(|| "needs as many outputs as inputs".into()).or_else(|| is_empty(reduction))
        },
        "linalg.transpose" => |transposition| {
            let is_empty = transposition.attribute("permutation")?.cast::<&[i64]>()?.is_empty();
            is_empty.then(|| "needs a dimension to transpose".into())
        },
        "linalg.unpack" => |unpack| tiles(unpack, unpack.operands().len().checked_sub(2)?),
        "llvm.atomicrmw" => |update| {
            let is_scalar = |it: Type| it.is::<IntegerType>() || it.is::<FloatType>() || is_kind(it, "llvm.ptr");
            expect(update, 1, "a number, a pointer or a vector of numbers", |it| {
                is_scalar(it.cast::<VectorType>().map_or(it, VectorType::element))
            })
        },
        "sparse_tensor.binary" | "sparse_tensor.reduce" | "sparse_tensor.select" | "sparse_tensor.unary" => {
            |semiring| {
                let mut entries = semiring.regions().filter_map(|region| region.entry());
                entries.any(|block| block.first_operation().is_none()).then(|| "has a block with no terminator".into())
            }
        }
        "vector.multi_reduction" => |reduction| {
            let dimensions = reduction.attribute("reduction_dims")?.cast::<&[i64]>()?;
            dimensions.iter().find_map(|&dimension| has_dimension(reduction, 0, dimension))
        },
        "vector.transfer_read" | "vector.transfer_write" => mask_map,
        _ if name.starts_with("linalg.") => outputs,
        _ => return None,
    })
}

/// Returns the rule that keeps an operation's inference from crashing, where the classes in its definition do not.
pub(super) fn before_inferring(name: &str) -> Option<Rule> {
    Some(match name {
        "arm_sme.extract_tile_slice" => |slice| vector(slice, 0, 2),
        "arm_sme.outerproduct" | "x86vector.avx512.vp2intersect" => |operation| vector(operation, 0, 1),
        "gpu.subgroup_mma_extract_thread_local" => |extraction| kind(extraction, "gpu.mma_matrix"),
        "sparse_tensor.coordinates"
        | "sparse_tensor.coordinates_buffer"
        | "sparse_tensor.extract_iteration_space"
        | "sparse_tensor.positions"
        | "sparse_tensor.values" => |access| {
            let encoding = |it: Type| Some(it.cast::<TensorType>()?.encoding()?.to_string());
            expect(access, 0, "a sparse tensor", |it| {
                encoding(it).is_some_and(|it| it.starts_with("#sparse_tensor.enc"))
            })
        },
        "spirv.Image" | "spirv.ImageSampleProjDrefImplicitLod" => |access| kind(access, "spirv.sampled_image"),
        "tosa.concat" => |concatenation| along_axis(concatenation).or_else(|| is_empty(concatenation)),
        "vector.deinterleave" => |operation| has_dimension(operation, 0, 0),
        "vector.shuffle" => {
            |shuffle| (0..2).find_map(|index| expect(shuffle, index, "a vector", |it| it.is::<VectorType>()))
        }
        _ if name.starts_with("spirv.") && name.contains("Atomic") => |update| kind(update, "spirv.pointer"),
        _ if name.starts_with("tosa.reduce_") => along_axis,
        _ => return None,
    })
}

/// The verifier of `SameOperandsAndResultType` reads an encoding from each shaped operand if the result has one.
pub(super) fn same_types(operation: OperationRef) -> Option<String> {
    let raw = operation.live();
    if raw.result_count() == 0 || !raw.result(0).get_type().is_ranked_tensor() {
        return None;
    }
    raw.result(0).get_type().tensor_encoding()?;
    let is_other = |it: Type| it.is::<ShapedType>() && !it.is::<TensorType>();
    let mut values = operation.operands().chain(operation.results());
    values
        .any(|value| is_other(value.r#type()))
        .then(|| "requires the same encoding for all operands and results".into())
}

fn operand(operation: OperationRef<'_>, index: usize) -> Option<Type<'_>> {
    Some(operation.operands().get(index)?.r#type())
}

fn expect(operation: OperationRef, index: usize, noun: &str, is_right: impl Fn(Type) -> bool) -> Option<String> {
    let found = operand(operation, index).filter(|&found| !is_right(found))?;
    Some(format!("operand #{index} must be {noun}, but got '{found}'"))
}

fn is_kind(r#type: Type, name: &str) -> bool {
    r#type.raw.kind_name() == name.as_bytes()
}

fn kind(operation: OperationRef, name: &str) -> Option<String> {
    expect(operation, 0, name, |found| is_kind(found, name))
}

fn vector(operation: OperationRef, index: usize, rank: usize) -> Option<String> {
    let is_right = |found: Type| found.cast::<VectorType>().is_some_and(|vector| vector.rank() == rank);
    expect(operation, index, &format!("a vector of rank {rank}"), is_right)
}

fn is_empty(operation: OperationRef) -> Option<String> {
    operation.operands().is_empty().then(|| "needs an operand".into())
}

fn has_dimension(operation: OperationRef, index: usize, dimension: i64) -> Option<String> {
    let rank = operand(operation, index)?.cast::<ShapedType>()?.rank()?;
    (!(0..rank as i64).contains(&dimension)).then(|| format!("operand #{index} has no dimension {dimension}"))
}

/// Each operand must be a tensor that has the dimension `axis`. A reduction may name the first of a scalar.
fn along_axis(operation: OperationRef) -> Option<String> {
    let axis = operation.attribute("axis")?.cast::<IntegerAttribute>()?.value().ok()?;
    (0..operation.operands().len()).find_map(|index| {
        let is_beyond =
            || has_dimension(operation, index, axis).filter(|_| axis != 0 || operation.name() == "tosa.concat");
        expect(operation, index, "a tensor", |it| it.raw.is_tensor()).or_else(is_beyond)
    })
}

/// Counts the operands in the last field.
fn last_segment(operation: OperationRef) -> Option<usize> {
    usize::try_from(*operation.attribute("operandSegmentSizes")?.cast::<&[i32]>()?.last()?).ok()
}

/// MLIR pairs each tensor output with the result of the same index, which is not there if a buffer comes before it.
fn outputs(operation: OperationRef) -> Option<String> {
    let mut outputs = operation.operands().rev().take(last_segment(operation)?).map(|output| output.r#type().raw);
    let is_mixed = outputs.any(|output| output.is_tensor()) && outputs.any(|output| !output.is_tensor());
    is_mixed.then(|| "expected to have pure tensor or buffer semantics".into())
}

fn tiles(operation: OperationRef, values: usize) -> Option<String> {
    let gaps =
        operation.attribute("static_inner_tiles")?.cast::<&[i64]>()?.iter().filter(|&&size| size == DYNAMIC).count();
    (gaps != values).then(|| format!("has {gaps} dynamic tile sizes, but {values} operands for them"))
}

/// MLIR finds the type of a transfer's mask by inverting its map, before it has checked the map.
fn mask_map(transfer: OperationRef) -> Option<String> {
    last_segment(transfer).filter(|&masks| masks > 0)?;
    let map = transfer.attribute("permutation_map")?.cast::<AffineMap>()?;
    let is_write = transfer.name() == "vector.transfer_write";
    let vector = if is_write { operand(transfer, 0)? } else { transfer.results().get(0)?.r#type() };
    let (rank, results) = (vector.cast::<VectorType>()?.rank(), map.results());
    let is_plain = |result: &AffineExpression| result.raw.is_dimension() || result.raw.is_constant();
    (map.symbol_count() > 0 || results.len() > rank || !results.iter().all(is_plain))
        .then(|| "needs a permutation_map with no symbols that gives a dimension or 0 for each of its vector's".into())
}
