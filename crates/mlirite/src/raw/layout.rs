//! Reads of the fields that every walk and getter needs, without a call.
//!
//! C++ inlines these accessors, and the C API cannot. The bridge's `layout.cpp` does not compile unless the offsets here
//! are those of the installed headers, and the test below compares each read, bit fields included, with the C API's.

use super::{Attribute, Block, Identifier, Operation, OperationKind, Properties, Type, Value};
use std::{ffi::c_void, ptr::NonNull, slice};

#[repr(C)]
struct OperationHeader {
    previous: usize,
    next: Option<Operation>,
    block: Option<Block>,
    location: usize,
    order: u32,
    result_count: u32,
    successor_count: u32,
    /// From the lowest bit: 23 for the number of regions, one if an `OperandList` follows, 8 for the words of properties.
    counts: u32,
    kind: OperationKind,
    attributes: usize,
}

#[repr(C)]
struct OperandList {
    capacity: u32,
    count: u32,
    /// The value is the last word of an operand.
    operands: *const [Value; 4],
}

const REGION_BITS: u32 = 23;
/// Where a block keeps the node that both ends of its list of operations link to.
const BLOCK_SENTINEL: usize = 32;
/// Results lie before their operation, in reverse. This many take two words each, and the rest three.
const SHORT_RESULTS: usize = 6;

impl Operation {
    #[inline(always)]
    fn header(self) -> *const OperationHeader {
        self.0.as_ptr() as _
    }

    #[inline(always)]
    fn counts(self) -> u32 {
        // SAFETY: the operation is alive, and starts with its header.
        unsafe { (*self.header()).counts }
    }

    #[inline(always)]
    pub fn kind(self) -> OperationKind {
        // SAFETY: as for `counts`.
        unsafe { (*self.header()).kind }
    }

    #[inline(always)]
    pub fn block(self) -> Option<Block> {
        // SAFETY: as for `counts`.
        unsafe { (*self.header()).block }
    }

    #[inline(always)]
    pub fn is_in(self, block: Block) -> bool {
        matches!(self.block(), Some(own) if own.address() == block.address())
    }

