//! The one function that turns a draft into an operation.

use super::{
    derive,
    draft::{Draft, Parts, Slot},
};
use crate::{
    Context, Error, Result,
    context::Resolved,
    definition::{Arity, Group, OperationDefinition, Role},
    ir::{Attribute, Block, BlockRef, Location, Operation, OperationRef, Value, write_properties},
    raw::{self, DenseArrayElement, NamedAttribute},
};

/// A draft that is being finished.
pub(super) struct Creation<'a, 'c> {
    pub context: &'c Context,
    pub definition: &'static OperationDefinition,
    pub location: raw::Location,
    pub parts: &'a mut Parts,
    resolved: &'a Resolved,
}

#[track_caller]
pub(super) fn create<'c>(
    context: &'c Context,
    definition: &'static OperationDefinition,
    location: raw::Location,
    parts: &mut Parts,
) -> Result<Operation<'c>> {
    if let Some(error) = parts.error.take() {
        return Err(error);
    }
    let resolved = context.resolve(definition)?;
    let mut creation = Creation { context, definition, location, parts, resolved: &resolved };
    creation.order_edges();
    creation.check_attributes()?;
    let is_derived = derive::order_results(&mut creation)?;
    let mut operation = creation.instantiate()?;
    if !is_derived {
        operation = derive::infer(&mut creation, operation)?;
    }
    if let Some(fill) = definition.body_builder {
        fill(*operation)?;
    } else if let Some(terminator) = definition.terminator {
        terminate(*operation, terminator)?;
    }
    Ok(operation)
}

impl<'c> Creation<'_, 'c> {
    #[cold]
    pub fn error(&self, message: std::fmt::Arguments) -> Error {
        Error::at(self.location.position(), format!("'{}' op {message}", self.definition.name()))
    }

    /// Puts the operands and successors in order, and checks that none has died since it was set.
    #[inline]
    #[track_caller]
    pub fn order_edges(&mut self) {
        let (context, now) = (self.context, self.context.forest.ledger.now());
        let Parts { slots, values, successors, ordered, .. } = &mut *self.parts;
        ordered.operands.clear();
        ordered.successors.clear();
        ordered.sizes.clear();
        ordered.sizes.resize(self.definition.groups[Group::OPERANDS].end, 0);
        for slot in self.definition.groups[Group::OPERANDS].slots() {
            if let Slot::Run { start, end, stamp } = slots[slot] {
                ordered.sizes[slot] = (end - start) as i32;
                for &value in &values[start..end] {
                    ordered.operands.push(if stamp == now {
                        value
                    } else {
                        Value::wrap_at(context, value, stamp).live()
                    });
                }
            }
        }
        for slot in self.definition.groups[Group::SUCCESSORS].slots() {
            if let Slot::Run { start, end, stamp } = slots[slot] {
                for &block in &successors[start..end] {
                    ordered.successors.push(BlockRef::wrap_at(context, block, stamp).live());
                }
            }
        }
    }

    /// MLIR would store null for an attribute of the wrong kind.
    #[inline]
    fn check_attributes(&self) -> Result<()> {
        for (slot, resolved) in self.definition.attribute_slots().zip(&self.resolved.attributes) {
            let field = &self.definition.fields()[slot];
            match (self.parts.slots[slot], field.role) {
                (Slot::Attribute(value), Role::Attribute(_)) => {
                    let memory = &resolved.accepted[value.address() / 32 % resolved.accepted.len()];
                    if memory.get() != Some(value) && !self.resolved.kind.accepts(resolved.name, value, self.location) {
                        return self.context.capture("", || None);
                    }
                    memory.set(Some(value));
                }
                (Slot::Unset, _) if field.arity == Arity::One => {
                    return Err(self.error(format_args!("requires the attribute '{}'", field.name)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Creates an operation with the results that are in order so far. It takes the draft's blocks.
    #[inline]
    pub fn instantiate(&mut self) -> Result<Operation<'c>> {
        let (context, ordered) = (self.context, &self.parts.ordered);
        let region_slots = self.definition.groups[Group::REGIONS].slots();
        let region_count = region_slots.clone().map(|slot| self.regions(slot).count()).sum();
        let raw = self.resolved.kind.create(
            self.location,
            &ordered.results,
            &ordered.operands,
            &ordered.successors,
            region_count,
            context.caches.empty_dictionary,
            self.resolved.defaults,
        );
        let operation = Operation::own(context, raw);
        self.write_attributes(*operation)?;
        if !self.parts.blocks.is_empty() {
            let regions: Vec<_> = region_slots.flat_map(|slot| self.regions(slot)).collect();
            for (index, blocks) in regions.into_iter().enumerate() {
                for block in self.parts.blocks[blocks].iter_mut().filter_map(Option::take) {
                    raw.region(index).insert(None, block);
                    context.forest.remove_owner();
                }
            }
        }
        Ok(operation)
    }

    /// Returns the blocks of each region in a field. A single region that is left out is empty.
    fn regions(&self, slot: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let (given, absent) = match self.parts.slots[slot] {
            Slot::Run { start, end, .. } => (&self.parts.regions[start..end], None),
            _ => (&[][..], (self.definition.fields()[slot].arity == Arity::One).then_some(0..0)),
        };
        given.iter().cloned().chain(absent)
    }

    #[inline]
    fn write_attributes(&self, operation: OperationRef<'c>) -> Result<()> {
        let (context, raw, mut properties) = (self.context, operation.live(), Vec::new());
        for (slot, resolved) in self.definition.attribute_slots().zip(&self.resolved.attributes) {
            match (self.parts.slots[slot], self.definition.fields()[slot].role) {
                (Slot::Attribute(value), Role::Property(_)) => {
                    properties.push(NamedAttribute { name: resolved.name, value })
                }
                (Slot::Attribute(value), _) => raw.set_inherent(resolved.name, Some(value)),
                _ => {}
            }
        }
        for (group, segments) in self.definition.groups.iter().zip(&self.resolved.segments) {
            let Some(segments) = segments else { continue };
            let (sizes, mut last) = (&self.parts.ordered.sizes[group.slots()], segments.last.borrow_mut());
            if last.as_ref().is_none_or(|(last, _)| last != sizes) {
                *last = Some((sizes.to_vec(), i32::dense_array(context.raw(), sizes)));
            }
            raw.set_inherent(segments.name, last.as_ref().map(|&(_, attribute)| attribute));
        }
        for &(name, lengths) in &self.parts.lengths {
            raw.set_inherent(context.raw().identifier(name), Some(lengths));
        }
        if !properties.is_empty() {
            write_properties(context, raw, &properties)?;
        }
        for (name, value) in &self.parts.discardable {
            operation.write_attribute(name, value.map(|value| Attribute::wrap(context, value)))?;
        }
        Ok(())
    }
}

/// Ends each region that lacks a terminator with the one that IR's text may leave out, which yields nothing.
fn terminate(operation: OperationRef, terminator: &str) -> Result<()> {
    let context = operation.context();
    let unfinished = operation.regions().filter_map(|region| region.blocks().next_back());
    for block in unfinished.filter(|block| block.terminator().is_none()) {
        let Some(definition) = context.definition(terminator) else { break };
        let location = Location::wrap(context, operation.live().location());
        let terminator = block.append(Draft::of(definition, context, location).finish()?);
        terminator.regions().for_each(|region| _ = region.append(Block::new(context, &[])));
    }
    Ok(())
}
