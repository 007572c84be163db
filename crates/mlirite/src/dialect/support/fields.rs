//! Reads and writes the fields of an existing operation, which need not be valid.

use super::{Mixed, mixed};
use crate::{
    Result,
    definition::{Arity, Field, Group, OperationDefinition, Role},
    error::OrPanic,
    ir::{
        Attribute, BlockRef, IntoAttribute, List, OperationRef, RegionRef, Target, TypedOperation, Value, Values,
        kind::{self, Kind},
    },
};
use std::ops::Range;

/// An operation with its definition. Each method takes a field's slot, and panics if the operation lacks that field.
#[derive(Clone, Copy)]
pub struct Fields<'c> {
    operation: OperationRef<'c>,
    definition: &'static OperationDefinition,
}

#[inline]
pub fn fields<'c, T: TypedOperation<'c>>(view: T) -> Fields<'c> {
    Fields { operation: *view, definition: T::definition() }
}

impl<'c> Fields<'c> {
    /// Pairs an operation whose kind is known only at run time with its definition, if it has one.
    #[track_caller]
    pub fn of(operation: OperationRef<'c>) -> Option<Self> {
        Some(Self { operation, definition: operation.definition()? })
    }

    #[inline]
    fn field(self, slot: usize) -> &'static Field {
        &self.definition.fields()[slot]
    }

    #[inline]
    #[track_caller]
    fn expect<T>(self, slot: usize, found: Option<T>) -> T {
        match found {
            Some(found) => found,
            None => self.malformed(slot),
        }
    }

    #[cold]
    #[track_caller]
    fn malformed(self, slot: usize) -> ! {
        panic!("{}", self.operation.error(format!("is malformed, and has no valid '{}'", self.field(slot).name)))
    }

    /// Returns a field's part of the `total` elements that its group has.
    #[inline]
    #[track_caller]
    fn range(self, group: usize, slot: usize, total: usize) -> Range<usize> {
        // The usual variadic field is the last, and the only one.
        let Group { start, end, variable: 1, segments: None } = self.definition.groups[group] else {
            return self.general_range(group, slot, total);
        };
        match self.field(end - 1).arity {
            Arity::One => self.general_range(group, slot, total),
            _ => self.expect(
                slot,
                (end - 1 - start <= total)
                    .then(|| slot - start..if slot + 1 == end { total } else { slot - start + 1 }),
            ),
        }
    }

    #[track_caller]
    fn general_range(self, group: usize, slot: usize, total: usize) -> Range<usize> {
        let sizes = self.definition.groups[group].segments.and_then(|name| self.sizes(name));
        self.expect(slot, self.definition.locate(slot, total, sizes))
    }

    fn sizes(self, name: &str) -> Option<&'c [i32]> {
        Attribute::wrap(self.operation.context(), self.operation.live().attribute(name)?).cast()
    }

    #[inline]
    #[track_caller]
    fn values(self, group: usize, slot: usize, all: Values<'c>) -> Values<'c> {
        self.expect(slot, all.slice(self.range(group, slot, all.len())))
    }

    #[inline]
    #[track_caller]
    pub fn result(self, slot: usize) -> Value<'c> {
        self.expect(slot, self.optional_result(slot))
    }

    #[inline]
    #[track_caller]
    pub fn optional_result(self, slot: usize) -> Option<Value<'c>> {
        self.results(slot).get(0)
    }

    #[inline]
    #[track_caller]
    pub fn results(self, slot: usize) -> Values<'c> {
        self.values(Group::RESULTS, slot, self.operation.results())
    }

    #[inline]
    #[track_caller]
    pub fn operand(self, slot: usize) -> Value<'c> {
        self.expect(slot, self.optional_operand(slot))
    }

    #[inline]
    #[track_caller]
    pub fn optional_operand(self, slot: usize) -> Option<Value<'c>> {
        self.operands(slot).get(0)
    }

    #[inline]
    #[track_caller]
    pub fn operands(self, slot: usize) -> Values<'c> {
        self.values(Group::OPERANDS, slot, self.operation.operands())
    }

    #[track_caller]
    pub fn nested_operands(self, slot: usize) -> Vec<Values<'c>> {
        let Arity::Nested(name) = self.field(slot).arity else { self.malformed(slot) };
        let (all, mut end) = (self.operands(slot), 0);
        let lists = self.sizes(name).unwrap_or_default().iter().map(|&size| {
            let start = end;
            end += usize::try_from(size).ok()?;
            all.slice(start..end)
        });
        self.expect(slot, lists.collect())
    }

    #[track_caller]
    pub fn region(self, slot: usize) -> RegionRef<'c> {
        self.operation.region(self.range(Group::REGIONS, slot, self.operation.regions().len()).start)
    }

    #[track_caller]
    pub fn regions(self, slot: usize) -> Vec<RegionRef<'c>> {
        let range = self.range(Group::REGIONS, slot, self.operation.regions().len());
        range.map(|index| self.operation.region(index)).collect()
    }

    #[track_caller]
    pub fn successor(self, slot: usize) -> BlockRef<'c> {
        self.operation.successor(self.range(Group::SUCCESSORS, slot, self.operation.live().successor_count()).start)
    }

    #[track_caller]
    pub fn successors(self, slot: usize) -> Vec<BlockRef<'c>> {
        let range = self.range(Group::SUCCESSORS, slot, self.operation.live().successor_count());
        range.map(|index| self.operation.successor(index)).collect()
    }

    /// Returns what an attribute or a property holds, untyped.
    #[inline]
    #[track_caller]
    pub fn stored(self, slot: usize) -> Option<Attribute<'c>> {
        let (context, operation) = (self.operation.context(), self.operation.live());
        let (resolved, field) = match context.resolve(self.definition) {
            Ok(resolved) if resolved.kind.address() == operation.kind().address() => (resolved, self.field(slot)),
            _ => self.malformed(slot),
        };
        let attribute = match field.role {
            Role::Property(_) => {
                operation.properties().filter(|all| all.is_dictionary())?.dictionary_find(field.name)?
            }
            _ => resolved.read(operation, &resolved.attributes[slot - self.definition.attribute_start()])?,
        };
        Some(Attribute::wrap(context, attribute))
    }

    #[inline]
    #[track_caller]
    pub fn attribute<K: Kind<'c>>(self, slot: usize) -> K::Plain {
        self.expect(slot, self.optional_attribute::<K>(slot))
    }

    #[inline]
    #[track_caller]
    pub fn optional_attribute<K: Kind<'c>>(self, slot: usize) -> Option<K::Plain> {
        Some(self.expect(slot, K::read(self.stored(slot)?, self.field(slot).role.storage())))
    }

    #[track_caller]
    pub fn flag(self, slot: usize) -> bool {
        self.stored(slot).is_some_and(|attribute| attribute.raw.is_unit())
    }

    #[track_caller]
    pub fn mixed(self, constants: usize, values: usize) -> Vec<Mixed<'c>> {
        let constants = self.optional_attribute::<kind::DenseArray<i64>>(constants).unwrap_or_default();
        self.expect(values, mixed::join(constants, self.operands(values)))
    }

    #[track_caller]
    pub fn set_operand(self, slot: usize, value: Value<'c>) {
        self.splice(slot, &[value]);
    }

    #[track_caller]
    pub fn set_optional_operand(self, slot: usize, value: impl Into<Option<Value<'c>>>) {
        self.splice(slot, value.into().as_slice());
    }

    #[track_caller]
    pub fn set_operands(self, slot: usize, values: impl List<Value<'c>>) {
        self.splice(slot, values.into_slice().as_ref());
    }

    #[track_caller]
    pub fn set_nested_operands(self, slot: usize, lists: impl List<Vec<Value<'c>>>) {
        let Arity::Nested(name) = self.field(slot).arity else { self.malformed(slot) };
        let lists = lists.into_vec();
        self.splice(slot, &lists.concat());
        self.set_sizes(name, &lists.iter().map(|list| list.len() as i32).collect::<Vec<_>>());
    }

    /// Replaces a field's operands, and keeps the segment sizes right.
    #[track_caller]
    fn splice(self, slot: usize, values: &[Value<'c>]) {
        let mut operands = self.operation.operands().to_vec();
        operands.splice(self.range(Group::OPERANDS, slot, operands.len()), values.iter().copied());
        self.operation.set_operands(operands);
        let group = &self.definition.groups[Group::OPERANDS];
        if let Some(name) = group.segments {
            let mut sizes = self.expect(slot, self.sizes(name)).to_vec();
            sizes[slot - group.start] = values.len() as i32;
            self.set_sizes(name, &sizes);
        }
    }

    #[track_caller]
    fn set_sizes(self, name: &str, sizes: &[i32]) {
        self.operation.write_attribute(name, Some(Attribute::dense_array(self.operation.context(), sizes))).or_panic();
    }

    #[track_caller]
    pub fn set_attribute<K>(self, slot: usize, value: impl IntoAttribute<'c, K>) -> Result<()> {
        let field = self.field(slot);
        let value = value.into_attribute(Target::new(self.operation.context(), field.role.storage()))?;
        self.operation.write_attribute(field.name, value)
    }
}
