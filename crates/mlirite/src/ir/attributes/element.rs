//! The Rust values that stand for the elements of a constant.

use super::{Attribute, FloatAttribute, IntegerAttribute};
use crate::{
    Context, Error, Result,
    ir::{ComplexType, IntegerType, ShapedType, Signedness, Type},
    raw,
};
use std::any;

/// A Rust type whose slices are the data of a dense constant: `bool`, an integer, a float, or with the feature `half`,
/// that crate's `f16` or `bf16`.
///
/// An integer suits an element type of its own width that is signless or has its signedness. One of 64 bits suits `index`.
pub trait Element: raw::Plain {
    /// Returns the type that it stands for when no other is given. That is `index` for `usize` and `isize`.
    fn element_type(context: &Context) -> Type<'_>;

    /// Tells whether its bits are those of a value of a type.
    fn suits(r#type: Type) -> bool {
        r#type == Self::element_type(r#type.context)
    }
}

/// One element of a constant: a Rust number, which is converted to the element type, or an attribute.
pub trait Scalar<'c> {
    /// Makes the attribute for an element of a type.
    fn into_element(self, r#type: Type<'c>) -> Result<Attribute<'c>>;
}

impl<'c, A: Into<Attribute<'c>>> Scalar<'c> for A {
    fn into_element(self, _: Type<'c>) -> Result<Attribute<'c>> {
        Ok(self.into())
    }
}

macro_rules! elements {
    ($($rust:ty => $natural:ident $(, $signedness:ident)?: |$value:ident, $type:ident| $scalar:expr;)*) => {$(
        impl Element for $rust {
            fn element_type(context: &Context) -> Type<'_> {
                Type::$natural(context)
            }

            $(fn suits(r#type: Type) -> bool {
                r#type.integer_layout().is_some_and(|(width, signedness)| {
                    width == Self::BITS && [Signedness::Signless, Signedness::$signedness].contains(&signedness)
                })
            })?
        }

        impl<'c> Scalar<'c> for $rust {
            fn into_element(self, $type: Type<'c>) -> Result<Attribute<'c>> {
                let $value = self;
                $scalar.map(Attribute::from)
            }
        }
    )*};
}

macro_rules! integers {
    ($($natural:ident: $signed:ty, $unsigned:ty;)*) => {$(
        elements! {
            $signed => $natural, Signed: |value, r#type| IntegerAttribute::new(r#type, value);
            $unsigned => $natural, Unsigned: |value, r#type| IntegerAttribute::new(r#type, value);
        }
    )*};
}

integers! {
    i8: i8, u8;
    i16: i16, u16;
    i32: i32, u32;
    i64: i64, u64;
    i128: i128, u128;
    index: isize, usize;
}

elements! {
    bool => i1: |value, r#type| IntegerAttribute::new(r#type, u8::from(value));
    f32 => f32: |value, r#type| FloatAttribute::new(r#type, value.into());
    f64 => f64: |value, r#type| FloatAttribute::new(r#type, value);
}

#[cfg(feature = "half")]
elements! {
    half::f16 => f16: |value, r#type| FloatAttribute::new(r#type, value.into());
    half::bf16 => bf16: |value, r#type| FloatAttribute::new(r#type, value.into());
}

/// What the type of a constant says about its data.
#[derive(Clone, Copy)]
pub(super) struct Layout<'c> {
    pub r#type: Type<'c>,
    pub element: Type<'c>,
    /// The element type, or that of a complex element's parts.
    pub part: Type<'c>,
    pub count: usize,
}

impl<'c> Layout<'c> {
    /// Fails unless a constant can have the type.
    pub fn of(r#type: Type<'c>) -> Result<Self> {
        let fail = |reason| Error::new(format!("a constant cannot have the type `{type}`, {reason}"));
        let shaped = r#type.cast::<ShapedType>().ok_or_else(|| fail("which has no shape"))?;
        let count = shaped.element_count().ok_or_else(|| fail("whose shape is dynamic or too large"))?;
        let element = shaped.element();
        let layout = Self { r#type, element, part: element.cast().map_or(element, ComplexType::element), count };
        match layout.part.cast().map(IntegerType::width) {
            Some(0) => Err(fail("whose elements have no bits")),
            // MLIR's readers and writers disagree on where their bits are.
            Some(1) if layout.parts() == 2 => Err(fail("whose elements are pairs of bits")),
            _ => Ok(layout),
        }
    }

    /// Returns the number of values in an element.
    pub fn parts(self) -> usize {
        if self.element == self.part { 1 } else { 2 }
    }

    /// Returns the number of bits in a value, if the elements are numbers.
    pub fn width(self) -> Option<u32> {
        let float = self.part.raw.is_float().then(|| self.part.raw.float_width());
        float.or(self.part.integer_layout().map(|(width, _)| width))
    }

    /// Fails unless the elements are made of `T`s.
    pub fn check_kind<T: Element>(self) -> Result<()> {
        let mismatch = || Error::new(format!("the elements of `{}` are not `{}`s", self.r#type, any::type_name::<T>()));
        T::suits(self.part).then_some(()).ok_or_else(mismatch)
    }

    /// Fails unless the values are all the elements.
    pub fn check_values<T: Element>(self, values: &[T]) -> Result<()> {
        self.check_kind::<T>()?;
        self.check_count(values.len(), self.parts())
    }

    pub fn check_count(self, given: usize, per_element: usize) -> Result<()> {
        let wanted = self.count as u128 * per_element as u128;
        let mismatch = || Error::new(format!("`{}` needs {wanted} values, but got {given}", self.r#type));
        (given as u128 == wanted).then_some(()).ok_or_else(mismatch)
    }
}
