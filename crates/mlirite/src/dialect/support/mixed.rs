//! Lists whose elements are each a constant or a value.

use crate::ir::{DYNAMIC, Value};

/// An offset, size or stride: a constant, or a value of type `index`.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Mixed<'c> {
    /// Known now.
    Constant(i64),
    /// Known when the program runs.
    Value(Value<'c>),
}

/// A list of constants, of values, or of both as [`mixed!`](crate::mixed) makes it.
pub trait MixedList<'c>: IntoIterator<Item: Into<Mixed<'c>>> {}

impl<'c, T: IntoIterator<Item: Into<Mixed<'c>>>> MixedList<'c> for T {}

/// Makes an array of [`Mixed`](crate::dialect::Mixed) from constants and values, as in `mixed![0, row]`.
#[macro_export]
macro_rules! mixed {
    () => { [$crate::dialect::Mixed::Constant(0); 0] };
    ($($element:expr),+ $(,)?) => { [$($crate::dialect::Mixed::from($element)),+] };
}

impl<'c> From<Value<'c>> for Mixed<'c> {
    fn from(value: Value<'c>) -> Self {
        Self::Value(value)
    }
}

impl<'c> From<&Mixed<'c>> for Mixed<'c> {
    fn from(element: &Self) -> Self {
        *element
    }
}

macro_rules! constants {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Mixed<'_> {
            #[track_caller]
            fn from(constant: $integer) -> Self {
                Self::Constant(constant.try_into().expect("the constant fits in 64 signed bits"))
            }
        }
    )*};
}

constants!(i32, i64, usize);

/// Returns the constants, with a gap for each value, and the values.
pub(super) fn split<'c>(list: impl MixedList<'c>) -> (Vec<i64>, Vec<Value<'c>>) {
    let mut values = Vec::new();
    let constants = list.into_iter().map(|element| match element.into() {
        Mixed::Constant(constant) => constant,
        Mixed::Value(value) => {
            values.push(value);
            DYNAMIC
        }
    });
    (constants.collect(), values)
}

/// Fills each gap with the next value, if there are enough.
pub(super) fn join<'c>(constants: &[i64], mut values: impl Iterator<Item = Value<'c>>) -> Option<Vec<Mixed<'c>>> {
    let element =
        |&constant| if constant == DYNAMIC { values.next().map(Mixed::Value) } else { Some(Mixed::Constant(constant)) };
    constants.iter().map(element).collect()
}
