//! What a builder holds: the fields that have been set so far.

use super::{MixedList, mixed};
use crate::{
    Builder, Context, Error, Result,
    definition::{Arity, OperationDefinition},
    error::OrPanic,
    forest::{Node, Stamp},
    ir::{
        Attribute, BlockRef, Converted, Instance, IntoAttribute, List, Location, Operation, OperationRef, Region,
        Target, Type, TypedOperation, Value, kind,
    },
    raw::{self, DenseArrayElement},
};
use std::ops::Range;

/// The storage of finished drafts, so that building allocates nothing but the operation.
#[allow(clippy::vec_box, reason = "a draft moves with each setter, so it holds only a pointer")]
pub(crate) type DraftPool = Vec<Box<Parts>>;

/// An operation in the making. It is not generic, so all operations share its code.
pub struct Draft<'c> {
    context: &'c Context,
    definition: &'static OperationDefinition,
    location: raw::Location,
    /// It is `None` only while the draft is dropped.
    parts: Option<Box<Parts>>,
}

/// Each list holds the elements of all fields of its role, in the order in which they were set.
#[derive(Default)]
pub(crate) struct Parts {
    pub(super) slots: Vec<Slot>,
    pub(super) types: Vec<raw::Type>,
    pub(super) values: Vec<raw::Value>,
    pub(super) successors: Vec<raw::Block>,
    /// Each region is a run of `blocks`.
    pub(super) regions: Vec<Range<usize>>,
    /// The draft owns those that no operation has taken.
    pub(super) blocks: Vec<Option<raw::Block>>,
    /// The lengths of nested lists.
    pub(super) lengths: Vec<(&'static str, raw::Attribute)>,
    pub(super) discardable: Vec<(String, Option<raw::Attribute>)>,
    /// The first conversion that failed.
    pub(super) error: Option<Error>,
    /// Room to put the results, operands and successors in order.
    pub(super) ordered: Ordered,
}

#[derive(Default)]
pub(super) struct Ordered {
    pub results: Vec<raw::Type>,
    pub operands: Vec<raw::Value>,
    pub successors: Vec<raw::Block>,
    /// The length of each field, by slot.
    pub sizes: Vec<i32>,
}

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Unset,
    /// A run in the list for the field's role, all of which was alive at that time.
    Run {
        start: usize,
        end: usize,
        stamp: Stamp,
    },
    Attribute(raw::Attribute),
}

