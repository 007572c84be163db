//! The bodies of structured operations.

use crate::{
    Builder, Result,
    dialect::linalg::{self, ElementwiseOperationRef, GenericOperation, GenericOperationRef, IteratorType},
    ir::{AffineMap, Block, BlockRef, List, MemRefType, OperationRef, ShapedType, TensorType, Type, Value},
};

/// Inserts a `linalg.generic`, with one map per operand. The closure gets an element of each input and of each output,
/// and returns the outputs' new elements. A loop that no output's map mentions is a reduction.
///
/// ```
/// # use mlirite::{Context, dialect::{arith, func, linalg}, ir::{AffineMap, Module, Type}};
/// # let context = Context::new();
/// # let (module, f32) = (Module::new(&context), Type::f32(&context));
/// let types = [Type::tensor([4, 8], f32), Type::tensor([4], f32)];
/// func::func(module.builder(), "row_sums", types, |b, [matrix, sums]| {
///     let maps = [AffineMap::identity(&context, 2), AffineMap::projection(&context, 2, [0])];
///     linalg::generic(b, matrix, sums, maps, |b, x, sum| arith::addf(b, x, sum)).results()
/// });
/// assert!(module.to_string().contains(r#"iterator_types = ["parallel", "reduction"]"#));
/// ```
#[track_caller]
pub fn generic<'c, I: List<Value<'c>>, O: List<Value<'c>>, R: List<Value<'c>>>(
    builder: Builder<'c>,
    inputs: I,
    outputs: O,
    maps: impl List<AffineMap<'c>>,
    body: impl FnOnce(Builder<'c>, I::Of<Value<'c>>, O::Of<Value<'c>>) -> R,
) -> GenericOperationRef<'c> {
    let (inputs, outputs, maps) = (inputs.into_vec(), outputs.into_vec(), maps.into_vec());
    let block = builder.new_block(inputs.iter().chain(&outputs).map(|&operand| element(operand)));
    let inside = builder.to_end_of(*block);
    let (read, written) = (block.arguments().take(inputs.len()), block.arguments().skip(inputs.len()));
    linalg::yield_(inside, body(inside, I::arrange(read), O::arrange(written)));
    let iterator = |dimension| match maps.iter().skip(inputs.len()).any(|map| map.uses_dimension(dimension)) {
        true => IteratorType::Parallel,
        false => IteratorType::Reduction,
    };
    let iterators: Vec<_> = (0..maps.first().map_or(0, |map| map.dimension_count())).map(iterator).collect();
    let operation = GenericOperation::at(builder).inputs(inputs).outputs(outputs);
    operation.indexing_maps(maps).iterator_types(iterators).region(block.into()).insert(builder)
}

/// Gives a named operation the body that its name stands for, unless it has one, and the maps that ODS has no default for.
pub(crate) fn fill_named_body(operation: OperationRef) -> Result<()> {
    operation.cast().map_or(Ok(()), fill_identity_maps)?;
    if !operation.region(0).is_empty() {
        return Ok(());
    }
    if let Some(name) = careful_twin(operation) {
        build_body(operation, &name)?.erase()?;
    }
    build_body(operation, operation.name()).map(drop)
}

fn fill_identity_maps(elementwise: ElementwiseOperationRef) -> Result<()> {
    if elementwise.indexing_maps().is_some_and(|maps| !maps.is_empty()) {
        return Ok(());
    }
    let rank = elementwise.outputs().get(0).and_then(|output| output.r#type().cast::<ShapedType>()?.rank());
    let identity = AffineMap::identity(elementwise.context(), rank.unwrap_or(0));
    elementwise.set_indexing_maps(vec![identity; elementwise.operands().len()])
}

/// The builders of these few bodies crash on unsuitable types. Each has a twin that refuses the same types.
fn careful_twin(operation: OperationRef) -> Option<String> {
    if ["linalg.batch_matmul", "linalg.batch_reduce_matmul"].contains(&operation.name()) {
        return Some("linalg.matmul".into());
    }
    let kind = operation.cast::<ElementwiseOperationRef>()?.kind().to_string();
    Some(format!("linalg.{}", if kind.starts_with("max") || kind.starts_with("min") { "max" } else { &kind }))
}

fn build_body<'c>(operation: OperationRef<'c>, name: &str) -> Result<BlockRef<'c>> {
    // All but these builders read the arguments without counting them, so they get as many as any body has.
    const COUNTING: [&str; 5] = ["batch_matmul", "batch_reduce_matmul", "contract", "elementwise", "matmul"];
    const MOST_ARGUMENTS: usize = 5;
    let (context, location, count) = (operation.context(), operation.location(), operation.operands().len());
    let mut arguments: Vec<_> = operation.operands().map(|operand| (element(operand), location)).collect();
    let last = *arguments.last().ok_or_else(|| operation.error("has no operands"))?;
    if !COUNTING.contains(&name.trim_start_matches("linalg.")) {
        arguments.resize(count.max(MOST_ARGUMENTS), last);
    }
    let block = operation.region(0).append(Block::new(context, &arguments));
    let failure = format_args!("cannot build the body of `{}`", operation.name());
    context.capture(failure, || operation.live().fill_linalg_body(name, block.live()).then_some(()))?;
    for spare in (count..arguments.len()).rev() {
        block.erase_argument(spare).map_err(|_| operation.error("has too few operands"))?;
    }
    Ok(block)
}

fn element(operand: Value) -> Type {
    let r#type = operand.r#type();
    if r#type.is::<TensorType>() || r#type.is::<MemRefType>() { r#type.element_or_self() } else { r#type }
}
