//! Turning plain Rust values into attributes.

use super::{
    ArrayAttribute, Attribute, Enumeration, FloatAttribute, Integer, IntegerAttribute, StringAttribute,
    SymbolAttribute, enumeration, kind,
};
use crate::{
    Context, Error, Result,
    definition::{Signedness, Storage},
    ir::{AffineMap, Few, IntegerSet, IntegerType, Location, Type},
    raw::{self, DenseArrayElement},
};

/// A value that can be given for an attribute of the [`kind`] `K`.
///
/// Any [`Attribute`] can, and is checked against the field. So can the kind's plain Rust values, and an `Option` of
/// either, in which `None` leaves the attribute out.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be given for an attribute of the kind `{K}`")]
pub trait IntoAttribute<'c, K> {
    /// Makes the attribute that a field wants, or `None` to leave it out.
    #[doc(hidden)]
    fn into_attribute(self, target: Target<'c>) -> Converted<'c>;
}

#[doc(hidden)]
pub type Converted<'c> = Result<Option<Attribute<'c>>>;

/// The field that a value is converted for.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Target<'c> {
    pub context: &'c Context,
    pub(crate) storage: &'static Storage,
}

impl<'c> Target<'c> {
    #[inline]
    pub fn new(context: &'c Context, storage: &'static Storage) -> Self {
        Self { context, storage }
    }

    #[inline]
    pub fn any(context: &'c Context) -> Self {
        Self::new(context, &Storage::Other)
    }

