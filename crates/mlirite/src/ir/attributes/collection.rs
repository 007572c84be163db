//! Arrays and dictionaries.

use super::{Attribute, StringAttribute};
use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{Constructor, Few, Subtype},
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
    /// Creates an array. It panics if that is nested beyond the [limit](crate::ir::NESTING_LIMIT).
    #[inline]
    #[track_caller]
    pub fn new(context: &'c Context, elements: impl IntoIterator<Item: Into<Attribute<'c>>>) -> Self {
        let mut raws = Few::new();
        for element in elements {
            raws.push(element.into().raw_in(context));
        }
        Self::of(context, &raws).or_panic()
    }

    #[inline]
    pub(super) fn of(context: &'c Context, elements: &[raw::Attribute]) -> Result<Self> {
        let key = Constructor::Array.key(0, elements.iter().map(|element| element.address() as u64));
        let make = || Attribute::nested(context, raw::Attribute::array(context.raw(), elements));
        Attribute::recent(context, key, make).map(Self)
    }

    /// Returns the number of elements.
    pub fn len(self) -> usize {
        self.raw.array_length()
    }

    /// Tells whether it has no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Returns an element.
    pub fn get(self, index: usize) -> Option<Attribute<'c>> {
        (index < self.len()).then(|| Attribute::wrap(self.context, self.raw.array_element(index)))
    }

    /// Returns the elements.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Attribute<'c>> + ExactSizeIterator {
        (0..self.len()).map(move |index| Attribute::wrap(self.context, self.raw.array_element(index)))
    }
}

impl<'c> DictionaryAttribute<'c> {
    /// Creates a dictionary. It fails if a name is empty or is given twice.
    #[track_caller]
    pub fn new<N: AsRef<[u8]>, A: Into<Attribute<'c>>>(
        context: &'c Context,
        entries: impl IntoIterator<Item = (N, A)>,
    ) -> Result<Self> {
        let mut raws = Few::new();
        for (name, value) in entries {
            let name = StringAttribute::new(context, name).raw.string_as_identifier();
            raws.push(raw::NamedAttribute { name, value: value.into().raw_in(context) });
        }
        raws.sort_unstable_by_key(|entry| entry.name.bytes());
        if raws.first().is_some_and(|entry| entry.name.bytes().is_empty()) {
            return Err(Error::new("a name in a dictionary cannot be empty"));
        }
        if let Some(pair) = raws.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let name = String::from_utf8_lossy(pair[0].name.bytes());
            return Err(Error::new(format!("the dictionary has the name `{name}` twice")));
        }
        Attribute::nested(context, raw::Attribute::dictionary(context.raw(), &raws)).map(Self)
    }

    /// Returns the number of entries.
    pub fn len(self) -> usize {
        self.raw.dictionary_length()
    }

    /// Tells whether it has no entries.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Returns the attribute with a name.
    pub fn get(self, name: &str) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.dictionary_find(name)?))
    }

    /// Returns the entries.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (StringAttribute<'c>, Attribute<'c>)> + ExactSizeIterator {
        (0..self.len()).map(move |index| {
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
