//! Attributes that hold many numbers, and views of their bytes.

use crate::raw::{
    Attribute, Context, Type,
    forward::{FromC, ToC},
};
use mlirite_sys::*;
use std::{borrow::Cow, ffi::c_void, ptr, slice};

impl Attribute {
    forward! {
        /// The bytes must be those of that many elements.
        fn dense_array(element: Type, count: usize, bytes: &[u8]) -> Attribute = mliriteDenseArrayGet(element, count, bytes);
        fn dense_array_bytes<'c>(self) -> &'c [u8] = mliriteDenseArrayGetData(self);

        fn is_dense(self) -> bool = mlirAttributeIsADenseElements(self);
        /// The type's shape is static, and there is one element of its element type, or one for each place.
        fn dense(r#type: Type, elements: &[Attribute]) -> Attribute = mlirDenseElementsAttrGet(r#type, elements.len(), elements);
        fn dense_is_splat(self) -> bool = mlirDenseElementsAttrIsSplat(self);
        /// The elements must be numbers.
        fn dense_bytes<'c>(self) -> &'c [u8] = mliriteDenseElementsGetData(self);
        fn dense_element(self, index: usize) -> Attribute = mliriteDenseElementsGetElement(self, index);
        /// The type must have the same element type and number of elements, and the elements must be numbers.
        fn dense_reshaped(self, r#type: Type) -> Attribute = mlirDenseElementsAttrReshapeGet(self, r#type);

        fn is_resource(self) -> bool = mlirAttributeIsADenseResourceElements(self);
        fn resource_name<'c>(self) -> &'c [u8] = mliriteResourceGetName(self);
        /// Returns zero if it has no data.
        fn resource_alignment(self) -> usize = mliriteResourceGetAlignment(self);
        fn resource_bytes<'c>(self) -> &'c [u8] = mliriteResourceGetData(self);

        fn is_sparse(self) -> bool = mlirAttributeIsASparseElements(self);
        /// The three must pass the attribute's verifier.
        fn sparse(r#type: Type, indices: Attribute, values: Attribute) -> Attribute =
            mlirSparseElementsAttribute(r#type, indices, values);
        fn sparse_indices(self) -> Attribute = mlirSparseElementsAttrGetIndices(self);
        fn sparse_values(self) -> Attribute = mlirSparseElementsAttrGetValues(self);
    }

    /// The type's shape must be static and its elements numbers. It gives `None` if the length does not suit the type.
    pub fn dense_from_bytes(r#type: Type, bytes: &[u8]) -> Option<Attribute> {
        // SAFETY: MLIR checks the length against the type, and copies the bytes.
        Self::new(unsafe { mlirDenseElementsAttrRawBufferGet(r#type.c(), bytes.len(), bytes.as_ptr().cast()) })
    }

    /// Gives the elements to the context, which frees them when it is dropped. The type must be a shaped one.
    /// The data is what follows those that are skipped, and must have the alignment.
    pub fn resource<T: Plain>(
        r#type: Type,
        name: &str,
        elements: Vec<T>,
        skipped: usize,
        alignment: usize,
    ) -> Attribute {
        unsafe extern "C" fn free<T>(elements: *mut c_void, _: *const c_void, _: usize, _: usize) {
            // SAFETY: this is the box from below, and MLIR calls its deleter once.
            drop(unsafe { Box::from_raw(elements.cast::<Vec<T>>()) });
        }
        let (data, length) = (elements[skipped..].as_ptr().cast_mut().cast(), size_of_val(&elements[skipped..]));
        let owner = Box::into_raw(Box::new(elements)).cast();
        // SAFETY: the data stays in place until the deleter runs, and MLIR is told not to write to it.
        unsafe {
            Self::from_c(mlirUnmanagedDenseResourceElementsAttrGet(
                r#type.c(),
                name.to_c(),
                data,
                length,
                alignment,
                false,
                free::<T>,
                owner,
            ))
        }
    }
}

/// A number or a Boolean.
///
/// # Safety
///
/// It has no padding, and bytes that `is_valid` accepts are values of it.
pub unsafe trait Plain: Copy + Send + 'static {
    /// Tells whether bytes are those of values.
    fn is_valid(_: &[u8]) -> bool {
        true
    }
}

macro_rules! plain {
    ($($number:ty),*) => {$(
        // SAFETY: any bits are a number.
        unsafe impl Plain for $number {}
    )*};
}

plain!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64);
#[cfg(feature = "half")]
plain!(half::bf16, half::f16);

// SAFETY: a Boolean is a byte of 0 or 1.
unsafe impl Plain for bool {
    fn is_valid(bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| byte <= 1)
    }
}

pub fn bytes_of<T: Plain>(values: &[T]) -> &[u8] {
    // SAFETY: the values have no padding.
    unsafe { slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}

/// Reads bytes as values, which are copied only if they are not aligned.
pub fn values_of<T: Plain>(bytes: &[u8]) -> Option<Cow<'_, [T]>> {
    let (start, count) = (bytes.as_ptr().cast::<T>(), bytes.len() / size_of::<T>());
    if !bytes.len().is_multiple_of(size_of::<T>()) || !T::is_valid(bytes) {
        return None;
    }
    // SAFETY: the bytes hold that many valid values.
    Some(unsafe {
        match count {
            0 => Cow::Borrowed(&[]),
            _ if start.is_aligned() => Cow::Borrowed(slice::from_raw_parts(start, count)),
            _ => (0..count).map(|index| ptr::read_unaligned(start.add(index))).collect(),
        }
    })
}

/// A number that a dense array can hold.
pub trait DenseArrayElement: Plain {
    /// Creates a dense array.
    fn dense_array(context: Context, elements: &[Self]) -> Attribute;
    /// Returns the elements, if the attribute is a dense array of this type.
    fn dense_array_elements<'c>(attribute: Attribute) -> Option<&'c [Self]>;
}

macro_rules! dense_array_elements {
    ($($element:ty: $is:ident, $constructor:ident($($width:literal)?);)*) => {$(
        impl DenseArrayElement for $element {
            #[inline]
            fn dense_array(context: Context, elements: &[Self]) -> Attribute {
                Attribute::dense_array(Type::$constructor(context $(, $width)?), elements.len(), bytes_of(elements))
            }

            #[inline]
            fn dense_array_elements<'c>(attribute: Attribute) -> Option<&'c [Self]> {
                // SAFETY: any attribute may be tested.
                let bytes = unsafe { $is(attribute.c()) }.then(|| attribute.dense_array_bytes())?;
                // The context keeps them aligned.
                if let Cow::Borrowed(elements) = values_of(bytes)? { Some(elements) } else { None }
            }
        }
    )*};
}

dense_array_elements! {
    bool: mlirAttributeIsADenseBoolArray, signless(1);
    i8: mlirAttributeIsADenseI8Array, signless(8);
    i16: mlirAttributeIsADenseI16Array, signless(16);
    i32: mlirAttributeIsADenseI32Array, signless(32);
    i64: mlirAttributeIsADenseI64Array, signless(64);
    f32: mlirAttributeIsADenseF32Array, f32();
    f64: mlirAttributeIsADenseF64Array, f64();
}
