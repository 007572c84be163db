//! Arrays and dictionaries.

use super::{Attribute, StringAttribute};
use crate::{
    Context,
    ir::Subtype,
    raw::{self, DenseArrayElement},
};

subtype! {
    /// A list of attributes.
    ArrayAttribute: Attribute, raw::Attribute::is_array
}

subtype! {
    /// Attributes by name, sorted.
    DictionaryAttribute: Attribute, raw::Attribute::is_dictionary
}

impl<'c> ArrayAttribute<'c> {
    /// Creates an array.
    #[track_caller]
    pub fn new(context: &'c Context, elements: impl IntoIterator<Item = Attribute<'c>>) -> Self {
        let elements: Vec<_> = elements.into_iter().map(|element| element.raw_in(context)).collect();
        Self(Attribute::wrap(context, raw::Attribute::array(context.raw(), &elements)))
    }

    /// Returns the elements.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Attribute<'c>> + ExactSizeIterator {
        (0..self.raw.array_length()).map(move |index| Attribute::wrap(self.context, self.raw.array_element(index)))
    }
}

impl<'c> DictionaryAttribute<'c> {
    /// Returns the attribute with a name.
    pub fn get(self, name: &str) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.dictionary_find(name)?))
    }

    /// Returns the entries.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (StringAttribute<'c>, Attribute<'c>)> + ExactSizeIterator {
        (0..self.raw.dictionary_length()).map(move |index| {
            let entry = self.raw.dictionary_entry(index);
            (StringAttribute::new(self.context, entry.name.bytes()), Attribute::wrap(self.context, entry.value))
        })
    }
}

impl<'c> Attribute<'c> {
    /// Creates a dense array, such as `array<i64: 1, 2>`. Casting it to `&[T]` gives the elements back.
    pub fn dense_array<T: DenseArrayElement>(context: &'c Context, elements: &[T]) -> Self {
        Self::wrap(context, T::dense_array(context.raw(), elements))
    }
}

impl<'c, T: DenseArrayElement> Subtype<Attribute<'c>> for &'c [T] {
    #[inline]
    fn from_base(attribute: Attribute<'c>) -> Option<Self> {
        T::dense_array_elements(attribute.raw)
    }
}
