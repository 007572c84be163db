//! Markers for the kinds of attribute that a field can hold.
//!
//! A marker selects which Rust values the field's setter takes, through [`IntoAttribute`](super::IntoAttribute), and
//! what its getter returns.

use super::{
    ArrayAttribute, Attribute, Enumeration, FloatAttribute, IntegerAttribute, StringAttribute, SymbolAttribute,
};
use crate::{definition::Storage, ir, raw::DenseArrayElement};
use std::marker::PhantomData;

/// A kind of attribute, which has a plain Rust form.
pub trait Kind<'c> {
    /// The plain form.
    type Plain;

    /// Converts an attribute, if it is of this kind.
    #[doc(hidden)]
    fn read(attribute: Attribute<'c>, storage: &'static Storage) -> Option<Self::Plain>;
}

macro_rules! kinds {
    ($($(#[$meta:meta])* $name:ident => $plain:ty, |$attribute:ident| $read:expr;)*) => {$(
        $(#[$meta])*
        pub enum $name {}

        impl<'c> Kind<'c> for $name {
            type Plain = $plain;

            #[inline]
            fn read($attribute: Attribute<'c>, _: &'static Storage) -> Option<$plain> {
                $read
            }
        }
    )*};
}

kinds! {
    /// Any attribute.
    Any => Attribute<'c>, |attribute| Some(attribute);
    /// A Boolean or a flag.
    Bool => bool, |attribute| attribute.cast();
    /// An integer of at most 64 bits. An unsigned one of 2⁶³ or more reads as negative.
    Integer => i64, |attribute| attribute.cast::<IntegerAttribute>()?.wrapped();
    /// A floating-point number.
    Float => f64, |attribute| attribute.cast().map(FloatAttribute::value);
    /// A string.
    String => StringAttribute<'c>, |attribute| attribute.cast();
    /// A reference to a symbol.
    Symbol => SymbolAttribute<'c>, |attribute| attribute.cast();
    /// A type.
    Type => ir::Type<'c>, |attribute| attribute.cast();
    /// An affine map.
    AffineMap => ir::AffineMap<'c>, |attribute| attribute.cast();
}

/// An array of attributes of one kind.
pub struct Array<K>(PhantomData<K>);

/// A dense array of numbers.
pub struct DenseArray<T>(PhantomData<T>);

/// A case of an enumeration, or a set of flags.
pub struct Case<E>(PhantomData<E>);

/// An attribute that casts to `T`.
pub struct Of<T>(PhantomData<T>);

impl<'c, T: ir::Subtype<Attribute<'c>>> Kind<'c> for Of<T> {
    type Plain = T;

    fn read(attribute: Attribute<'c>, _: &'static Storage) -> Option<T> {
        attribute.cast()
    }
}

impl<'c, K: Kind<'c>> Kind<'c> for Array<K> {
    type Plain = Vec<K::Plain>;

    fn read(attribute: Attribute<'c>, storage: &'static Storage) -> Option<Self::Plain> {
        attribute.cast::<ArrayAttribute>()?.iter().map(|element| K::read(element, storage.element())).collect()
    }
}

impl<'c, T: DenseArrayElement> Kind<'c> for DenseArray<T> {
    type Plain = &'c [T];

    #[inline]
    fn read(attribute: Attribute<'c>, _: &'static Storage) -> Option<&'c [T]> {
        attribute.cast()
    }
}

impl<'c, E: Enumeration> Kind<'c> for Case<E> {
    type Plain = E;

    #[inline]
    fn read(attribute: Attribute<'c>, storage: &'static Storage) -> Option<E> {
        E::from_number(super::enumeration::number(attribute, storage)?)
    }
}
