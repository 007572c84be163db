//! Attributes.

mod collection;
mod convert;
mod dense;
mod element;
mod enumeration;
pub mod kind;
mod location;
mod number;
mod resource;
mod sparse;
mod string;

pub use self::{
    collection::*, convert::*, dense::*, element::*, enumeration::Enumeration, location::*, number::*, resource::*,
    sparse::*, string::*,
};

#[doc(hidden)]
pub use enumeration::write_case;
pub(crate) use enumeration::{attribute as case_attribute, number as case_number};

use super::{AffineMap, Constructor, IntegerSet, Location, Subtype, Type, text};
use crate::{Context, Result, error::OrPanic, raw};

uniqued! {
    /// Constant data of any kind. [`cast`](Self::cast) gives the kind's own methods.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{Attribute, IntegerAttribute}};
    /// let context = Context::new();
    /// let answer = Attribute::new(&context, 42i64);
    /// assert_eq!(answer, Attribute::parse(&context, "42 : i64")?);
    /// assert_eq!(answer.cast::<IntegerAttribute>().unwrap().value::<u8>()?, 42);
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    Attribute
}

subtype! {
    /// The attribute that has meaning only by being present.
    UnitAttribute: Attribute, raw::Attribute::is_unit
}

subtype! {
    /// An attribute that equals only itself, whatever it refers to.
    DistinctAttribute: Attribute, raw::Attribute::is_distinct
}

impl<'c> Attribute<'c> {
    /// Converts a Rust value: a Boolean, a number (`usize` gives an `index`), a string, a type, a map, a set, a location
    /// or a list of those.
    #[inline]
    #[track_caller]
    pub fn new(context: &'c Context, value: impl IntoAttribute<'c, kind::Any>) -> Self {
        value.into_attribute(Target::any(context)).or_panic().unwrap_or_else(|| Self::unit(context))
    }

    /// Parses an attribute.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        let text = text::prepare(text, "<attribute>")?;
        let parse = || Some(Self::wrap(context, raw::Attribute::parse(context.raw(), text)?));
        context.capture("cannot parse the attribute", parse)
    }

    /// Returns the attribute that has meaning only by being present.
    pub fn unit(context: &'c Context) -> Self {
        Self::wrap(context, raw::Attribute::unit(context.raw()))
    }

    /// Returns its type, which is `none` for the kinds that have no type.
    #[inline]
    pub fn r#type(self) -> Type<'c> {
        Type::wrap(self.context, self.raw.get_type())
    }

    base_methods! {
        /// Converts to a kind of attribute, or to what it holds: a `bool`, a type, a map, a set, a location or a slice.
        Attribute, attributes
    }
}

impl<'c> DistinctAttribute<'c> {
    /// Creates a new identity, which refers to an attribute such as [`Attribute::unit`].
    pub fn new(referenced: impl Into<Attribute<'c>>) -> Result<Self> {
        let referenced = referenced.into();
        Attribute::nested(referenced.context, raw::Attribute::distinct(referenced.raw)).map(Self)
    }

    /// Returns the attribute that it refers to.
    pub fn referenced(self) -> Attribute<'c> {
        Attribute::wrap(self.context, self.raw.distinct_referenced())
    }
}

impl<'c> From<Type<'c>> for Attribute<'c> {
    #[inline]
    fn from(Type { raw, context }: Type<'c>) -> Self {
        let make = || Ok(Self::wrap(context, raw::Attribute::of_type(raw)));
        Self::recent(context, Constructor::Type.key(raw.address(), []), make).or_panic()
    }
}

impl<'c> From<AffineMap<'c>> for Attribute<'c> {
    fn from(map: AffineMap<'c>) -> Self {
        Self::wrap(map.context, raw::Attribute::of_affine_map(map.raw))
    }
}

impl<'c> From<IntegerSet<'c>> for Attribute<'c> {
    fn from(set: IntegerSet<'c>) -> Self {
        Self::wrap(set.context, raw::Attribute::of_integer_set(set.raw))
    }
}

impl<'c> From<Location<'c>> for Attribute<'c> {
    fn from(location: Location<'c>) -> Self {
        Self::wrap(location.context, location.raw.as_attribute())
    }
}

macro_rules! held {
    ($($name:ident: $test:ident, $value:ident;)*) => {$(
        impl<'c> Subtype<Attribute<'c>> for $name<'c> {
            fn from_base(attribute: Attribute<'c>) -> Option<Self> {
                attribute.raw.$test().then(|| Self::wrap(attribute.context, attribute.raw.$value()))
            }
        }
    )*};
}

held! {
    AffineMap: is_affine_map, affine_map_value;
    IntegerSet: is_integer_set, integer_set_value;
    Location: is_location, as_location;
    Type: is_type, type_value;
}

impl Subtype<Attribute<'_>> for bool {
    #[inline]
    fn from_base(attribute: Attribute) -> Option<Self> {
        attribute.raw.is_bool().then(|| attribute.raw.bool_value())
    }
}
