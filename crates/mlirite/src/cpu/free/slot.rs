//! Ownership that is only known at run time.

use super::aliases::Aliases;
use crate::{
    Builder,
    cpu::lowered::{convert, descriptor},
    dialect::{
        arith,
        llvm::{self, ICmpPredicate},
        memref,
    },
    ir::{MemRefType, Type, Value},
};
use std::rc::Rc;

/// A variable that holds an allocation that the function must free, or null. No allocation is in two slots.
#[derive(Clone)]
pub struct Slot<'c> {
    variable: Value<'c>,
    /// The values that may refer to what it holds.
    pub aliases: Rc<Aliases<'c>>,
}

impl<'c> Slot<'c> {
    /// Creates an empty slot at the start of a function.
    pub fn new(b: Builder<'c>, aliases: Rc<Aliases<'c>>) -> Self {
        let pointer = Type::llvm_pointer(b.context());
        let slot = Self { variable: llvm::alloca(b, arith::constant(b, 1i64), pointer, pointer), aliases };
        slot.put(b, null(b));
        slot
    }

    pub fn put(&self, b: Builder<'c>, allocation: Value<'c>) {
        llvm::store(b, allocation, self.variable);
    }

    /// Returns what it holds, and empties it.
    pub fn take(&self, b: Builder<'c>) -> Value<'c> {
        let held = llvm::load(b, self.variable, Type::llvm_pointer(b.context()));
        self.put(b, null(b));
        held
    }

    /// Replaces what it holds if that is a certain allocation, and returns whether it was.
    pub fn exchange(&self, b: Builder<'c>, old: Value<'c>, new: Value<'c>) -> Value<'c> {
        let held = llvm::load(b, self.variable, Type::llvm_pointer(b.context()));
        // A caller's buffer has no allocation, and must not match an empty slot.
        let is_full = llvm::icmp(b, ICmpPredicate::Ne, held, null(b));
        let is_match = arith::andi(b, is_full, llvm::icmp(b, ICmpPredicate::Eq, held, old));
        self.put(b, llvm::select(b, is_match, new, held));
        is_match
    }
}

pub fn null(b: Builder) -> Value {
    llvm::mlir_zero(b, Type::llvm_pointer(b.context()))
}

/// Returns the pointer that `malloc` gave for a buffer, which all its views share.
pub fn allocation<'c>(b: Builder<'c>, buffer: Value<'c>) -> Value<'c> {
    let pointer = Type::llvm_pointer(b.context());
    if let Some(ranked) = buffer.r#type().cast::<MemRefType>() {
        return llvm::extractvalue(b, convert(b, buffer, descriptor(ranked)), [0], pointer);
    }
    let unranked = convert(b, buffer, Type::llvm_struct(b.context(), [Type::i64(b.context()), pointer]));
    llvm::load(b, llvm::extractvalue(b, unranked, [1], pointer), pointer)
}

/// Frees an allocation, which may be null.
pub fn free<'c>(b: Builder<'c>, allocation: Value<'c>) {
    let bytes = MemRefType::new([0; 0], Type::i8(b.context())).expect("a memref can hold a byte");
    let descriptor = llvm::insertvalue(b, llvm::mlir_poison(b, descriptor(bytes)), allocation, [0]);
    memref::dealloc(b, convert(b, descriptor, *bytes));
}
