//! Owned arrays, which is what tensors and memrefs are returned as.

use super::{
    Argument, Fit, Frame, Output, Scalar,
    dense::{Access, Strided, read_descriptor},
};
use crate::{
    Error, Result,
    execution::signature::{ElementType, Slot},
};
use smallvec::SmallVec;
use std::{
    alloc::{Layout, handle_alloc_error},
    array, fmt,
    marker::PhantomData,
    ops::{Deref, DerefMut},
    ptr, slice,
};

unsafe extern "C" {
    safe fn aligned_alloc(alignment: usize, bytes: usize) -> *mut u8;
    fn free(allocation: *mut u8);
}

/// That of a cache line, and of the widest vector.
const ALIGNMENT: usize = 64;
/// The highest rank whose shape needs no allocation.
const INLINE_RANK: usize = 4;
/// What MLIR gives as the allocation of a global.
const GLOBAL_ALLOCATION: usize = 0xdead_beef;

/// An owned row-major array whose element type is known only at run time. A scalar is an array of rank zero.
pub struct AnyBuffer {
    /// From `malloc`.
    allocation: *mut u8,
    first: *mut u8,
    element: ElementType,
    shape: SmallVec<[usize; INLINE_RANK]>,
}

// SAFETY: it owns its memory, which holds plain data.
unsafe impl Send for AnyBuffer {}
// SAFETY: as above.
unsafe impl Sync for AnyBuffer {}

impl AnyBuffer {
    /// Copies elements that are in row-major order and in the host's byte order.
    pub fn new(element: ElementType, shape: &[usize], bytes: &[u8]) -> Result<Self> {
        // Even with no elements, the strides must be in range.
        let span = shape.iter().try_fold(element.bytes(), |span, &size| span.checked_mul(size.max(1)));
        let length =
            span.filter(|&span| isize::try_from(span).is_ok()).map(|span| if shape.contains(&0) { 0 } else { span });
        if length != Some(bytes.len()) {
            return Err(Error::new(format!("{} bytes are not {element} of shape {shape:?}", bytes.len())));
        }
        Ok(Self::copy_of(Strided { first: bytes.as_ptr().cast_mut(), element, shape, strides: None }))
    }

    /// Returns a copy with its dimensions in reverse order, which turns column-major data into row-major.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let shape: Vec<_> = self.shape.iter().rev().copied().collect();
        let strides: Vec<_> = (0..shape.len()).rev().map(|dimension| self.strided().stride(dimension)).collect();
        Self::copy_of(Strided { shape: &shape, strides: Some(&strides), ..self.strided() })
    }

    /// Returns the type of the elements.
    pub fn element(&self) -> ElementType {
        self.element
    }

    /// Returns the size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Returns the elements' bytes.
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: we own that many bytes.
        unsafe { slice::from_raw_parts(self.first, self.strided().len() * self.element.bytes()) }
    }

    /// Returns the elements' bytes, to change them.
    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.first, self.as_bytes().len()) }
    }

    #[inline]
    pub(super) fn strided(&self) -> Strided<'_> {
        Strided { first: self.first, element: self.element, shape: &self.shape, strides: None }
    }

    /// Copies data, which must be readable.
    pub(super) fn copy_of(data: Strided) -> Self {
        let allocation = allocate_copy(data);
        Self { allocation, first: allocation, element: data.element, shape: shape_of(data) }
    }

    /// Takes over a returned memref. It is copied if it is strided, or if it is not the call's to give away.
    #[inline(always)]
    pub(super) fn receive(element: ElementType, rank: usize, frame: &mut Frame) -> Self {
        let (allocation, data) = read_descriptor(element, rank, frame);
        let is_owned = !allocation.is_null() && allocation.addr() != GLOBAL_ALLOCATION && frame.claim(allocation);
        let is_in_place = is_owned && data.is_row_major() && data.first.addr().is_multiple_of(element.alignment());
        let [allocation, first] = if is_in_place {
            [allocation, data.first]
        } else {
            if is_owned {
                // A later result may be another view of it.
                frame.temporaries.push(Self { allocation, first: data.first, element, shape: shape_of(data) });
            }
            [allocate_copy(data); 2]
        };
        Self { allocation, first, element, shape: shape_of(data) }
    }

    /// Keeps the first elements of a vector.
    pub(super) fn truncated(mut self, length: usize) -> Self {
        self.shape[0] = self.shape[0].min(length);
        self
    }
}

