//! Attributes.

mod collection;
mod convert;
mod enumeration;
pub mod kind;
mod number;
mod string;

pub use self::{collection::*, convert::*, enumeration::Enumeration, number::*, string::*};

#[doc(hidden)]
pub use enumeration::write_case;

use super::{AffineMap, Subtype, Type, text};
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

impl<'c> Attribute<'c> {
    /// Converts a Rust value: a Boolean, a number (`usize` gives an `index`), a string, a type, a map or a list of those.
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

    /// Converts to a kind of attribute, or to the type or map that it holds.
    #[inline]
    pub fn cast<T: Subtype<Self>>(self) -> Option<T> {
        T::from_base(self)
    }

    /// Tells whether it is of a kind.
    #[inline]
    pub fn is<T: Subtype<Self>>(self) -> bool {
        self.cast::<T>().is_some()
    }
}

impl<'c> From<Type<'c>> for Attribute<'c> {
    fn from(r#type: Type<'c>) -> Self {
        Self::wrap(r#type.context, raw::Attribute::of_type(r#type.raw))
    }
}

impl<'c> Subtype<Attribute<'c>> for Type<'c> {
    fn from_base(attribute: Attribute<'c>) -> Option<Self> {
        attribute.raw.is_type().then(|| Self::wrap(attribute.context, attribute.raw.type_value()))
    }
}

impl<'c> From<AffineMap<'c>> for Attribute<'c> {
    fn from(map: AffineMap<'c>) -> Self {
        Self::wrap(map.context, raw::Attribute::of_affine_map(map.raw))
    }
}

impl<'c> Subtype<Attribute<'c>> for AffineMap<'c> {
    fn from_base(attribute: Attribute<'c>) -> Option<Self> {
        attribute.raw.is_affine_map().then(|| Self::wrap(attribute.context, attribute.raw.affine_map_value()))
    }
}
