//! Converting the types of an operation that only passes values along, whatever its kind.

use super::{Adaptor, types::TypeConverter};
use crate::{
    Builder, Result,
    definition::{Arity, Field, Role},
    ir::{ArrayAttribute, Attribute, FunctionType, OperationBuilder, OperationRef, Type, Value},
};
use std::iter;

const SIGNATURE: &str = "function_type";

/// Tells whether all the types that [`retype`] would convert are legal.
pub(super) fn has_legal_types<'c>(types: &TypeConverter<'c>, operation: OperationRef<'c>) -> bool {
    let arguments = operation.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    operation.operands().chain(operation.results()).chain(arguments).all(|value| types.is_legal(value.r#type()))
        && changed_attributes(types, operation).next().is_none()
}

/// Returns the inherent attributes that hold a type that becomes another, with that other.
fn changed_attributes<'c>(
    types: &TypeConverter<'c>,
    operation: OperationRef<'c>,
) -> impl Iterator<Item = (&'static str, Type<'c>)> {
    let names =
        fields(operation).iter().filter(|field| matches!(field.role, Role::Attribute(_))).map(|field| field.name);
    // A function of a dialect that was not generated still has its signature.
    names.filter(|&name| name != SIGNATURE).chain([SIGNATURE]).filter_map(move |name| {
        let old: Type = Attribute::wrap(operation.context(), operation.live().attribute(name)?).cast()?;
        match *types.convert(old) {
            [new] if new != old => Some((name, new)),
            _ => None,
        }
    })
}

fn fields(operation: OperationRef) -> &'static [Field] {
    operation.definition().map_or(&[], |definition| definition.fields())
}

/// Converts an operation's operands, results, block arguments and signature. It stays the same operation unless its
/// results change; otherwise this returns its successor.
pub(super) fn retype<'c>(
    operation: OperationRef<'c>,
    adaptor: &Adaptor<'_, 'c>,
    builder: Builder<'c>,
) -> Result<Option<OperationRef<'c>>> {
    let (operands, results) = (operation.operands().types(), operation.results().types());
    let count = |types: &[Type<'c>]| Vec::from_iter(types.iter().map(|&r#type| adaptor.types.convert(r#type).len()));
    let signature =
        operation.attribute(SIGNATURE).and_then(|signature| signature.cast::<Type>()?.cast::<FunctionType>());
    let (inputs, outputs) = signature.map_or((operands.clone(), results.clone()), |it| (it.inputs(), it.results()));
    repeat_entries(operation, "arg_attrs", &count(&inputs))?;
    repeat_entries(operation, "res_attrs", &count(&outputs))?;
    regroup_operands(operation, &count(&operands))?;
    regroup(operation, "resultSegmentSizes", &count(&results))?;
    for (name, r#type) in Vec::from_iter(changed_attributes(adaptor.types, operation)) {
        operation.set_attribute(name, r#type)?;
    }
    let values: Vec<Value> = adaptor.values(operation.operands());
    if !operation.operands().eq(values.iter().copied()) {
        operation.set_operands(&values);
    }
    operation.regions().try_for_each(|region| adaptor.convert_region(region))?;

    let types = adaptor.result_types();
    if types == results {
        return Ok(None);
    }
    let mut successor = OperationBuilder::new(operation.name(), operation.location())
        .results(types)
        .operands(values)
        .successors(operation.successors())
        .properties(operation.properties());
    for (name, value) in operation.discardable_attributes().iter() {
        let name = name.to_str().ok_or_else(|| operation.error("has an attribute whose name is not UTF-8"))?;
        successor = successor.attribute(name, value);
    }
    Ok(Some(builder.insert(successor.regions(operation.regions().map(|region| region.take())).build()?)))
}

/// Gives each part of an argument or a result the attributes of the whole.
fn repeat_entries(operation: OperationRef, name: &str, counts: &[usize]) -> Result<()> {
    let Some(entries) = operation.attribute(name).and_then(Attribute::cast::<ArrayAttribute>) else { return Ok(()) };
    // An indirect call has no entry for its first operand, the callee.
    let counts = &counts[counts.len().saturating_sub(entries.len())..];
    let entries = entries.iter().zip(counts).flat_map(|(entry, &count)| iter::repeat_n(entry, count));
    operation.set_attribute(name, ArrayAttribute::new(operation.context(), entries))
}

/// Updates the attributes that say which operands belong to which field.
fn regroup_operands(operation: OperationRef, counts: &[usize]) -> Result<()> {
    const SEGMENTS: &str = "operandSegmentSizes";
    let segments = sizes(operation, SEGMENTS);
    let fields = fields(operation).iter().filter(|field| matches!(field.role, Role::Operand(_)));
    for (index, field) in fields.enumerate() {
        if let Arity::Nested(lengths) = field.arity {
            let start = segments.map_or(index, |sizes| sizes.iter().take(index).map(|&size| size as usize).sum());
            regroup(operation, lengths, counts.get(start..).unwrap_or_default())?;
        }
    }
    regroup(operation, SEGMENTS, counts)
}

/// Updates a list of sizes, given how many values each of those that it counts becomes.
fn regroup(operation: OperationRef, name: &str, counts: &[usize]) -> Result<()> {
    let Some(sizes) = sizes(operation, name) else { return Ok(()) };
    let mut counts = counts.iter();
    let sizes = Vec::from_iter(sizes.iter().map(|&size| counts.by_ref().take(size as usize).sum::<usize>() as i32));
    operation.set_attribute(name, Attribute::dense_array(operation.context(), &sizes))
}

fn sizes<'c>(operation: OperationRef<'c>, name: &str) -> Option<&'c [i32]> {
    operation.attribute(name)?.cast()
}
