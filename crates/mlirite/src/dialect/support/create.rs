//! The one function that turns a draft into an operation.

use super::{Draft, derive, infer, parts::Parts};
use crate::{
    Context, Error, Result,
    context::{Resolved, ResolvedSegments},
    definition::{Arity, Group, OperationDefinition, Role},
    ir::{Attribute, Block, BlockRef, Operation, OperationRef, write_properties},
    raw::{self, DenseArrayElement, NamedAttribute},
};
use std::fmt;

/// Returns an operation that nothing owns yet. All that the parts refer to must be alive.
#[inline(always)]
pub(super) fn create(context: &Context, parts: &mut Parts) -> Result<raw::Operation> {
    let definition = parts.definition;
    if parts.has_rest {
        if let Some(error) = parts.rest.error.take() {
            return Err(error);
        }
        parts.rest.successors.order(&mut parts.slots, &definition.groups[Group::SUCCESSORS]);
    }
    let resolved = match context.resolved(definition) {
        Some(resolved) => resolved,
        None => context.resolve(definition)?,
    };
    if definition.required_attributes > 0 || !parts.attributes.is_empty() {
        check_attributes(context, resolved, parts)?;
    }
    parts.operands.order(&mut parts.slots, &definition.groups[Group::OPERANDS]);
    match derive::fill_results(context, parts) {
        Ok(true) => {}
        Ok(false) => infer::fill_results(context, resolved, parts)?,
        Err(error) => return Err(error),
    }
    parts.results.order(&mut parts.slots, &definition.groups[Group::RESULTS]);
    let operation = instantiate(context, resolved, parts, true);
    match definition {
        OperationDefinition { body_builder: None, terminator: None, .. } => operation,
        _ => complete_regions(Operation::own(context, operation?), parts),
    }
}

#[cold]
pub(super) fn error(parts: &Parts, message: fmt::Arguments) -> Error {
    Error::at(parts.location.position(), format!("'{}' op {message}", parts.definition.name()))
}

/// MLIR would store null for an attribute of the wrong kind.
#[inline]
fn check_attributes(context: &Context, resolved: &Resolved, parts: &Parts) -> Result<()> {
    let (definition, mut required) = (parts.definition, 0);
    let (fields, first) = (definition.fields(), definition.attribute_start());
    for &(slot, value) in &parts.attributes {
        let field = &fields[slot];
        required += matches!(field.arity, Arity::One) as usize;
        if let Role::Attribute(_) = field.role
            && !resolved.accepts(context, &resolved.attributes[slot - first], value, parts.location)
        {
            return context.capture("", || None);
        }
    }
    if required == definition.required_attributes { Ok(()) } else { Err(missing_attribute(parts)) }
}

#[cold]
fn missing_attribute(parts: &Parts) -> Error {
    let fields = parts.definition.fields();
    let is_missing = |&slot: &usize| fields[slot].arity == Arity::One && parts.attribute(slot).is_none();
    let slot = parts.definition.attribute_slots().find(is_missing).expect("fewer were counted than are required");
    error(parts, format_args!("requires the attribute '{}'", fields[slot].name))
}

/// Creates an operation from lists that are in order. It takes the draft's blocks.
#[inline(always)]
pub(super) fn instantiate(
    context: &Context,
    resolved: &Resolved,
    parts: &mut Parts,
    has_results: bool,
) -> Result<raw::Operation> {
    let definition = parts.definition;
    let regions = &definition.groups[Group::REGIONS];
    let operation = resolved.kind.create(
        parts.location,
        if has_results { parts.results.items() } else { &[] },
        parts.operands.items(),
        if parts.has_rest { parts.rest.successors.items() } else { &[] },
        if regions.start == regions.end { 0 } else { count_regions(parts) },
        context.caches.empty_dictionary,
        resolved.defaults,
    );
    let has_properties = !parts.attributes.is_empty() && write_attributes(resolved, parts, operation);
    if let Some(segments) = &resolved.segments[Group::RESULTS] {
        write_segments(context, segments, parts, Group::RESULTS, operation);
    }
    if let Some(segments) = &resolved.segments[Group::OPERANDS] {
        write_segments(context, segments, parts, Group::OPERANDS, operation);
    }
    if parts.has_rest || has_properties {
        write_rest(Operation::own(context, operation), resolved, parts)
    } else {
        Ok(operation)
    }
}