    /// Starts loading the memory where the operations that follow it most likely lie, having been allocated after it.
    #[inline(always)]
    pub fn prefetch_followers(self) {
        #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
        for line in 32..36 {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: a prefetch of any address is harmless.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(self.0.as_ptr().wrapping_byte_add(64 * line).cast()) }
        }
    }

    /// Returns the next operation in its block, if it is in one.
    #[inline(always)]
    pub fn next(self) -> Option<Operation> {
        // SAFETY: as for `counts`.
        let (block, next) = unsafe { ((*self.header()).block, (*self.header()).next) };
        match (block, next) {
            (Some(block), Some(next)) if next.address() != block.address() + BLOCK_SENTINEL => Some(next),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn region_count(self) -> usize {
        (self.counts() & ((1 << REGION_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub fn result_count(self) -> usize {
        // SAFETY: as for `counts`.
        unsafe { (*self.header()).result_count as usize }
    }

    #[inline(always)]
    pub fn result(self, index: usize) -> Value {
        let words = if index < SHORT_RESULTS { 2 * (index + 1) } else { 3 * (index + 1) - SHORT_RESULTS };
        // SAFETY: the index is in bounds, so the result is part of the operation's allocation.
        Value(unsafe { self.0.byte_sub(words * 8) })
    }

    /// An operation that is declared to take no operands has no list of them.
    #[inline(always)]
    pub fn has_operand_list(self) -> bool {
        self.counts() >> REGION_BITS & 1 == 1
    }

    #[inline(always)]
    pub fn operand_count(self) -> usize {
        if self.has_operand_list() {
            // SAFETY: the list follows the header when the bit says so.
            unsafe { (*self.header().add(1).cast::<OperandList>()).count as usize }
        } else {
            0
        }
    }

    #[inline(always)]
    pub fn operand(self, index: usize) -> Value {
        // SAFETY: the index is in bounds, so there is a list. No operand is null outside destruction.
        unsafe { *(*self.header().add(1).cast::<OperandList>()).operands.add(index).cast::<Value>().add(3) }
    }

    #[inline(always)]
    pub fn properties_storage(self) -> Properties {
        let offset = size_of::<OperationHeader>() + if self.has_operand_list() { size_of::<OperandList>() } else { 0 };
        // SAFETY: the properties follow the header and the list of operands.
        if self.property_words() > 0 { Some(unsafe { self.0.byte_add(offset) }) } else { None }
    }

    #[inline(always)]
    fn property_words(self) -> usize {
        (self.counts() >> (REGION_BITS + 1)) as usize
    }

    /// Finds where operations of this kind keep an inherent attribute, by seeing which words MLIR changes to store a value
    /// that the kind accepts. The attribute is left absent, so the operation must be a scratch one, created with no properties to copy.
    pub fn find_place(self, name: Identifier, value: Attribute) -> Option<Place> {
        let storage = self.properties_storage()?.cast::<usize>();
        let words_with = |value| {
            self.set_inherent(name, value);
            // SAFETY: the storage has that many words, and C++ has zeroed them, padding too.
            unsafe { slice::from_raw_parts(storage.as_ptr(), self.property_words()).to_vec() }
        };
        let (present, absent) = (words_with(Some(value)), words_with(None));
        let changed: Vec<_> = (0..present.len()).filter(|&word| present[word] != absent[word]).collect();
        let word = *changed.first().filter(|&&word| (present[word], absent[word]) == (value.address(), 0))?;
        Some(Place { word: word as u8, is_whole: changed.len() == 1 })
    }

    /// The place must have been found for this kind of operation.
    #[inline(always)]
    pub fn read_inherent(self, place: Place) -> Option<Attribute> {
        // SAFETY: that word holds an attribute, or null.
        unsafe { *self.properties_storage()?.cast::<Option<Attribute>>().add(place.word.into()).as_ptr() }
    }

    /// The place must be a whole one that was found for this kind of operation, and the kind must accept the value.
    #[inline(always)]
    pub fn write_inherent(self, place: Place, value: Attribute) {
        if let Some(storage) = self.properties_storage() {
            // SAFETY: this is all that MLIR does to store such a value.
            unsafe { storage.cast::<Attribute>().add(place.word.into()).write(value) }
        }
    }
}

/// Where an inherent attribute lies within an operation's properties.
#[derive(Clone, Copy)]
pub struct Place {
    word: u8,
    /// Whether MLIR stores nothing beside it. For an attribute that is known by an interface, it does.
    pub is_whole: bool,
}

impl Value {
    #[inline(always)]
    pub fn get_type(self) -> Type {
        // SAFETY: a value's second word is its type, which is never null, with its kind in the low three bits.
        unsafe {
            Type(NonNull::new_unchecked((*self.0.as_ptr().cast::<*mut c_void>().add(1)).map_addr(|bits| bits & !7)))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Context, ir::Module};
    use mlirite_sys::*;

    #[test]
    fn each_read_agrees_with_the_c_api() {
        let context = Context::new();
        context.allow_unregistered_dialects(true);
        let text = r#"
            %many:9 = "a.b"() <{p}> ({}, {^entry(%x: i7): "a.c"(%x, %many#8, %many#5) : (i7, i9, i6) -> ()}, {})
                : () -> (i1, i2, i3, i4, i5, i6, i7, i8, i9)
            module @inner {}"#;
        let (module, mut count) = (Module::parse(&context, text).unwrap(), 0);
        module.walk(|operation| {
            let (ours, theirs) = (operation.live(), operation.live().c());
            count += 1;
            // SAFETY: the operation is alive, and each index is below the count that the C API gives.
            unsafe {
                assert_eq!(
                    ours.kind().c(),
                    mliriteOperationNameGet(context.raw().c(), mlirIdentifierStr(mlirOperationGetName(theirs)))
                );
                assert_eq!(ours.block(), super::Block::new(mlirOperationGetBlock(theirs)));
                assert_eq!(
                    ours.next(),
                    ours.block().and_then(|_| super::Operation::new(mlirOperationGetNextInBlock(theirs)))
                );
                assert_eq!(ours.region_count() as isize, mlirOperationGetNumRegions(theirs));
                assert_eq!(
                    ours.properties_storage(),
                    std::ptr::NonNull::new(mliriteOperationGetPropertiesStorage(theirs))
                );
                let results =
                    (0..mlirOperationGetNumResults(theirs)).map(|index| mlirOperationGetResult(theirs, index));
                let operands =
                    (0..mlirOperationGetNumOperands(theirs)).map(|index| mlirOperationGetOperand(theirs, index));
                let values = results.chain(operands).map(|value| (value, mlirValueGetType(value)));
                assert!(
                    ours.results().chain(ours.operands()).map(|value| (value.c(), value.get_type().c())).eq(values)
                );
            }
        });
        assert_eq!(count, 4);
    }
}
