//! The casts that keep IR well typed while some of it is converted and some is not.

use crate::{
    Builder, Result,
    dialect::builtin::{self, UnrealizedConversionCastOperationRef as Cast},
    ir::{OperationRef, Type, Value},
};

/// Returns values of the given types that stand for the inputs, through a cast unless they or their sources will do.
pub(super) fn cast<'c>(builder: Builder<'c>, inputs: &[Value<'c>], types: &[Type<'c>]) -> Vec<Value<'c>> {
    if has_types(inputs, types) {
        return inputs.to_vec();
    }
    let known = sources(inputs).filter(|sources| has_types(sources, types)).or(types.is_empty().then(Vec::new));
    known.unwrap_or_else(|| builtin::unrealized_conversion_cast(builder, inputs, types).outputs().to_vec())
}

fn has_types<'c>(values: &[Value<'c>], types: &[Type<'c>]) -> bool {
    values.iter().map(|value| value.r#type()).eq(types.iter().copied())
}

/// Returns the inputs of the cast whose results are just these values.
fn sources<'c>(values: &[Value<'c>]) -> Option<Vec<Value<'c>>> {
    let cast = values.first()?.defined_by::<Cast>()?;
    cast.outputs().eq(values.iter().copied()).then(|| cast.inputs().to_vec())
}

/// Joins each chain of casts into one, and erases the casts that then change nothing or are unused.
pub(super) fn reconcile(target: OperationRef) -> Result<()> {
    let casts = target.find_all::<Cast>();
    for &cast in &casts {
        let (mut inputs, types) = (cast.inputs().to_vec(), cast.outputs().types());
        // The casts of a graph region may form a circle.
        for _ in 0..casts.len() {
            match sources(&inputs) {
                Some(sources) if !has_types(&inputs, &types) => inputs = sources,
                _ => break,
            }
        }
        if has_types(&inputs, &types) && inputs.iter().all(|input| input.defining_operation() != Some(*cast)) {
            cast.replace(inputs)?;
        } else if !cast.inputs().eq(inputs.iter().copied()) {
            cast.set_inputs(inputs);
        }
    }
    casts.into_iter().try_for_each(|cast| erase_if_unused(*cast))
}

/// Erases an operation if it is a cast that nothing uses, and likewise what it used.
pub(super) fn erase_if_unused(operation: OperationRef) -> Result<()> {
    let is_unused_cast =
        |operation: OperationRef| operation.is_alive() && operation.is::<Cast>() && !operation.is_used();
    let (mut next, mut pending) = (Some(operation), Vec::new());
    while let Some(operation) = next {
        if is_unused_cast(operation) && operation.block().is_some() {
            pending.extend(operation.operands().filter_map(Value::defining_operation));
            operation.erase()?;
        }
        next = pending.pop();
    }
    Ok(())
}
