//! Values as they will be in the `llvm` dialect.

use crate::{
    Builder,
    dialect::builtin,
    ir::{List, MemRefType, Type, Value},
};

/// Returns the struct that a memref becomes: its allocation, data, offset, sizes and strides.
pub fn descriptor(memref: MemRefType) -> Type {
    let (context, rank) = (memref.context(), memref.rank());
    let (pointer, i64) = (Type::llvm_pointer(context), Type::i64(context));
    let list = Type::llvm_array(rank as u64, i64);
    Type::llvm_struct(context, &[pointer, pointer, i64, list, list][..if rank == 0 { 3 } else { 5 }])
}

/// Converts between a type and what it is lowered to. The conversion cancels out in the end.
pub fn convert<'c>(b: Builder<'c>, value: Value<'c>, to: impl List<Type<'c>>) -> Value<'c> {
    builtin::unrealized_conversion_cast(b, value, to).result(0)
}
