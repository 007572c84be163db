//! The one function that turns a draft into an operation.

use super::{
    Draft, derive, infer,
    parts::{Parts, Slot},
};
use crate::{
    Context, Error, Result,
    context::Resolved,
    definition::{Arity, Group, Role},
    ir::{Attribute, Block, Operation, OperationRef, write_properties},
    raw::{self, NamedAttribute},
};
use std::fmt;

/// Returns an operation that nothing owns yet. All that the parts refer to must be alive.
#[inline]
pub(super) fn create(context: &Context, parts: &mut Parts) -> Result<raw::Operation> {
    if parts.has_rest
        && let Some(error) = parts.rest.error.take()
    {
        return Err(error);
    }
    let resolved = context.resolve(parts.definition)?;
    check_attributes(context, resolved, parts)?;
    order_edges(parts);
    if !derive::order_results(context, parts)? {
        infer::order_results(context, resolved, parts)?;
    }
    let operation = instantiate(context, resolved, parts)?;
    if parts.definition.body_builder.is_none() && parts.definition.terminator.is_none() {
        return Ok(operation);
    }
    complete_regions(Operation::own(context, operation), parts)
}

#[cold]
pub(super) fn error(parts: &Parts, message: fmt::Arguments) -> Error {
    Error::at(parts.location.position(), format!("'{}' op {message}", parts.definition.name()))
}

/// MLIR would store null for an attribute of the wrong kind.
#[inline(always)]
fn check_attributes(context: &Context, resolved: &Resolved, parts: &Parts) -> Result<()> {
    let (fields, first) = (parts.definition.fields(), parts.definition.attribute_slots().start);
    for (slot, field) in fields.iter().enumerate().skip(first) {
        match parts.slots[slot] {
            Slot::Attribute(value) => {
                let is_inherent = matches!(field.role, Role::Attribute(_));
                if is_inherent && !resolved.accepts(&resolved.attributes[slot - first], value, parts.location) {
                    return context.capture("", || None);
                }
            }
            _ if matches!(field.arity, Arity::One) => {
                return Err(error(parts, format_args!("requires the attribute '{}'", field.name)));
            }
            _ => {}
        }
    }
    Ok(())
}

#[inline(always)]
fn order_edges(parts: &mut Parts) {
    let Parts { definition, slots, values, rest, ordered, .. } = parts;
    ordered.operands.clear();
    ordered.successors.clear();
    for slot in &slots[definition.groups[Group::OPERANDS].slots()] {
        match *slot {
            Slot::Value(value) => ordered.operands.push(value),
            Slot::Run(..) => values[slot.range()].iter().for_each(|&value| ordered.operands.push(value)),
            _ => {}
        }
    }
    for slot in &slots[definition.groups[Group::SUCCESSORS].slots()] {
        ordered.successors.extend_from_slice(&rest.successors[slot.range()]);
    }
}

/// Creates an operation with the results that are in order so far. It takes the draft's blocks.
#[inline(always)]
pub(super) fn instantiate(context: &Context, resolved: &Resolved, parts: &mut Parts) -> Result<raw::Operation> {
    let (definition, ordered) = (parts.definition, &parts.ordered);
    let mut region_count = 0;
    for slot in definition.groups[Group::REGIONS].slots() {
        region_count += count_regions(parts, slot);
    }
    let operation = resolved.kind.create(
        parts.location,
        &ordered.results,
        &ordered.operands,
        &ordered.successors,
        region_count,
        context.caches.empty_dictionary,
        resolved.prototype.properties_storage(),
    );
    let (first, mut has_properties) = (definition.attribute_slots().start, false);
    for slot in definition.attribute_slots() {
        match parts.slots[slot] {
            Slot::Attribute(_) if matches!(definition.fields()[slot].role, Role::Property(_)) => has_properties = true,
            Slot::Attribute(value) => resolved.write(operation, &resolved.attributes[slot - first], value),
            _ => {}
        }
    }
    for group in [Group::RESULTS, Group::OPERANDS] {
        if let Some(segments) = &resolved.segments[group] {
            parts.ordered.sizes.clear();
            parts
                .ordered
                .sizes
                .extend(parts.slots[definition.groups[group].slots()].iter().map(|slot| slot.len() as i32));
            segments.write(context, operation, &parts.ordered.sizes);
        }
    }
    if parts.has_rest || has_properties {
        write_rest(Operation::own(context, operation), resolved, parts)
    } else {
        Ok(operation)
    }
}

/// A single region that is left out is empty.
#[inline]
fn count_regions(parts: &Parts, slot: usize) -> usize {
    if parts.definition.fields()[slot].arity == Arity::One { 1 } else { parts.slots[slot].len() }
}

#[inline(never)]
fn write_rest(owner: Operation, resolved: &Resolved, parts: &mut Parts) -> Result<raw::Operation> {
    let (context, operation, definition) = (owner.context(), owner.live(), parts.definition);
    let mut properties = Vec::new();
    for (slot, field) in definition.attribute_slots().zip(&resolved.attributes) {
        if let (Slot::Attribute(value), Role::Property(_)) = (parts.slots[slot], definition.fields()[slot].role) {
            properties.push(NamedAttribute { name: field.name, value });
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
        let (count, rest) = (count_regions(parts, slot), &mut parts.rest);
        for (index, blocks) in (first..first + count).zip(&rest.regions[parts.slots[slot].range()]) {
            for block in rest.blocks[blocks.clone()].iter_mut().filter_map(Option::take) {
                operation.region(index).insert(None, block);
                context.forest.remove_owner();
            }
        }
        first += count;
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
    for region in operation.regions() {
        let Some(block) = region.last_block().filter(|block| block.terminator().is_none()) else { continue };
        let Some(definition) = context.definition(terminator) else { return };
        let terminator = Draft::of(definition, context, operation.location()).insert_untyped(block.builder());
        terminator.regions().for_each(|region| _ = region.append(Block::new(context, &[])));
    }
}