impl<'c> Draft<'c> {
    #[inline]
    #[track_caller]
    pub fn new<T: TypedOperation<'c>>(context: &'c Context, location: Location<'c>) -> Self {
        Self::of(T::definition(), context, location)
    }

    #[track_caller]
    pub fn of(definition: &'static OperationDefinition, context: &'c Context, location: Location<'c>) -> Self {
        let location = location.raw_in(context);
        let mut parts = context.caches.drafts.borrow_mut().pop().unwrap_or_default();
        parts.slots.resize(definition.fields().len(), Slot::Unset);
        Self { context, definition, location, parts: Some(parts) }
    }

    #[inline(always)]
    fn parts(&mut self) -> &mut Parts {
        match &mut self.parts {
            Some(parts) => parts,
            None => unreachable!(),
        }
    }

    #[inline(always)]
    fn set_run(mut self, slot: usize, start: usize, end: usize, stamp: Stamp) -> Self {
        self.parts().slots[slot] = Slot::Run { start, end, stamp };
        self
    }

    #[inline(always)]
    fn now(&self) -> Stamp {
        self.context.forest.ledger.now()
    }

    #[inline]
    #[track_caller]
    pub fn result(self, slot: usize, r#type: impl Into<Type<'c>>) -> Self {
        self.result_slice(slot, &[r#type.into()])
    }

    #[inline]
    #[track_caller]
    pub fn results(self, slot: usize, types: impl List<Type<'c>>) -> Self {
        self.result_slice(slot, types.into_slice().as_ref())
    }

    #[track_caller]
    fn result_slice(mut self, slot: usize, types: &[Type<'c>]) -> Self {
        let (context, start) = (self.context, self.parts().types.len());
        for r#type in types {
            self.parts().types.push(r#type.raw_in(context));
        }
        self.set_run(slot, start, start + types.len(), 0)
    }

    #[inline]
    #[track_caller]
    pub fn operand(mut self, slot: usize, value: Value<'c>) -> Self {
        let (value, start, now) = (value.live_in(self.context), self.parts().values.len(), self.now());
        self.parts().values.push(value);
        self.set_run(slot, start, start + 1, now)
    }

    #[inline]
    #[track_caller]
    pub fn optional_operand(self, slot: usize, value: impl Into<Option<Value<'c>>>) -> Self {
        self.operand_slice(slot, value.into().as_slice())
    }

    #[inline]
    #[track_caller]
    pub fn operands(self, slot: usize, values: impl List<Value<'c>>) -> Self {
        self.operand_slice(slot, values.into_slice().as_ref())
    }

    #[track_caller]
    fn operand_slice(mut self, slot: usize, values: &[Value<'c>]) -> Self {
        let (context, start, now) = (self.context, self.parts().values.len(), self.now());
        for value in values {
            self.parts().values.push(value.live_in(context));
        }
        self.set_run(slot, start, start + values.len(), now)
    }

    #[track_caller]
    pub fn nested_operands(mut self, slot: usize, lists: impl List<Vec<Value<'c>>>) -> Self {
        let lists = lists.into_vec();
        if let Arity::Nested(name) = self.definition.fields()[slot].arity {
            let lengths: Vec<_> = lists.iter().map(|list| list.len() as i32).collect();
            let lengths = i32::dense_array(self.context.raw(), &lengths);
            self.parts().lengths.push((name, lengths));
        }
        self.operand_slice(slot, &lists.concat())
    }

    #[inline]
    #[track_caller]
    pub fn region(self, slot: usize, region: Region<'c>) -> Self {
        self.regions(slot, [region])
    }

    #[track_caller]
    pub fn regions(mut self, slot: usize, regions: impl IntoIterator<Item = Region<'c>>) -> Self {
        let (context, start) = (self.context, self.parts().regions.len());
        for region in regions {
            let parts = self.parts();
            let first = parts.blocks.len();
            parts.blocks.extend(region.into_raw(context).map(Some));
            parts.regions.push(first..parts.blocks.len());
        }
        let end = self.parts().regions.len();
        self.set_run(slot, start, end, 0)
    }

    #[inline]
    #[track_caller]
    pub fn successor(self, slot: usize, block: BlockRef<'c>) -> Self {
        self.successor_slice(slot, &[block])
    }

    #[track_caller]
    pub fn successors(self, slot: usize, blocks: impl List<BlockRef<'c>>) -> Self {
        self.successor_slice(slot, blocks.into_slice().as_ref())
    }

    #[track_caller]
    fn successor_slice(mut self, slot: usize, blocks: &[BlockRef<'c>]) -> Self {
        let (context, start, now) = (self.context, self.parts().successors.len(), self.now());
        for block in blocks {
            self.parts().successors.push(block.live_in(context));
        }
        self.set_run(slot, start, start + blocks.len(), now)
    }

    #[inline]
    #[track_caller]
    pub fn attribute<K>(self, slot: usize, value: impl IntoAttribute<'c, K>) -> Self {
        let converted = value.into_attribute(Target::new(self.context, self.definition.fields()[slot].role.storage()));
        self.converted(slot, converted)
    }

    #[track_caller]
    fn converted(mut self, slot: usize, converted: Converted<'c>) -> Self {
        let attribute = self.accept(self.definition.fields()[slot].name, converted);
        self.parts().slots[slot] = attribute.map_or(Slot::Unset, Slot::Attribute);
        self
    }

    #[track_caller]
    pub fn discardable_attribute(mut self, name: &str, value: impl IntoAttribute<'c, kind::Any>) -> Self {
        let value = self.accept(name, value.into_attribute(Target::any(self.context)));
        self.parts().discardable.push((name.into(), value));
        self
    }

    /// Keeps a failed conversion for `build` to report.
    #[inline]
    #[track_caller]
    fn accept(&mut self, name: &str, converted: Converted<'c>) -> Option<raw::Attribute> {
        match converted {
            Ok(attribute) => Some(attribute?.raw_in(self.context)),
            Err(error) => {
                let message = format!("'{}' op attribute '{name}': {error}", self.definition.name());
                let error = Error::at(self.location.position(), message);
                self.parts().error.get_or_insert(error);
                None
            }
        }
    }

    #[track_caller]
    pub fn mixed(self, constants_slot: usize, values_slot: usize, list: impl MixedList<'c>) -> Self {
        let (constants, values) = mixed::split(list);
        let constants = Attribute::dense_array(self.context, &constants);
        self.converted(constants_slot, Ok(Some(constants))).operand_slice(values_slot, &values)
    }

    #[inline]
    #[track_caller]
    pub fn build<T: TypedOperation<'c>>(self) -> Operation<'c, T> {
        self.try_build().or_panic()
    }

    #[inline]
    #[track_caller]
    pub fn try_build<T: TypedOperation<'c>>(self) -> Result<Operation<'c, T>> {
        Ok(self.finish()?.assume())
    }

    #[inline]
    #[track_caller]
    pub fn insert<T: TypedOperation<'c>>(self, builder: Builder<'c>) -> T {
        T::wrap(Instance(self.insert_untyped(builder)))
    }

    #[track_caller]
    pub fn insert_value(self, builder: Builder<'c>) -> Value<'c> {
        self.insert_untyped(builder).result(0)
    }

    #[track_caller]
    fn insert_untyped(self, builder: Builder<'c>) -> OperationRef<'c> {
        builder.try_insert(self.finish().or_panic()).or_panic()
    }

    #[track_caller]
    pub fn finish(mut self) -> Result<Operation<'c>> {
        let (context, definition, location) = (self.context, self.definition, self.location);
        super::create::create(context, definition, location, self.parts())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let Some(mut parts) = self.parts.take() else { return };
        while let Some(block) = parts.blocks.pop() {
            block.into_iter().for_each(|block| self.context.forest.dispose(Node::Block(block)));
        }
        parts.slots.clear();
        parts.types.clear();
        parts.values.clear();
        parts.successors.clear();
        parts.regions.clear();
        parts.lengths.clear();
        parts.discardable.clear();
        parts.error = None;
        self.context.caches.drafts.borrow_mut().push(parts);
    }
}
