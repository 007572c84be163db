//! The Rust types that stand for a function's arguments and results.
//!
//! The traits' hidden items name private types, so no other crate can implement them.

use super::Frame;
use crate::execution::signature::{Signature, Slot};
use std::{any::type_name, mem};

/// Whether a Rust type or value fits a slot. An error is the reason, which may be empty.
pub type Fit = Result<(), String>;

/// The index of an argument whose value does not fit, and what was given.
pub type Misfit = (usize, String);

/// A type that can be passed to compiled code.
///
/// | Rust | MLIR |
/// |---|---|
/// | a [`Scalar`](super::Scalar) | an integer, `index`, a float or `!llvm.ptr` |
/// | `&[T]`, [`View`](super::View), [`&Buffer<T>`](super::Buffer), `ndarray::ArrayView` | a tensor, or a memref that is only read |
/// | `&mut [T]`, [`ViewMut`](super::ViewMut), `&mut Buffer<T>`, `ndarray::ArrayViewMut` | a memref |
/// | [`Csr`](super::Csr), [`Csc`](super::Csc), [`SparseVector`](super::SparseVector), `sprs::CsMatViewI` | a sparse tensor |
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be passed to compiled code")]
pub trait Argument {
    /// The type with any lifetime, so that each call borrows anew.
    type Value<'a>;

    #[doc(hidden)]
    const IS_DIRECT: bool = false;

    #[doc(hidden)]
    fn check(slot: &Slot) -> Fit;

    /// Writes a value for a slot that passed the check. An error describes the value.
    #[doc(hidden)]
    fn write(value: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit;
}

/// A type that compiled code can return: a [`Scalar`](super::Scalar), a [`Buffer`](super::Buffer) or a
/// [`CompressedBuffer`](super::CompressedBuffer).
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be returned from compiled code")]
pub trait Output: Sized {
    #[doc(hidden)]
    const IS_DIRECT: bool = false;

    #[doc(hidden)]
    fn check(slot: &Slot) -> Fit;

    #[doc(hidden)]
    fn read(slot: &Slot, frame: &mut Frame) -> Self;
}

/// All the arguments of a function: `()`, one [`Argument`], or a tuple of up to 16.
pub trait Arguments {
    /// The types with any lifetime.
    type Values<'a>;

    #[doc(hidden)]
    const IS_DIRECT: bool;

    #[doc(hidden)]
    fn check_all(slots: &[Slot]) -> Fit;

    #[doc(hidden)]
    fn write_all(values: Self::Values<'_>, slots: &[Slot], frame: &mut Frame) -> Result<(), Misfit>;

    /// # Safety
    ///
    /// The address must be of a C function that takes these values and returns an `R`.
    #[doc(hidden)]
    unsafe fn call_directly<R>(values: Self::Values<'_>, address: usize) -> R;
}

/// All the results of a function: `()`, one [`Output`], or a tuple of up to 16.
pub trait Results: Sized {
    #[doc(hidden)]
    const IS_DIRECT: bool;

    #[doc(hidden)]
    fn check_all(slots: &[Slot]) -> Fit;

    #[doc(hidden)]
    fn read_all(slots: &[Slot], frame: &mut Frame) -> Self;
}

/// Checks Rust types against a signature.
pub fn check_signature<A: Arguments, R: Results>(signature: &Signature) -> Fit {
    A::check_all(&signature.parameters).and_then(|()| R::check_all(&signature.results))
}

pub type Check = (fn(&Slot) -> Fit, &'static str);

pub fn check_each(noun: &str, slots: &[Slot], checks: &[Check]) -> Fit {
    if slots.len() != checks.len() {
        let plural = if slots.len() == 1 { "" } else { "s" };
        return Err(format!("it has {} {noun}{plural}, not {}", slots.len(), checks.len()));
    }
    slots.iter().zip(checks).enumerate().try_for_each(|(index, (slot, (check, name)))| {
        check(slot).map_err(|reason| {
            let separator = if reason.is_empty() { "" } else { ": " };
            format!("`{}` does not fit {noun} #{index}, `{}`{separator}{reason}", without_paths(name), slot.text)
        })
    })
}

fn without_paths(name: &str) -> String {
    let words = name.split_inclusive(|character: char| !character.is_alphanumeric() && !"_:".contains(character));
    words.filter_map(|word| word.rsplit("::").next()).collect()
}

/// Calls a macro for each length of tuple.
macro_rules! for_tuples {
    ($macro:ident) => {
        for_tuples!($macro [] A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11, M 12, N 13, O 14, P 15,);
    };
    ($macro:ident [$($done:tt)*]) => {
        $macro!($($done)*);
    };
    ($macro:ident [$($done:tt)*] $name:ident $index:tt, $($rest:tt)*) => {
        $macro!($($done)*);
        for_tuples!($macro [$($done)* $name $index,] $($rest)*);
    };
}
pub(super) use for_tuples;

macro_rules! tuple {
    ($($name:ident $index:tt,)*) => {
        #[allow(unused_variables, reason = "the empty tuple uses none")]
        impl<$($name: Argument),*> Arguments for ($($name,)*) {
            type Values<'a> = ($($name::Value<'a>,)*);

            const IS_DIRECT: bool = true $(&& $name::IS_DIRECT)*;

            fn check_all(slots: &[Slot]) -> Fit {
                check_each("argument", slots, &[$(($name::check, type_name::<$name>())),*])
            }

            #[inline(always)]
            fn write_all(values: Self::Values<'_>, slots: &[Slot], frame: &mut Frame) -> Result<(), Misfit> {
                $($name::write(values.$index, &slots[$index], frame).map_err(|given| ($index, given))?;)*
                Ok(())
            }

            #[inline]
            unsafe fn call_directly<R>(values: Self::Values<'_>, address: usize) -> R {
                // SAFETY: the caller vouches for the function's type.
                unsafe { mem::transmute::<usize, extern "C" fn($($name::Value<'_>),*) -> R>(address)($(values.$index),*) }
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple uses none")]
        impl<$($name: Output),*> Results for ($($name,)*) {
            const IS_DIRECT: bool = <[usize]>::is_empty(&[$($index),*]);

            fn check_all(slots: &[Slot]) -> Fit {
                check_each("result", slots, &[$(($name::check, type_name::<$name>())),*])
            }

            #[inline(always)]
            fn read_all(slots: &[Slot], frame: &mut Frame) -> Self {
                ($($name::read(&slots[$index], frame),)*)
            }
        }
    };
}

for_tuples!(tuple);

impl<A: Argument> Arguments for A {
    type Values<'a> = A::Value<'a>;

    const IS_DIRECT: bool = A::IS_DIRECT;

    fn check_all(slots: &[Slot]) -> Fit {
        <(A,) as Arguments>::check_all(slots)
    }

    #[inline(always)]
    fn write_all(value: Self::Values<'_>, slots: &[Slot], frame: &mut Frame) -> Result<(), Misfit> {
        <(A,)>::write_all((value,), slots, frame)
    }

    #[inline]
    unsafe fn call_directly<R>(value: Self::Values<'_>, address: usize) -> R {
        // SAFETY: the caller's promise is the same.
        unsafe { <(A,)>::call_directly((value,), address) }
    }
}

impl<R: Output> Results for R {
    const IS_DIRECT: bool = R::IS_DIRECT;

    fn check_all(slots: &[Slot]) -> Fit {
        <(R,) as Results>::check_all(slots)
    }

    #[inline(always)]
    fn read_all(slots: &[Slot], frame: &mut Frame) -> Self {
        R::read(&slots[0], frame)
    }
}
