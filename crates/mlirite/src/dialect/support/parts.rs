//! The storage of a draft, which a context reuses so that building allocates nothing but the operation.

use super::runs::{Runs, Slots};
use crate::{
    Context, Error,
    definition::{Group, OperationDefinition},
    forest::{Node, Stamp},
    ir::{BlockRef, Region, Value},
    raw,
};
use std::ops::Range;

/// The fields that have been set.
pub(crate) struct Parts {
    pub(super) definition: &'static OperationDefinition,
    pub(super) location: raw::Location,
    /// A time at which every value and successor here was alive.
    pub(super) stamp: Stamp,
    pub(super) slots: Slots,
    pub(super) results: Runs<raw::Type>,
    pub(super) operands: Runs<raw::Value>,
    /// Each attribute or property, with its slot.
    pub(super) attributes: Vec<(usize, raw::Attribute)>,
    /// What few operations have.
    pub(super) rest: Rest,
    pub(super) has_rest: bool,
    /// Room for the key under which an inference is remembered.
    pub(super) question: Vec<usize>,
    /// The next one that is not in use.
    spare: Option<Box<Parts>>,
}

#[derive(Default)]
pub(super) struct Rest {
    pub successors: Runs<raw::Block>,
    /// Each region is a run of `blocks`.
    pub regions: Runs<Range<usize>>,
    /// The draft owns those that no operation has taken.
    pub blocks: Vec<Option<raw::Block>>,
    /// The lengths of nested lists.
    pub lengths: Vec<(&'static str, raw::Attribute)>,
    pub discardable: Vec<(String, Option<raw::Attribute>)>,
    /// The first conversion that failed.
    pub error: Option<Error>,
}

impl Rest {
    /// Takes over a region's blocks.
    #[inline]
    #[track_caller]
    pub fn push_region(&mut self, context: &Context, region: Region) {
        let first = self.blocks.len();
        region.give_blocks(context, |block| self.blocks.push(Some(block)));
        self.regions.push(first..self.blocks.len());
    }
}

impl Parts {
    /// Returns storage with no field set.
    #[inline]
    pub(super) fn take(
        context: &Context,
        definition: &'static OperationDefinition,
        location: raw::Location,
    ) -> Box<Self> {
        let mut parts = match context.caches.drafts.replace(None) {
            Some(parts) => parts,
            None => Self::new(definition, location),
        };
        if parts.spare.is_some() {
            context.caches.drafts.set(parts.spare.take());
        }
        parts.definition = definition;
        parts.location = location;
        parts.stamp = context.forest.ledger.now();
        parts.slots.reset(definition.attribute_start());
        parts
    }

    #[cold]
    fn new(definition: &'static OperationDefinition, location: raw::Location) -> Box<Self> {
        let (slots, results, operands, attributes, rest, question) = Default::default();
        let (stamp, has_rest, spare) = Default::default();
        Box::new(Self {
            definition,
            location,
            stamp,
            slots,
            results,
            operands,
            attributes,
            rest,
            has_rest,
            question,
            spare,
        })
    }

    /// Frees what no operation has taken, and keeps the storage for the next draft.
    #[inline]
    pub(super) fn give_back(mut self: Box<Self>, context: &Context) {
        self.results.clear();
        self.operands.clear();
        self.attributes.clear();
        if self.has_rest {
            self.clear_rest(context);
        }
        if let Some(other) = context.caches.drafts.replace(Some(self)) {
            Self::keep_spare(context, other);
        }
    }

    /// Several drafts were alive at once.
    #[inline(never)]
    fn keep_spare(context: &Context, other: Box<Self>) {
        let mut first = context.caches.drafts.take().expect("one has just been given back");
        first.spare = Some(other);
        context.caches.drafts.set(Some(first));
    }

    #[inline(never)]
    fn clear_rest(&mut self, context: &Context) {
        let Rest { successors, regions, blocks, lengths, discardable, error } = &mut self.rest;
        while let Some(block) = blocks.pop() {
            if let Some(block) = block {
                context.forest.dispose(Node::Block(block));
            }
        }
        successors.clear();
        regions.clear();
        lengths.clear();
        discardable.clear();
        (*error, self.has_rest) = (None, false);
    }

    #[inline(always)]
    pub(super) fn rest(&mut self) -> &mut Rest {
        self.has_rest = true;
        &mut self.rest
    }

    /// Returns the values in an operand field.
    #[inline]
    pub(super) fn operands(&self, slot: usize) -> &[raw::Value] {
        &self.operands.items()[self.slots.range(slot)]
    }

    #[inline]
    pub(super) fn attribute(&self, slot: usize) -> Option<raw::Attribute> {
        for &(given, value) in &self.attributes {
            if given == slot {
                return Some(value);
            }
        }
        None
    }

    /// Panics if a value or a successor has died since it was set.
    #[inline(always)]
    #[track_caller]
    pub(super) fn check_alive(&mut self, context: &Context) {
        if self.stamp != context.forest.ledger.now() {
            self.check_survivors(context);
        }
    }

    #[cold]
    #[track_caller]
    fn check_survivors(&mut self, context: &Context) {
        for slot in self.definition.groups[Group::OPERANDS].slots() {
            for &value in self.operands(slot) {
                Value::wrap_at(context, value, self.stamp).live();
            }
        }
        for slot in self.definition.groups[Group::SUCCESSORS].slots() {
            for &block in &self.rest.successors.items()[self.slots.range(slot)] {
                BlockRef::wrap_at(context, block, self.stamp).live();
            }
        }
        self.stamp = context.forest.ledger.now();
    }
}
