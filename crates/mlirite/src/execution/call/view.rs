//! Borrowed arrays: slices, and views that give a slice a shape and strides.

use super::{
    Argument, Fit, Frame, HostArgument, Scalar,
    dense::{Access, Strided, read_descriptor, row_major_stride},
};
use crate::{
    Error, Result,
    execution::signature::{Dense, Slot},
};
use std::{
    array, fmt,
    marker::PhantomData,
    ops::{Index, IndexMut},
    ptr::NonNull,
    slice,
};

/// The highest rank that a plain slice can stand for.
const SLICE_RANK_LIMIT: usize = 8;

/// Where the elements of a view are. Every index within the shape leads to one.
#[derive(Clone, Copy)]
struct Place<T, const RANK: usize> {
    first: *mut T,
    shape: [usize; RANK],
    strides: [isize; RANK],
}

impl<T: Scalar, const RANK: usize> Place<T, RANK> {
    #[inline]
    fn row_major(data: *mut [T], shape: [usize; RANK]) -> Result<Self> {
        let length = shape.iter().try_fold(1, |length: usize, size| length.checked_mul(*size));
        if length != Some(data.len()) || shape.iter().any(|size| isize::try_from(*size).is_err()) {
            return Err(Error::new(format!("{} elements do not have the shape {shape:?}", data.len())));
        }
        Ok(Self { first: data.cast(), shape, strides: array::from_fn(|dimension| row_major_stride(&shape, dimension)) })
    }

    fn strided(data: *mut [T], offset: usize, shape: [usize; RANK], strides: [isize; RANK]) -> Result<Self> {
        let is_inside = || {
            let (mut lowest, mut highest, mut count) = (isize::try_from(offset).ok()?, offset as isize, 1isize);
            for (size, stride) in shape.into_iter().zip(strides) {
                let size = isize::try_from(size).ok()?;
                let end = if stride < 0 { &mut lowest } else { &mut highest };
                *end = end.checked_add((size - 1).checked_mul(stride)?)?;
                count = count.checked_mul(size)?;
            }
            Some(count == 0 || (lowest >= 0 && (highest as usize) < data.len()))
        };
        if is_inside() != Some(true) {
            let view = format!("offset {offset}, shape {shape:?} and strides {strides:?}");
            return Err(Error::new(format!("a view with {view} reaches outside its {} elements", data.len())));
        }
        Ok(Self { first: data.cast::<T>().wrapping_add(offset), shape, strides })
    }

    #[inline(always)]
    fn elements(&self) -> Strided<'_> {
        Strided { first: self.first.cast(), element: T::ELEMENT, shape: &self.shape, strides: Some(&self.strides) }
    }

    #[cold]
    fn pass(self, slot: &Slot, access: Access, frame: &mut Frame) -> Fit {
        slot.dense().pass(self.elements(), access, frame)
    }

    #[inline]
    #[track_caller]
    fn address(&self, index: [usize; RANK]) -> *mut T {
        let is_inside = index.iter().zip(self.shape).all(|(index, size)| *index < size);
        assert!(is_inside, "the index {index:?} is outside the shape {:?}", self.shape);
        self.first
            .wrapping_offset(index.into_iter().zip(self.strides).map(|(index, stride)| index as isize * stride).sum())
    }
}

/// A slice with a shape, and perhaps strides, for compiled code to read. Indexing it gives an element.
///
/// ```
/// # use mlirite::execution::View;
/// let data = [1, 2, 3, 4, 5, 6];
/// assert_eq!(View::new(&data, [2, 3])?[[1, 0]], 4);
/// let transposed = View::strided(&data, 0, [3, 2], [1, 3])?;
/// assert_eq!(transposed[[1, 0]], 2);
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a, T, const RANK: usize>(Place<T, RANK>, PhantomData<&'a [T]>);

/// A [`View`] that compiled code may write to.
pub struct ViewMut<'a, T, const RANK: usize>(Place<T, RANK>, PhantomData<&'a mut [T]>);

// SAFETY: it is a shared borrow of its elements.
unsafe impl<T: Sync, const RANK: usize> Send for View<'_, T, RANK> {}
// SAFETY: as above.
unsafe impl<T: Sync, const RANK: usize> Sync for View<'_, T, RANK> {}
// SAFETY: it is a mutable borrow of its elements.
unsafe impl<T: Send, const RANK: usize> Send for ViewMut<'_, T, RANK> {}
// SAFETY: as above.
unsafe impl<T: Sync, const RANK: usize> Sync for ViewMut<'_, T, RANK> {}

impl<T: Scalar, const RANK: usize> IndexMut<[usize; RANK]> for ViewMut<'_, T, RANK> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, index: [usize; RANK]) -> &mut T {
        // SAFETY: it is an element of what the view borrows mutably.
        unsafe { &mut *self.0.address(index) }
    }
}