/// Writes the inherent attributes, and tells whether there are properties too.
#[inline]
fn write_attributes(resolved: &Resolved, parts: &Parts, operation: raw::Operation) -> bool {
    let (fields, first, mut has_properties) = (parts.definition.fields(), parts.definition.attribute_start(), false);
    for &(slot, value) in &parts.attributes {
        match fields[slot].role {
            Role::Property(_) => has_properties = true,
            _ => resolved.write(operation, &resolved.attributes[slot - first], value),
        }
    }
    has_properties
}

fn write_segments(
    context: &Context,
    segments: &ResolvedSegments,
    parts: &Parts,
    group: usize,
    operation: raw::Operation,
) {
    let Group { start, end, .. } = parts.definition.groups[group];
    // The sizes are their own key, if each fits in its share of a word.
    let (bits, mut packed, mut fits, mut slot) = (segments.bits, 0, true, start);
    while slot < end {
        let size = parts.slots.len(slot) as u64;
        (packed, fits, slot) = (packed << bits | size, fits && size >> bits == 0, slot + 1);
    }
    let sizes = || Vec::from_iter((start..end).map(|slot| parts.slots.len(slot) as i32));
    let make = || i32::dense_array(context.raw(), &sizes());
    let sizes = if fits { context.caches.segments.get((end - start, packed), make) } else { make() };
    operation.set_inherent(segments.name, Some(sizes));
}

fn count_regions(parts: &Parts) -> usize {
    parts.definition.groups[Group::REGIONS].slots().map(|slot| regions_in(parts, slot)).sum()
}

/// A single region that is left out is empty.
#[inline]
fn regions_in(parts: &Parts, slot: usize) -> usize {
    if let Arity::One = parts.definition.fields()[slot].arity { 1 } else { parts.slots.len(slot) }
}

#[inline(never)]
fn write_rest(owner: Operation, resolved: &Resolved, parts: &mut Parts) -> Result<raw::Operation> {
    let (context, operation, definition) = (owner.context(), owner.live(), parts.definition);
    let mut properties = Vec::new();
    for &(slot, value) in &parts.attributes {
        if let Role::Property(_) = definition.fields()[slot].role {
            let name = resolved.attributes[slot - definition.attribute_start()].name;
            properties.push(NamedAttribute { name, value });
        }
    }
    for &(name, lengths) in &parts.rest.lengths {
        operation.set_inherent(context.raw().identifier(name), Some(lengths));
    }
    if !properties.is_empty() {
        write_properties(context, operation, &properties)?;
    }
    for (name, value) in &parts.rest.discardable {
        owner.write_attribute(name, value.map(|value| Attribute::wrap(context, value)))?;
    }
    let mut first = 0;
    for slot in definition.groups[Group::REGIONS].slots() {
        let given = parts.slots.range(slot);
        for run in given.clone() {
            let region = operation.region(first + run - given.start);
            for index in parts.rest.regions.at(run).clone() {
                if let Some(block) = parts.rest.blocks[index].take() {
                    region.insert(None, block);
                    context.forest.remove_owner();
                }
            }
        }
        first += regions_in(parts, slot);
    }
    Ok(owner.release())
}

/// Adds what MLIR's own builders put in regions.
#[inline(never)]
fn complete_regions(operation: Operation, parts: &Parts) -> Result<raw::Operation> {
    if let Some(fill) = parts.definition.body_builder {
        fill(*operation)?;
    } else if let Some(terminator) = parts.definition.terminator {
        terminate(*operation, terminator);
    }
    Ok(operation.release())
}

/// Ends each region that lacks a terminator with the one that IR's text may leave out, which yields nothing.
fn terminate(operation: OperationRef, terminator: &str) {
    let context = operation.context();
    for region in operation.live().regions() {
        let Some(block) = region.last_block() else { continue };
        if block.last_operation().is_some_and(raw::Operation::might_be_terminator) {
            continue;
        }
        let block = BlockRef::wrap(context, block);
        let Some(definition) = context.definition(terminator) else { return };
        let terminator = Draft::of(definition, context, operation.location()).insert_untyped(block.builder());
        terminator.regions().for_each(|region| _ = region.append(Block::new(context, &[])));
    }
}
