//! A list whose `Debug` output is Rust source.

use std::fmt;

/// A `&'static [T]`.
#[derive(Clone, Eq, PartialEq)]
pub struct Slice<T>(pub Vec<T>);

impl<T: fmt::Debug> fmt::Debug for Slice<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "&{:?}", self.0)
    }
}

impl<T> FromIterator<T> for Slice<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().collect())
    }
}