macro_rules! borrowed {
    ($view:ident, $access:ident, $from_parts:ident, $pointer:ident $(, $mutable:ident)?) => {
        impl<'a, T: Scalar, const RANK: usize> $view<'a, T, RANK> {
            /// Views all of a slice in row-major order.
            #[inline]
            pub fn new(data: &'a $($mutable)? [T], shape: [usize; RANK]) -> Result<Self> {
                Ok(Self(Place::row_major(NonNull::from(data).as_ptr(), shape)?, PhantomData))
            }

            /// Views the elements at `offset` plus each index times its stride. They must all be in the slice.
            pub fn strided(
                data: &'a $($mutable)? [T],
                offset: usize,
                shape: [usize; RANK],
                strides: [isize; RANK],
            ) -> Result<Self> {
                Ok(Self(Place::strided(NonNull::from(data).as_ptr(), offset, shape, strides)?, PhantomData))
            }

            /// Returns the size of each dimension.
            pub fn shape(&self) -> [usize; RANK] {
                self.0.shape
            }

            /// Returns the distance in elements between neighbours in each dimension.
            pub fn strides(&self) -> [isize; RANK] {
                self.0.strides
            }
        }

        impl<T: Scalar, const RANK: usize> Index<[usize; RANK]> for $view<'_, T, RANK> {
            type Output = T;

            #[inline]
            #[track_caller]
            fn index(&self, index: [usize; RANK]) -> &T {
                // SAFETY: it is an element of what the view borrows.
                unsafe { &*self.0.address(index) }
            }
        }

        impl<T, const RANK: usize> fmt::Debug for $view<'_, T, RANK> {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                let Place { shape, strides, .. } = &self.0;
                formatter.debug_struct(stringify!($view)).field("shape", shape).field("strides", strides).finish()
            }
        }

        impl<T: Scalar, const RANK: usize> Argument for $view<'_, T, RANK> {
            type Value<'a> = $view<'a, T, RANK>;

            fn check(slot: &Slot) -> Fit {
                slot.check_dense(T::ELEMENT, Some(RANK), Access::$access).map(drop)
            }

            #[inline(always)]
            fn write(view: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
                // Only a copy goes to the slow path, so that the view itself can stay in registers.
                if slot.dense().pass_row_major(view.0.elements(), frame) { Ok(()) } else { view.0.pass(slot, Access::$access, frame) }
            }
        }

        impl<T: Scalar, const RANK: usize> HostArgument for $view<'_, T, RANK> {
            const WRITES: bool = matches!(Access::$access, Access::Write);

            #[inline]
            fn receive<'a>(_: &Slot, frame: &mut Frame) -> Self::Value<'a> {
                let (_, data) = read_descriptor(T::ELEMENT, RANK, frame);
                let (shape, strides) = (array::from_fn(|at| data.shape[at]), array::from_fn(|at| data.stride(at)));
                $view(Place { first: data.first.cast(), shape, strides }, PhantomData)
            }
        }

        impl<T: Scalar> Argument for &$($mutable)? [T] {
            type Value<'a> = &'a $($mutable)? [T];

            fn check(slot: &Slot) -> Fit {
                check_slice(slot.check_dense(T::ELEMENT, None, Access::$access)?)
            }

            #[inline]
            fn write(data: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
                let (shape, first) = (&[data.len()], data.$pointer() as *mut u8);
                pass_slice(Strided { first, element: T::ELEMENT, shape, strides: None }, slot.dense(), Access::$access, frame)
            }
        }

        impl<T: Scalar> HostArgument for &$($mutable)? [T] {
            const WRITES: bool = matches!(Access::$access, Access::Write);

            fn check_received(slot: &Slot) -> Fit {
                let dense = slot.check_dense(T::ELEMENT, None, Access::$access)?;
                dense.layout.as_ref().map_or(Ok(()), |_| Err("it has strides, so it takes a view".into()))
            }

            #[inline]
            fn receive<'a>(slot: &Slot, frame: &mut Frame) -> Self::Value<'a> {
                let (_, data) = read_descriptor(T::ELEMENT, slot.dense().shape.len(), frame);
                let first = if data.len() == 0 { NonNull::dangling().as_ptr() } else { data.first.cast() };
                // SAFETY: the program lends these contiguous elements for the length of the call.
                unsafe { slice::$from_parts(first, data.len()) }
            }
        }
    };
}

borrowed!(View, Read, from_raw_parts, as_ptr);
borrowed!(ViewMut, Write, from_raw_parts_mut, as_mut_ptr, mut);

fn check_slice(dense: &Dense) -> Fit {
    if dense.shape.iter().filter(|size| size.is_none()).count() > 1 {
        Err("a length does not tell several dynamic sizes, so it takes a view".into())
    } else if dense.shape.len() > SLICE_RANK_LIMIT {
        Err(format!("a slice stands for at most {SLICE_RANK_LIMIT} dimensions, so it takes a view"))
    } else {
        Ok(())
    }
}

/// Passes a flat array as the type's shape, in which it decides the one dynamic size.
#[inline]
fn pass_slice(flat: Strided, dense: &Dense, access: Access, frame: &mut Frame) -> Fit {
    if dense.shape.len() == 1 {
        return dense.pass(flat, access, frame);
    }
    let (length, mut shape) = (flat.shape[0], [1; SLICE_RANK_LIMIT]);
    let fixed = dense.shape.iter().flatten().fold(1, |product: usize, size| product.saturating_mul(*size));
    let dynamic = if dense.shape.contains(&None) { length.checked_div(fixed).unwrap_or(0) } else { 1 };
    if fixed * dynamic != length {
        return Err(format!("{length} elements of {}", flat.element));
    }
    shape.iter_mut().zip(&dense.shape).for_each(|(size, expected)| *size = expected.unwrap_or(dynamic));
    dense.pass(Strided { shape: &shape[..dense.shape.len()], ..flat }, access, frame)
}
