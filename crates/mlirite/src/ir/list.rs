//! The forms in which a list can be given.

use super::{BlockRef, Type, Value, Values};
use std::{array, iter};

/// A list of `T`: an array, a slice, a `Vec`, an `Option`, a mapped or chained iterator, one element, or `()` for none.
///
/// A function that gives something back for each element, such as a block's argument for each type, gives it in the
/// same form. So an array of two types gives `[x, y]`, and one type gives `x`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of `{T}`",
    note = "give one element, an array, a slice, a `Vec` or `()`; for an operation's values, call `.results()`"
)]
pub trait List<T>: Sized {
    /// The same form of list with other elements.
    type Of<U>;

    /// Returns the elements, side by side in memory.
    fn into_slice(self) -> impl AsRef<[T]>;

    /// Puts as many items as this list had elements into its form.
    fn arrange<U>(items: impl Iterator<Item = U>) -> Self::Of<U>;

    /// Collects the elements.
    fn into_vec(self) -> Vec<T>
    where
        T: Clone,
    {
        self.into_slice().as_ref().to_vec()
    }
}

single_list!(Value => Value);
single_list!(Type => Type);
single_list!(BlockRef => BlockRef);

impl<T> List<T> for () {
    type Of<U> = ();

    #[inline]
    fn into_slice(self) -> impl AsRef<[T]> {
        []
    }

    fn arrange<U>(_: impl Iterator<Item = U>) {}
}

impl<T, const N: usize> List<T> for [T; N] {
    type Of<U> = [U; N];

    #[inline]
    fn into_slice(self) -> impl AsRef<[T]> {
        self
    }

    fn arrange<U>(mut items: impl Iterator<Item = U>) -> [U; N] {
        array::from_fn(|_| items.next().expect("there is an item for each element"))
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty, $element:ty, |$this:ident| $elements:expr;)*) => {$(
        impl<$($generics)*> List<$element> for $list {
            type Of<U> = Vec<U>;

            #[inline]
            fn into_slice(self) -> impl AsRef<[$element]> {
                let $this = self;
                $elements
            }

            fn arrange<U>(items: impl Iterator<Item = U>) -> Vec<U> {
                items.collect()
            }
        }
    )*};
}

lists! {
    [T] Vec<T>, T, |list| list;
    [T] &Vec<T>, T, |list| list;
    [T] &[T], T, |list| list;
    [T, const N: usize] &[T; N], T, |list| list;
    [T] Option<T>, T, |list| Vec::from_iter(list);
    [T, I: Iterator, F: FnMut(I::Item) -> T] iter::Map<I, F>, T, |list| Vec::from_iter(list);
    [T, A: Iterator<Item = T>, B: Iterator<Item = T>] iter::Chain<A, B>, T, |list| Vec::from_iter(list);
    ['c] Values<'c>, Value<'c>, |list| Vec::from_iter(list);
}
