//! What the compiler reads from the MLIR that it is given.

use crate::raw::Type;
use mlirite_sys::*;

/// Tells whether a ranked memref type has the identity layout.
pub fn is_row_major(memref: Type) -> bool {
    // SAFETY: it is a ranked memref type.
    unsafe { mlirAffineMapIsIdentity(mlirMemRefTypeGetAffineMap(memref.c())) }
}

/// Returns the strides and the offset of a ranked memref type, if its layout has them.
pub fn strides_and_offset(memref: Type) -> Option<(Vec<i64>, i64)> {
    let (mut strides, mut offset) = (vec![0; memref.shaped_rank() as usize], 0);
    // SAFETY: there is room for each stride.
    let result = unsafe { mlirMemRefTypeGetStridesAndOffset(memref.c(), strides.as_mut_ptr(), &mut offset) };
    (result.value != 0).then_some((strides, offset))
}