#[inline(always)]
fn shape_of(Strided { shape, .. }: Strided) -> SmallVec<[usize; INLINE_RANK]> {
    match shape.len() {
        rank @ ..=INLINE_RANK => {
            SmallVec::from_buf_and_len(array::from_fn(|at| shape.get(at).copied().unwrap_or(0)), rank)
        }
        _ => SmallVec::from_slice(shape),
    }
}

/// Returns a new allocation that holds the elements in row-major order.
fn allocate_copy(data: Strided) -> *mut u8 {
    let bytes = data.len().checked_mul(data.element.bytes()).and_then(|bytes| bytes.checked_add(1));
    let layout = bytes.and_then(|bytes| Layout::from_size_align(bytes, ALIGNMENT).ok());
    let layout = layout.expect("the array is too large to copy").pad_to_align();
    let allocation = aligned_alloc(layout.align(), layout.size());
    if allocation.is_null() {
        handle_alloc_error(layout);
    }
    if data.first.is_null() {
        // SAFETY: it has that size. A function returns zeros when an assertion fails, and rank zero still has an element.
        unsafe { allocation.write_bytes(0, layout.size()) };
    } else if data.len() > 0 {
        // SAFETY: the allocation has room for each element.
        unsafe { gather(data, &mut { allocation }) };
    }
    allocation
}

/// Copies at least one element in row-major order, and moves the destination past them.
unsafe fn gather(data: Strided, destination: &mut *mut u8) {
    let bytes = data.element.bytes();
    // SAFETY: each address is of an element of the data, or within the room that the caller has made.
    unsafe {
        let mut copy = |source: *mut u8, bytes| {
            ptr::copy_nonoverlapping(source, *destination, bytes);
            *destination = destination.add(bytes);
        };
        if data.is_row_major() {
            return copy(data.first, data.len() * bytes);
        }
        let starts =
            (0..data.shape[0] as isize).map(|index| data.first.offset(index * data.stride(0) * bytes as isize));
        // A constant length makes each copy one move.
        match (data.shape.len(), bytes) {
            (1, 4) => starts.for_each(|source| copy(source, 4)),
            (1, 8) => starts.for_each(|source| copy(source, 8)),
            (1, _) => starts.for_each(|source| copy(source, bytes)),
            _ => {
                let (shape, strides) = (&data.shape[1..], data.strides.map(|strides| &strides[1..]));
                starts.for_each(|first| gather(Strided { first, shape, strides, ..data }, destination));
            }
        }
    }
}

impl Clone for AnyBuffer {
    fn clone(&self) -> Self {
        Self::copy_of(self.strided())
    }
}

impl Drop for AnyBuffer {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: we own the allocation.
        unsafe { free(self.allocation) }
    }
}

impl fmt::Debug for AnyBuffer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.strided().describe())
    }
}

/// A returned tensor or memref. It derefs to its elements in row-major order, frees itself, and may outlive its engine.
#[derive(Clone)]
pub struct Buffer<T>(pub(super) AnyBuffer, pub(super) PhantomData<T>);

impl<T: Scalar> Buffer<T> {
    /// Returns the size of each dimension.
    pub fn shape(&self) -> &[usize] {
        self.0.shape()
    }
}

impl<T: Scalar> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the elements are ours, aligned, and of that type.
        unsafe { slice::from_raw_parts(self.0.first.cast(), self.0.strided().len()) }
    }
}

impl<T: Scalar> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.0.first.cast(), self.len()) }
    }
}

impl<T: Scalar + fmt::Debug> fmt::Debug for Buffer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Buffer").field("shape", &self.shape()).field("elements", &&**self).finish()
    }
}

impl<T: Scalar> Output for Buffer<T> {
    fn check(slot: &Slot) -> Fit {
        slot.check_dense(T::ELEMENT, None, Access::Read).map(drop)
    }

    #[inline(always)]
    fn read(slot: &Slot, frame: &mut Frame) -> Self {
        Self(AnyBuffer::receive(T::ELEMENT, slot.dense().shape.len(), frame), PhantomData)
    }
}

macro_rules! borrowed {
    ($access:ident $($mutable:ident)?) => {
        impl<T: Scalar> Argument for &$($mutable)? Buffer<T> {
            type Value<'a> = &'a $($mutable)? Buffer<T>;

            fn check(slot: &Slot) -> Fit {
                slot.check_dense(T::ELEMENT, None, Access::$access).map(drop)
            }

            #[inline]
            fn write(buffer: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
                slot.dense().pass(buffer.0.strided(), Access::$access, frame)
            }
        }
    };
}

borrowed!(Read);
borrowed!(Write mut);
