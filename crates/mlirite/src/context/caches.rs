//! Answers from MLIR that building and reading ask for again and again.

use crate::{
    dialect::support::Parts,
    ir::Memo,
    raw,
    recent::{Recent, Short},
};
use std::cell::Cell;

pub(crate) struct Caches {
    pub empty_dictionary: raw::Attribute,
    pub module_kind: raw::OperationKind,
    /// By the address of a `std::panic::Location`.
    pub callers: Recent<Short, raw::Location, 512>,
    /// The values that have passed a field's constraint, by the address of its `ResolvedAttribute`.
    pub accepted: Recent<Short, (), 1024>,
    /// The type that an attribute has or holds.
    pub attribute_types: Recent<Short, raw::Type, 1024>,
    /// The element of a type, if it is a shaped one.
    pub elements: Recent<Short, Option<raw::Type>, 64>,
    /// Segment sizes as an attribute, by their count and by themselves, packed.
    pub segments: Recent<Short, raw::Attribute, 64>,
    /// The hash of the name of a kind of operation.
    pub name_hashes: Recent<Short, u64, 256>,
    pub memo: Memo,
    pub drafts: Cell<Option<Box<Parts>>>,
}

impl Caches {
    pub fn new(context: raw::Context) -> Self {
        Self {
            empty_dictionary: raw::Attribute::dictionary(context, &[]),
            module_kind: context.operation_kind("builtin.module"),
            callers: Recent::default(),
            accepted: Recent::default(),
            attribute_types: Recent::default(),
            elements: Recent::default(),
            segments: Recent::default(),
            name_hashes: Recent::default(),
            memo: Default::default(),
            drafts: Cell::default(),
        }
    }
}