    #[inline]
    #[track_caller]
    fn own(self, attribute: Attribute<'c>) -> Converted<'c> {
        self.context.assert_same(attribute.context);
        Ok(Some(attribute))
    }

    /// Makes an integer of the field's type, or else of the Rust type's width.
    #[inline]
    fn integer(self, value: impl Integer, width: Option<u32>) -> Converted<'c> {
        let r#type = match (self.storage, width) {
            (&Storage::Integer(width, signedness), _) => *IntegerType::new(self.context, width, signedness)?,
            (Storage::Index, _) | (_, None) => Type::index(self.context),
            (_, Some(width)) => *IntegerType::new(self.context, width, Signedness::Signless)?,
        };
        Ok(Some(*IntegerAttribute::new(r#type, value)?))
    }

    /// Makes a float of the field's type, or else of the Rust type's format.
    #[inline]
    fn float(self, value: f64, natural: fn(&'c Context) -> Type<'c>) -> Converted<'c> {
        let r#type = match self.storage {
            Storage::Float(32) => Type::f32,
            Storage::Float(_) => Type::f64,
            _ => natural,
        };
        Ok(Some(*FloatAttribute::new(r#type(self.context), value)?))
    }

    #[track_caller]
    fn array<K>(self, elements: impl IntoIterator<Item: IntoAttribute<'c, K>>) -> Converted<'c> {
        let (target, mut raws) = (Self::new(self.context, self.storage.element()), Few::new());
        for element in elements {
            raws.push(element.into_attribute(target)?.ok_or_else(|| Error::new("an array cannot have a gap"))?.raw);
        }
        IntoAttribute::<K>::into_attribute(ArrayAttribute::of(self.context, &raws)?, self)
    }
}

impl<'c, K> IntoAttribute<'c, K> for Attribute<'c> {
    #[inline]
    #[track_caller]
    fn into_attribute(self, target: Target<'c>) -> Converted<'c> {
        target.context.assert_same(self.context);
        // MLIR has moved many fields from arrays of integers to dense ones.
        if let Storage::DenseI64Array = target.storage
            && let Some(numbers) = <kind::Array<kind::Integer> as kind::Kind>::read(self, &Storage::Other)
        {
            return Ok(Some(Self::dense_array(self.context, &numbers)));
        }
        Ok(Some(self))
    }
}

impl<'c, K, T: IntoAttribute<'c, K>> IntoAttribute<'c, K> for Option<T> {
    #[track_caller]
    fn into_attribute(self, target: Target<'c>) -> Converted<'c> {
        match self {
            Some(value) => value.into_attribute(target),
            None => Ok(None),
        }
    }
}

impl<'c, E: Enumeration> IntoAttribute<'c, kind::Case<E>> for E {
    #[inline]
    fn into_attribute(self, target: Target<'c>) -> Converted<'c> {
        enumeration::attribute(target, self.number()).map(Some)
    }
}

/// Each line converts a Rust type for its own kind, and for any attribute.
macro_rules! conversions {
    ($($($rust:ty),+ => $kind:ident, |$value:ident, $target:ident| $convert:expr;)*) => {$($(
        conversions!(@one $rust, $kind, |$value, $target| $convert);
        conversions!(@one $rust, Any, |$value, $target| $convert);
    )+)*};
    (@one $rust:ty, $kind:ident, |$value:ident, $target:ident| $convert:expr) => {
        impl<'c> IntoAttribute<'c, kind::$kind> for $rust {
            #[inline]
            #[track_caller]
            fn into_attribute(self, $target: Target<'c>) -> Converted<'c> {
                let $value = self;
                $convert
            }
        }
    };
}

conversions! {
    bool => Bool, |value, target| Ok(match target.storage {
        Storage::Unit => value.then(|| Attribute::unit(target.context)),
        _ => Some(Attribute::wrap(target.context, raw::Attribute::bool(target.context.raw(), value))),
    });
    i8, i16, i32, i64, i128, u8, u16, u32, u64, u128 => Integer, |value, target| target.integer(value, Some(Self::BITS));
    isize, usize => Integer, |value, target| target.integer(value, None);
    f32 => Float, |value, target| target.float(value.into(), Type::f32);
    f64 => Float, |value, target| target.float(value, Type::f64);
    &str, String, &String => String, |value, target| Ok(Some(*StringAttribute::new(target.context, value)));
    Type<'c> => Type, |value, target| target.own(value.into());
    AffineMap<'c> => AffineMap, |value, target| target.own(value.into());
}

#[cfg(feature = "half")]
conversions! {
    half::f16 => Float, |value, target| target.float(value.into(), Type::f16);
    half::bf16 => Float, |value, target| target.float(value.into(), Type::bf16);
}

conversions!(@one IntegerSet<'c>, Any, |set, target| target.own(set.into()));
conversions!(@one Location<'c>, Any, |location, target| target.own(location.into()));
conversions!(@one &str, Symbol, |name, target| Ok(Some(*SymbolAttribute::new(target.context, name))));
conversions!(@one String, Symbol, |name, target| Ok(Some(*SymbolAttribute::new(target.context, name))));
conversions!(@one &String, Symbol, |name, target| Ok(Some(*SymbolAttribute::new(target.context, name))));

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<'c, K, T: Clone + IntoAttribute<'c, K>, $($generics)*> IntoAttribute<'c, kind::Array<K>> for $list {
            #[track_caller]
            fn into_attribute(self, target: Target<'c>) -> Converted<'c> {
                target.array::<K>(self.iter().cloned())
            }
        }

        impl<'c, T: Clone + IntoAttribute<'c, kind::Any>, $($generics)*> IntoAttribute<'c, kind::Any> for $list {
            #[track_caller]
            fn into_attribute(self, target: Target<'c>) -> Converted<'c> {
                target.array::<kind::Any>(self.iter().cloned())
            }
        }

        impl<'c, T: DenseArrayElement, $($generics)*> IntoAttribute<'c, kind::DenseArray<T>> for $list {
            fn into_attribute(self, target: Target<'c>) -> Converted<'c> {
                Ok(Some(Attribute::dense_array(target.context, &self[..])))
            }
        }
    )*};
}

lists! {
    [const N: usize] [T; N];
    [const N: usize] &[T; N];
    [] &[T];
    [] Vec<T>;
    [] &Vec<T>;
}
