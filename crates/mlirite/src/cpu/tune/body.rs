//! The body of a generic, on scalars or on the lanes of a strip.

use super::strip::Strip;
use crate::{
    Builder,
    cpu::{index, nest::Nest, number::width},
    dialect::{Mixed, arith, linalg::IndexOperationRef, vector},
    ir::{Mapping, OperationBuilder, OperationRef, Value, VectorType},
};

/// Returns the operations of a body, without its terminator.
pub fn operations<'c>(nest: &Nest<'c>) -> impl Iterator<Item = OperationRef<'c>> + use<'c> {
    nest.body().operations().filter(|operation| !operation.is_terminator())
}

/// Returns what a body yields.
pub fn yielded<'c>(nest: &Nest<'c>) -> Vec<Value<'c>> {
    nest.body().terminator().map(|terminator| terminator.operands().to_vec()).unwrap_or_default()
}

/// Tells whether an operation computes its results from its operands or the loops' counters alone.
pub fn is_arithmetic(operation: OperationRef) -> bool {
    let name = operation.name();
    name.starts_with("arith.") || name.starts_with("math.") || operation.is::<IndexOperationRef>()
}

/// Tells whether an operation works on vectors, whatever their unused lanes hold.
pub fn is_vectorizable(operation: OperationRef) -> bool {
    const DIVISIONS: [&str; 4] = ["divsi", "divui", "remsi", "remui"];
    let name = operation.name();
    is_arithmetic(operation)
        && !DIVISIONS.iter().any(|division| name.ends_with(division))
        && !name.ends_with("powi")
        && operation.operands().chain(operation.results()).all(|value| width(value.r#type()).is_some())
}

/// Inserts a copy of an operation with other operands. If any is a vector, all become vectors, and so do the results.
pub fn apply<'c>(b: Builder<'c>, operation: OperationRef<'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let b = b.at(operation.location());
    let lanes = operands.iter().find_map(|operand| operand.r#type().cast::<VectorType>()?.shape()[0]);
    let Some(strip) = lanes.map(|lanes| Strip::full(0, lanes)) else {
        let copy = b.insert(operation.deep_copy());
        copy.set_operands(operands);
        return copy.results().to_vec();
    };
    let operands: Vec<_> = operands.iter().map(|&operand| strip.spread(b, operand)).collect();
    let copy = OperationBuilder::new(operation.name(), operation.location())
        .operands(operands)
        .results(operation.results().map(|result| strip.vector(result.r#type())))
        .properties(operation.properties());
    b.insert(copy.build().expect("the properties are those of an operation of this kind")).results().to_vec()
}

/// Inserts the body at a point, given an element of each operand, and returns what it yields.
pub fn evaluate<'c>(
    b: Builder<'c>,
    nest: &Nest<'c>,
    point: &[Mixed<'c>],
    strip: Option<Strip<'c>>,
    elements: impl IntoIterator<Item = Value<'c>>,
) -> Vec<Value<'c>> {
    let mut mapping = Mapping::new();
    mapping.extend(nest.body().arguments().zip(elements));
    run(b, nest, point, strip, &mut mapping, &[]);
    results(b, nest, strip, &mapping)
}

/// Inserts the operations of the body, but for those that give some values, and maps their results.
pub fn run<'c>(
    b: Builder<'c>,
    nest: &Nest<'c>,
    point: &[Mixed<'c>],
    strip: Option<Strip<'c>>,
    mapping: &mut Mapping<'c>,
    skipped: &[Value<'c>],
) {
    for operation in operations(nest).filter(|operation| !operation.results().any(|it| skipped.contains(&it))) {
        let results = match operation.cast::<IndexOperationRef>() {
            Some(index) => vec![counter(b, point, strip, index.dim() as usize)],
            None => apply(b, operation, &Vec::from_iter(operation.operands().map(|operand| mapping.value(operand)))),
        };
        mapping.extend(operation.results().zip(results));
    }
}

/// Returns what stands for the values that the body yields.
pub fn results<'c>(b: Builder<'c>, nest: &Nest<'c>, strip: Option<Strip<'c>>, mapping: &Mapping<'c>) -> Vec<Value<'c>> {
    let spread = |value| strip.map_or(value, |strip| strip.spread(b, value));
    yielded(nest).into_iter().map(|value| spread(mapping.value(value))).collect()
}

fn counter<'c>(b: Builder<'c>, point: &[Mixed<'c>], strip: Option<Strip<'c>>, dimension: usize) -> Value<'c> {
    let start = index::value(b, point[dimension]);
    match strip.filter(|strip| strip.dimension == dimension) {
        Some(strip) => arith::addi(b, strip.spread(b, start), vector::step(b, strip.vector(start.r#type()))),
        None => start,
    }
}
