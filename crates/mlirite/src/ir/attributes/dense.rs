//! Constant tensors and vectors.

use super::{ArrayAttribute, Attribute, Element, Scalar, element::Layout};
use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{Shape, ShapedType, Type},
    raw,
};
use std::borrow::Cow;

subtype! {
    /// A constant of a shaped type, whose elements are in row-major order. Equal ones are stored once, as a *splat*.
    ///
    /// In a slice, a complex element is two values: the real part and then the imaginary one.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{DenseElementsAttribute, Type}};
    /// # let context = Context::new();
    /// let matrix = DenseElementsAttribute::new(Type::tensor([2, 2], Type::i32(&context)), &[1, 2, 3, 4])?;
    /// assert_eq!(matrix.to_string(), "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>");
    /// assert_eq!(*matrix.values::<i32>()?, [1, 2, 3, 4]);
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    DenseElementsAttribute: Attribute, raw::Attribute::is_dense
}

impl<'c> Attribute<'c> {
    /// Returns a constant of a shaped type.
    #[track_caller]
    pub fn dense<T: Element>(r#type: impl Into<Type<'c>>, values: &[T]) -> Self {
        *DenseElementsAttribute::new(r#type, values).or_panic()
    }

    /// Returns a constant of a shaped type whose elements are all the same.
    #[track_caller]
    pub fn splat(r#type: impl Into<Type<'c>>, value: impl Scalar<'c>) -> Self {
        *DenseElementsAttribute::splat(r#type, value).or_panic()
    }

    /// Returns a constant tensor whose element type is that of the values.
    #[track_caller]
    pub fn tensor<T: Element>(context: &'c Context, shape: impl Shape, values: &[T]) -> Self {
        Self::dense(Type::tensor(shape, T::element_type(context)), values)
    }

    /// Returns a constant vector with one dimension, whose element type is that of the values.
    #[track_caller]
    pub fn vector<T: Element>(context: &'c Context, values: &[T]) -> Self {
        Self::dense(Type::vector([values.len()], T::element_type(context)), values)
    }
}

impl<'c> DenseElementsAttribute<'c> {
    /// Creates a constant by copying a slice. It fails unless the values suit the type in kind and in number.
    pub fn new<T: Element>(r#type: impl Into<Type<'c>>, values: &[T]) -> Result<Self> {
        let layout = Layout::of(r#type.into())?;
        layout.check_values(values)?;
        Self::of_bytes(layout, raw::bytes_of(values))
    }

    /// Creates a constant whose elements are all the same.
    #[track_caller]
    pub fn splat(r#type: impl Into<Type<'c>>, value: impl Scalar<'c>) -> Result<Self> {
        let layout = Layout::of(r#type.into())?;
        let element = checked(layout, value.into_element(layout.element)?)?;
        Self::of_elements(layout, &[element][..layout.count.min(1)])
    }

    /// Creates a constant one element at a time, which suits any element type. A complex element is an array of two
    /// numbers, and an element of a type that is not a number is a string.
    #[track_caller]
    pub fn from_elements(r#type: impl Into<Type<'c>>, values: impl IntoIterator<Item: Scalar<'c>>) -> Result<Self> {
        let (layout, mut elements) = (Layout::of(r#type.into())?, Vec::new());
        for value in values {
            elements.push(checked(layout, value.into_element(layout.element)?)?);
        }
        layout.check_count(elements.len(), 1)?;
        Self::of_elements(layout, &elements)
    }

    /// Creates a constant from the bytes of its numbers, each padded with zero bits to whole bytes, low byte first.
    pub fn from_bytes(r#type: impl Into<Type<'c>>, bytes: &[u8]) -> Result<Self> {
        let layout = Layout::of(r#type.into())?;
        let width = numeric_width(layout)?;
        let size = width.div_ceil(8) as usize;
        layout.check_count(bytes.len(), layout.parts() * size)?;
        if width % 8 != 0 && bytes.chunks(size).any(|number| number[size - 1] >> (width % 8) != 0) {
            return Err(Error::new(format!("a value has more bits than `{}` does", layout.part)));
        }
        Self::of_bytes(layout, bytes)
    }

    fn of_bytes(layout: Layout<'c>, bytes: &[u8]) -> Result<Self> {
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        let bytes = if layout.width() == Some(1) { bytes.chunks(8).map(pack).collect() } else { Cow::from(bytes) };
        let raw = raw::Attribute::dense_from_bytes(layout.r#type.raw, &bytes);
        let raw = raw.ok_or_else(|| Error::new(format!("the data does not suit `{}`", layout.r#type)))?;
        Attribute::nested(layout.r#type.context, raw).map(Self)
    }

    fn of_elements(layout: Layout<'c>, elements: &[raw::Attribute]) -> Result<Self> {
        Attribute::nested(layout.r#type.context, raw::Attribute::dense(layout.r#type.raw, elements)).map(Self)
    }

    /// Returns its type.
    pub fn shaped_type(self) -> ShapedType<'c> {
        self.r#type().cast().expect("a dense constant has a shaped type")
    }

    /// Returns the number of elements, or zero if an `isize` cannot count them.
    pub fn len(self) -> usize {
        self.shaped_type().element_count().unwrap_or(0)
    }

    /// Tells whether it has no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Returns the one element, if all are the same.
    pub fn splat_value(self) -> Option<Attribute<'c>> {
        self.get(0).filter(|_| self.raw.dense_is_splat())
    }

    /// Returns an element, by its place in row-major order.
    pub fn get(self, index: usize) -> Option<Attribute<'c>> {
        let layout = Layout::of(self.r#type()).ok()?;
        (index < layout.count).then(|| Attribute::wrap(self.context, self.raw.dense_element(index)))
    }

    /// Returns the elements, one at a time.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Attribute<'c>> + ExactSizeIterator {
        let count = Layout::of(self.r#type()).map_or(0, |layout| layout.count);
        (0..count).map(move |index| Attribute::wrap(self.context, self.raw.dense_element(index)))
    }

    /// Returns all the values, and fails unless they are `T`s. They are borrowed, unless they are Booleans or a splat.
    pub fn values<T: Element>(self) -> Result<Cow<'c, [T]>> {
        Layout::of(self.r#type())?.check_kind::<T>()?;
        let values = match self.bytes()? {
            Cow::Borrowed(bytes) => raw::values_of(bytes),
            Cow::Owned(bytes) => raw::values_of::<T>(&bytes).map(|values| values.into_owned().into()),
        };
        Ok(values.expect("the bytes are those of the element type"))
    }

    /// Returns the bytes of all the numbers, in the form that [`from_bytes`](Self::from_bytes) takes.
    pub fn bytes(self) -> Result<Cow<'c, [u8]>> {
        let layout = Layout::of(self.r#type())?;
        let (is_packed, stored) = (numeric_width(layout)? == 1, self.raw.dense_bytes());
        if !self.raw.dense_is_splat() {
            let bit = |index: usize| stored[index / 8] >> (index % 8) & 1;
            return Ok(if is_packed { (0..layout.count).map(bit).collect() } else { stored.into() });
        }
        let element = if is_packed { &[stored[0] & 1] } else { stored };
        // A splat takes no room, so it can stand for more than there is memory for.
        let mut bytes = Vec::new();
        let length = element.len().saturating_mul(layout.count);
        bytes.try_reserve_exact(length).map_err(|_| Error::new(format!("there is no room for `{}`", layout.r#type)))?;
        (0..layout.count).for_each(|_| bytes.extend_from_slice(element));
        Ok(bytes.into())
    }

    /// Returns the same elements in a type that has as many.
    #[track_caller]
    pub fn reshape(self, r#type: impl Into<Type<'c>>) -> Result<Self> {
        let (old, new) = (Layout::of(self.r#type())?, Layout::of(r#type.into())?);
        self.context.assert_same(new.r#type.context);
        if (old.element, old.count) != (new.element, new.count) {
            return Err(Error::new(format!("`{}` cannot hold the elements of `{}`", new.r#type, old.r#type)));
        }
        match old.width() {
            Some(_) if old.count > 0 => {
                Attribute::nested(self.context, self.raw.dense_reshaped(new.r#type.raw)).map(Self)
            }
            _ => self
                .splat_value()
                .map_or_else(|| Self::from_elements(new.r#type, self.iter()), |one| Self::splat(new.r#type, one)),
        }
    }
}

fn numeric_width(layout: Layout) -> Result<u32> {
    layout.width().ok_or_else(|| Error::new(format!("the elements of `{}` are not numbers", layout.r#type)))
}

/// Checks that an attribute is an element of the type, since MLIR does not.
#[track_caller]
fn checked(layout: Layout, element: Attribute) -> Result<raw::Attribute> {
    let raw = element.raw_in(layout.r#type.context);
    let is_part = |part: Attribute| (part.raw.is_integer() || part.raw.is_float()) && part.r#type() == layout.part;
    let is_element = match (layout.width(), layout.parts()) {
        (None, _) => raw.is_string(),
        (_, 1) => is_part(element),
        _ => element.cast::<ArrayAttribute>().is_some_and(|pair| pair.len() == 2 && pair.iter().all(is_part)),
    };
    is_element.then_some(raw).ok_or_else(|| Error::new(format!("`{element}` is not an element of `{}`", layout.r#type)))
}
