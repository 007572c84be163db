//! Numbers and pointers.

use super::{Argument, Fit, Frame, Output};
use crate::execution::signature::{ElementType, Kind, Slot};

/// A number or a raw pointer, alone or as the element of a buffer.
///
/// Signless integers take either sign, `index` takes any 64-bit integer, and `i1` takes `bool`. With the feature
/// `half`, `f16` and `bf16` take that crate's types.
///
/// # Safety
///
/// The type must be laid out and passed as its element is, and every value of the element must be one of the type.
pub unsafe trait Scalar: Copy + 'static {
    /// What it is to compiled code.
    const ELEMENT: ElementType;
}

macro_rules! scalars {
    ($($rust:ty: $element:ident),*) => {$(
        // SAFETY: it is the same number in Rust and in LLVM.
        unsafe impl Scalar for $rust {
            const ELEMENT: ElementType = ElementType::$element;
        }
    )*};
}

scalars! {
    bool: Bool, i8: I8, i16: I16, i32: I32, i64: I64, i128: I128, isize: I64, u8: U8, u16: U16, u32: U32, u64: U64,
    u128: U128, usize: U64, f32: F32, f64: F64
}

#[cfg(feature = "half")]
scalars!(half::f16: F16, half::bf16: BF16);

// SAFETY: a pointer to a sized type is an address.
unsafe impl<T: 'static> Scalar for *const T {
    const ELEMENT: ElementType = ElementType::Pointer;
}

// SAFETY: as above.
unsafe impl<T: 'static> Scalar for *mut T {
    const ELEMENT: ElementType = ElementType::Pointer;
}

/// Tells whether Rust's C convention and LLVM's plain one surely agree. Platforms differ on the others.
const fn is_direct(element: ElementType) -> bool {
    use ElementType::*;
    matches!(element, Bool | I32 | I64 | U32 | U64 | F32 | F64 | Pointer)
}

fn check(slot: &Slot, element: ElementType) -> Fit {
    match slot.kind {
        Kind::Scalar(number) if number.accepts(element) => Ok(()),
        _ => Err(String::new()),
    }
}

impl<T: Scalar> Argument for T {
    type Value<'a> = T;

    const IS_DIRECT: bool = is_direct(T::ELEMENT);

    fn check(slot: &Slot) -> Fit {
        check(slot, T::ELEMENT)
    }

    #[inline]
    fn write(value: T, _: &Slot, frame: &mut Frame) -> Fit {
        frame.write(value);
        Ok(())
    }
}

impl<T: Scalar> Output for T {
    const IS_DIRECT: bool = is_direct(T::ELEMENT);

    fn check(slot: &Slot) -> Fit {
        check(slot, T::ELEMENT)
    }

    #[inline]
    fn read(_: &Slot, frame: &mut Frame) -> T {
        frame.read()
    }
}
