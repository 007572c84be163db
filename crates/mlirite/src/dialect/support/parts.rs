//! The storage of a draft, which a context reuses so that building allocates nothing but the operation.

use crate::{
    Context, Error,
    definition::{Group, OperationDefinition},
    forest::{Node, Stamp},
    ir::{BlockRef, Value},
    raw,
};
use std::ops::Range;

/// The fields that have been set. What does not fit in its slot is in the list for its role.
pub(crate) struct Parts {
    pub(super) definition: &'static OperationDefinition,
    pub(super) location: raw::Location,
    /// A time at which every value and successor here was alive.
    pub(super) stamp: Stamp,
    pub(super) slots: Vec<Slot>,
    pub(super) types: Vec<raw::Type>,
    pub(super) values: Vec<raw::Value>,
    /// What few operations have.
    pub(super) rest: Rest,
    pub(super) has_rest: bool,
    /// Room to put the fields in order.
    pub(super) ordered: Ordered,
    /// The next one that is not in use.
    spare: Option<Box<Parts>>,
}

#[derive(Default)]
pub(super) struct Rest {
    pub successors: Vec<raw::Block>,
    /// Each region is a run of `blocks`.
    pub regions: Vec<Range<usize>>,
    /// The draft owns those that no operation has taken.
    pub blocks: Vec<Option<raw::Block>>,
    /// The lengths of nested lists.
    pub lengths: Vec<(&'static str, raw::Attribute)>,
    pub discardable: Vec<(String, Option<raw::Attribute>)>,
    /// The first conversion that failed.
    pub error: Option<Error>,
}

#[derive(Default)]
pub(super) struct Ordered {
    pub results: Vec<raw::Type>,
    pub operands: Vec<raw::Value>,
    pub successors: Vec<raw::Block>,
    /// The length of each field in one group.
    pub sizes: Vec<i32>,
    /// The key under which an inference is remembered.
    pub question: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Unset,
    Type(raw::Type),
    Value(raw::Value),
    Attribute(raw::Attribute),
    /// The start and the end of a run in the list for the field's role.
    Run(u32, u32),
}

impl Slot {
    #[inline(always)]
    pub fn run(start: usize, end: usize) -> Self {
        assert!(end <= i32::MAX as usize, "an operation has too many operands or results");
        Self::Run(start as u32, end as u32)
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        if let Self::Run(start, end) = self { start as usize..end as usize } else { 0..0 }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        match self {
            Self::Unset => 0,
            Self::Run(start, end) => (end - start) as usize,
            _ => 1,
        }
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
        let mut parts = match context.caches.drafts.take() {
            Some(parts) => parts,
            None => Self::new(definition, location),
        };
        if parts.spare.is_some() {
            context.caches.drafts.set(parts.spare.take());
        }
        (parts.definition, parts.location, parts.stamp) = (definition, location, context.forest.ledger.now());
        parts.slots.resize(definition.fields().len(), Slot::Unset);
        parts
    }

    #[cold]
    fn new(definition: &'static OperationDefinition, location: raw::Location) -> Box<Self> {
        let (slots, types, values, rest, ordered) = Default::default();
        Box::new(Self {
            definition,
            location,
            stamp: 0,
            slots,
            types,
            values,
            rest,
            has_rest: false,
            ordered,
            spare: None,
        })
    }

    /// Frees what no operation has taken, and keeps the storage for the next draft.
    #[inline]
    pub(super) fn give_back(mut self: Box<Self>, context: &Context) {
        self.slots.clear();
        self.types.clear();
        self.values.clear();
        if self.has_rest {
            self.clear_rest(context);
        }
        if let Some(spare) = context.caches.drafts.take() {
            self.spare = Some(spare);
        }
        context.caches.drafts.set(Some(self));
    }

    #[inline(never)]
    fn clear_rest(&mut self, context: &Context) {
        let Rest { successors, regions, blocks, lengths, discardable, error } = &mut self.rest;
        blocks.drain(..).flatten().for_each(|block| context.forest.dispose(Node::Block(block)));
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
    #[inline(always)]
    pub(super) fn operands(&self, slot: usize) -> &[raw::Value] {
        match &self.slots[slot] {
            Slot::Value(value) => std::slice::from_ref(value),
            other => &self.values[other.range()],
        }
    }

    /// Returns the types in a result field.
    #[inline(always)]
    pub(super) fn results(&self, slot: usize) -> &[raw::Type] {
        match &self.slots[slot] {
            Slot::Type(r#type) => std::slice::from_ref(r#type),
            other => &self.types[other.range()],
        }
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
            for &block in &self.rest.successors[self.slots[slot].range()] {
                BlockRef::wrap_at(context, block, self.stamp).live();
            }
        }
        self.stamp = context.forest.ledger.now();
    }
}
