//! What a builder holds: the fields that have been set so far.

use super::{MixedList, create, mixed, parts::Parts};
use crate::{
    Builder, Context, Error, Result,
    definition::{Arity, OperationDefinition},
    error::OrPanic,
    ir::{
        Attribute, BlockRef, Converted, Instance, IntoAttribute, List, Location, Operation, OperationRef, Region,
        Target, Type, TypedOperation, Value, check_index, kind,
    },
    raw::{self, DenseArrayElement},
};
use std::slice;

/// An operation in the making. It is not generic, so all operations share its code, and it fits in two registers.
pub struct Draft<'c> {
    context: &'c Context,
    /// It is `None` only once the draft is finished.
    parts: Option<Box<Parts>>,
}

impl<'c> Draft<'c> {
    #[inline]
    #[track_caller]
    pub fn new<T: TypedOperation<'c>>(context: &'c Context, location: Location<'c>) -> Self {
        Self::of(T::definition(), context, location)
    }

    #[track_caller]
    pub fn of(definition: &'static OperationDefinition, context: &'c Context, location: Location<'c>) -> Self {
        Self { context, parts: Some(Parts::take(context, definition, location.raw_in(context))) }
    }

    #[inline(always)]
    fn parts(&mut self) -> &mut Parts {
        match &mut self.parts {
            Some(parts) => parts,
            None => unreachable!(),
        }
    }

    /// Returns the parts, to add something that is alive now.
    #[inline(always)]
    #[track_caller]
    fn current_parts(&mut self) -> &mut Parts {
        let context = self.context;
        let parts = self.parts();
        parts.check_alive(context);
        parts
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
    fn result_slice(mut self, slot: usize, mut types: &[Type<'c>]) -> Self {
        let (context, parts) = (self.context, self.parts());
        while let [r#type, rest @ ..] = types {
            parts.results.push(r#type.raw_in(context));
            types = rest;
        }
        parts.results.close(&mut parts.slots, slot);
        self
    }

    #[track_caller]
    pub fn operand(mut self, slot: usize, value: Value<'c>) -> Self {
        // The usual case makes no call, and so needs no frame.
        if let Some(parts) = &mut self.parts
            && let Some(value) = value.made_at(self.context, parts.stamp)
            && parts.operands.add_single(&mut parts.slots, slot, value)
        {
            return self;
        }
        self.rare_operand(slot, &value)
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn rare_operand(self, slot: usize, value: &Value<'c>) -> Self {
        self.operand_slice(slot, slice::from_ref(value))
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
    fn operand_slice(mut self, slot: usize, mut values: &[Value<'c>]) -> Self {
        let (context, parts) = (self.context, self.current_parts());
        while let [value, rest @ ..] = values {
            parts.operands.push(value.live_in(context));
            values = rest;
        }
        parts.operands.close(&mut parts.slots, slot);
        self
    }

    #[track_caller]
    pub fn nested_operands(mut self, slot: usize, lists: impl List<Vec<Value<'c>>>) -> Self {
        let lists = lists.into_vec();
        if let Arity::Nested(name) = self.parts().definition.fields()[slot].arity {
            let lengths: Vec<_> = lists.iter().map(|list| list.len() as i32).collect();
            let lengths = i32::dense_array(self.context.raw(), &lengths);
            self.parts().rest().lengths.push((name, lengths));
        }
        self.operand_slice(slot, &lists.concat())
    }

    #[track_caller]
    pub fn region(mut self, slot: usize, region: Region<'c>) -> Self {
        let (context, parts) = (self.context, self.parts());
        parts.rest().push_region(context, region);
        parts.rest.regions.close(&mut parts.slots, slot);
        self
    }

    #[inline]
    #[track_caller]
    pub fn regions(mut self, slot: usize, regions: impl IntoIterator<Item = Region<'c>>) -> Self {
        let (context, parts) = (self.context, self.parts());
        let rest = parts.rest();
        for region in regions {
            rest.push_region(context, region);
        }
        parts.rest.regions.close(&mut parts.slots, slot);
        self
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
        let (context, parts) = (self.context, self.current_parts());
        let rest = parts.rest();
        for block in blocks {
            rest.successors.push(block.live_in(context));
        }
        parts.rest.successors.close(&mut parts.slots, slot);
        self
    }

    #[inline]
    #[track_caller]
    pub fn attribute<K>(mut self, slot: usize, value: impl IntoAttribute<'c, K>) -> Self {
        let storage = self.parts().definition.fields()[slot].role.storage();
        let converted = value.into_attribute(Target::new(self.context, storage));
        self.converted(slot, converted)
    }

    #[track_caller]
    fn converted(mut self, slot: usize, converted: Converted<'c>) -> Self {
        let (context, parts) = (self.context, self.parts());
        if !parts.attributes.is_empty() {
            parts.attributes.retain(|&(given, _)| given != slot);
        }
        match converted {
            Ok(Some(attribute)) => parts.attributes.push((slot, attribute.raw_in(context))),
            Ok(None) => {}
            Err(error) => {
                let name = self.parts().definition.fields()[slot].name;
                self.fail(name, error);
            }
        }
        self
    }

    #[track_caller]
    pub fn discardable_attribute(mut self, name: &str, value: impl IntoAttribute<'c, kind::Any>) -> Self {
        let context = self.context;
        match value.into_attribute(Target::any(context)) {
            Ok(value) => self.parts().rest().discardable.push((name.into(), value.map(|value| value.raw_in(context)))),
            Err(error) => self.fail(name, error),
        }
        self
    }

    /// Keeps a failed conversion for `build` to report.
    #[cold]
    fn fail(&mut self, name: &str, error: Error) {
        let error = create::error(self.parts(), format_args!("attribute '{name}': {error}"));
        self.parts().rest().error.get_or_insert(error);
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
        Operation::own_as(self.context, self.create().or_panic())
    }

    #[inline]
    #[track_caller]
    pub fn try_build<T: TypedOperation<'c>>(self) -> Result<Operation<'c, T>> {
        Ok(Operation::own_as(self.context, self.create()?))
    }

    #[track_caller]
    pub fn finish(self) -> Result<Operation<'c>> {
        Ok(Operation::own(self.context, self.create()?))
    }

    #[inline]
    #[track_caller]
    pub fn insert<T: TypedOperation<'c>>(self, builder: Builder<'c>) -> T {
        T::wrap(Instance(self.insert_untyped(builder)))
    }

    #[track_caller]
    pub fn insert_value(self, builder: Builder<'c>) -> Value<'c> {
        let (context, operation) = (self.context, self.create().or_panic());
        builder.insert_unowned(context, operation);
        check_index("result", 0, operation.result_count());
        Value::wrap(context, operation.result(0))
    }

    #[track_caller]
    pub(crate) fn insert_untyped(self, builder: Builder<'c>) -> OperationRef<'c> {
        let (context, operation) = (self.context, self.create().or_panic());
        builder.insert_unowned(context, operation);
        OperationRef::wrap(context, operation)
    }

    /// Returns an operation that nothing owns yet.
    #[track_caller]
    fn create(mut self) -> Result<raw::Operation> {
        let (context, parts) = (self.context, self.current_parts());
        create::create(context, parts)
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if let Some(parts) = self.parts.take() {
            parts.give_back(self.context);
        }
    }
}
