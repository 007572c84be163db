//! What ODS says of a dialect and its operations, as the static tables that `mlirite-ods` writes.
//!
//! ```
//! use mlirite::{Context, definition::Role};
//!
//! let addi = Context::new().definition("arith.addi").unwrap();
//! let operands = addi.fields().iter().filter(|field| matches!(field.role, Role::Operand(_)));
//! assert!(operands.map(|field| field.name).eq(["lhs", "rhs"]));
//! ```

mod field;

pub use field::*;

use crate::{
    Context, Result,
    ir::{OperationRef, Type},
};
use std::{
    fmt,
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

/// A dialect and its operations.
pub struct DialectDefinition {
    name: &'static str,
    operations: &'static [OperationDefinition],
    pub(crate) registration: Option<fn(&Context) -> Result<()>>,
}

impl DialectDefinition {
    /// The operations must be sorted by name.
    #[doc(hidden)]
    pub const fn new(name: &'static str, operations: &'static [OperationDefinition]) -> Self {
        Self { name, operations, registration: None }
    }

    /// Names the function that tells MLIR of a dialect that it does not ship, once per context.
    #[doc(hidden)]
    pub const fn with_registration(mut self, registration: fn(&Context) -> Result<()>) -> Self {
        self.registration = Some(registration);
        self
    }

    /// Returns the namespace, such as `arith`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns the operations, sorted by name.
    pub fn operations(&self) -> &'static [OperationDefinition] {
        self.operations
    }

    /// Returns the operation with a full name, such as `arith.addi`.
    pub fn operation(&self, name: &str) -> Option<&'static OperationDefinition> {
        self.operations.binary_search_by_key(&name, |operation| operation.name).ok().map(|at| &self.operations[at])
    }
}

/// An operation's fields and conventions.
pub struct OperationDefinition {
    name: &'static str,
    name_hash: u64,
    dialect: &'static DialectDefinition,
    fields: &'static [Field],
    /// Results, operands, regions and successors.
    pub(crate) groups: [Group; 4],
    /// How many of its attributes must be given.
    pub(crate) required_attributes: usize,
    pub(crate) terminator: Option<&'static str>,
    pub(crate) body_builder: Option<fn(OperationRef) -> Result<()>>,
    pub(crate) inference: Option<Inference>,
    key: AtomicUsize,
}

/// Finds the result types of an operation that has all else, in place of MLIR.
type Inference = for<'c> fn(OperationRef<'c>) -> Result<Vec<Type<'c>>>;

/// The fields of one role, which share one list in the operation.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub start: usize,
    pub end: usize,
    /// How many of the fields hold other than exactly one element.
    pub variable: usize,
    /// The attribute that holds each field's length. Without one, the variable fields are equally long.
    pub segments: Option<&'static str>,
}

impl Group {
    pub const RESULTS: usize = 0;
    pub const OPERANDS: usize = 1;
    pub const REGIONS: usize = 2;
    pub const SUCCESSORS: usize = 3;

    #[inline]
    pub fn slots(&self) -> Range<usize> {
        self.start..self.end
    }
}

impl OperationDefinition {
    /// Returns the name, such as `arith.addi`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns the dialect that defines it.
    pub fn dialect(&self) -> &'static DialectDefinition {
        self.dialect
    }

    /// Returns its results, operands, regions, successors and attributes, in that order.
    #[inline(always)]
    pub fn fields(&self) -> &'static [Field] {
        self.fields
    }

    #[inline(always)]
    pub(crate) fn attribute_start(&self) -> usize {
        self.groups[Group::SUCCESSORS].end
    }

    #[inline]
    pub(crate) fn attribute_slots(&self) -> Range<usize> {
        self.attribute_start()..self.fields.len()
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&'static Field> {
        self.fields[self.attribute_slots()].iter().find(|field| field.name == name)
    }

    /// Returns a field's part of the `total` elements that its group has, given the segment sizes if the group has any.
    pub(crate) fn locate(&self, slot: usize, total: usize, sizes: Option<&[i32]>) -> Option<Range<usize>> {
        let group = &self.groups[self.fields[slot].role.group()];
        let (mut start, mut size) = (0, 0);
        for earlier in group.start..=slot {
            start += size;
            size = match (group.segments, self.fields[earlier].arity) {
                (Some(_), _) => usize::try_from(*sizes?.get(earlier - group.start)?).ok()?,
                (None, Arity::One) => 1,
                (None, _) => total.checked_sub(group.slots().len() - group.variable)? / group.variable,
            };
        }
        (start + size <= total).then_some(start..start + size)
    }

    /// Returns the small number by which contexts index their caches, or zero if no context has needed one yet.
    #[inline(always)]
    pub(crate) fn key(&self) -> usize {
        self.key.load(Ordering::Relaxed)
    }

    /// Returns its key, which is no other definition's, and not zero.
    pub(crate) fn assign_key(&self) -> usize {
        if self.key() != 0 {
            return self.key();
        }
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        let fresh = NEXT.fetch_add(1, Ordering::Relaxed);
        self.key.compare_exchange(0, fresh, Ordering::Relaxed, Ordering::Relaxed).err().unwrap_or(fresh)
    }
}

#[doc(hidden)]
impl OperationDefinition {
    /// Lets `dispatch!` rule out a kind with one comparison.
    #[inline(always)]
    pub fn name_hash(&self) -> u64 {
        self.name_hash
    }

    pub const fn with_result_segments(mut self) -> Self {
        self.groups[Group::RESULTS].segments = Some("resultSegmentSizes");
        self
    }

    pub const fn with_operand_segments(mut self) -> Self {
        self.groups[Group::OPERANDS].segments = Some("operandSegmentSizes");
        self
    }

    pub const fn with_terminator(mut self, name: &'static str) -> Self {
        self.terminator = Some(name);
        self
    }

    pub const fn with_inference(mut self, function: Inference) -> Self {
        self.inference = Some(function);
        self
    }

    pub const fn with_body_builder(mut self, function: fn(OperationRef) -> Result<()>) -> Self {
        self.body_builder = Some(function);
        self
    }
}

/// FNV-1a, which can run at compile time.
pub(crate) const fn hash_name(mut name: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    while let [byte, rest @ ..] = name {
        (hash, name) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), rest);
    }
    hash
}

/// Defines an operation. The fields must be in the order of [`OperationDefinition::fields`].
#[doc(hidden)]
pub const fn operation(
    name: &'static str,
    dialect: &'static DialectDefinition,
    fields: &'static [Field],
) -> OperationDefinition {
    let mut groups = [Group { start: 0, end: 0, variable: 0, segments: None }; 4];
    let (mut group, mut slot) = (0, 0);
    while group < groups.len() {
        groups[group].start = slot;
        while slot < fields.len() && fields[slot].role.group() == group {
            groups[group].variable += !matches!(fields[slot].arity, Arity::One) as usize;
            slot += 1;
        }
        groups[group].end = slot;
        group += 1;
    }
    let mut required_attributes = 0;
    while slot < fields.len() {
        required_attributes += matches!(fields[slot].arity, Arity::One) as usize;
        slot += 1;
    }
    OperationDefinition {
        name,
        name_hash: hash_name(name.as_bytes()),
        dialect,
        fields,
        groups,
        required_attributes,
        terminator: None,
        body_builder: None,
        inference: None,
        key: AtomicUsize::new(0),
    }
}

impl fmt::Debug for DialectDefinition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl fmt::Debug for OperationDefinition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
