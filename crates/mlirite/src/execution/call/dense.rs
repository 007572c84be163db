//! Memref descriptors: checking data against a dense type, passing it, and receiving it.

use super::{AnyBuffer, Fit, Frame};
use crate::execution::signature::{Dense, ElementType, Kind, Slot};
use std::ptr;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Access {
    Read,
    Write,
}

/// Elements in memory. With no strides they are in row-major order.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub first: *mut u8,
    pub element: ElementType,
    pub shape: &'a [usize],
    pub strides: Option<&'a [isize]>,
}

impl Strided<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        if self.shape.contains(&0) { 0 } else { self.shape.iter().product() }
    }

    #[inline]
    pub fn stride(&self, dimension: usize) -> isize {
        self.strides.map_or_else(|| row_major_stride(self.shape, dimension), |strides| strides[dimension])
    }

    #[inline(always)]
    pub fn is_row_major(&self) -> bool {
        let Some(strides) = self.strides else { return true };
        let mut expected = 1isize;
        for (size, stride) in self.shape.iter().zip(strides).rev() {
            if *stride != expected && *size != 1 {
                return self.shape.contains(&0);
            }
            expected = expected.wrapping_mul(*size as isize);
        }
        true
    }

    #[cold]
    pub fn describe(&self) -> String {
        let strides = self.strides.filter(|_| !self.is_row_major()).map(|strides| format!(" and strides {strides:?}"));
        format!("{} of shape {:?}{}", self.element, self.shape, strides.unwrap_or_default())
    }
}

#[inline]
pub fn row_major_stride(shape: &[usize], dimension: usize) -> isize {
    // It can overflow only where there is no element.
    shape[dimension + 1..].iter().fold(1, |stride: isize, size| stride.wrapping_mul(*size as isize))
}

impl Slot {
    /// Checks that it is a dense type that an array may stand for.
    pub(super) fn check_dense(
        &self,
        element: ElementType,
        rank: Option<usize>,
        access: Access,
    ) -> Result<&Dense, String> {
        let dense = match &self.kind {
            Kind::Dense(dense)
                if dense.number.accepts(element) && rank.is_none_or(|rank| rank == dense.shape.len()) =>
            {
                dense
            }
            _ => return Err(String::new()),
        };
        match (access, &self.writer) {
            (Access::Write, _) if dense.is_tensor => {
                Err("a tensor is never written, so it takes a shared borrow".into())
            }
            (Access::Read, Some(writer)) => Err(format!("{writer} may write to it, so it takes a mutable borrow")),
            _ => Ok(dense),
        }
    }

    /// Returns the dense type of a slot that has passed that check.
    #[inline]
    pub(super) fn dense(&self) -> &Dense {
        match &self.kind {
            Kind::Dense(dense) => dense,
            _ => unreachable!("the slot has been checked"),
        }
    }
}

impl Dense {
    /// Writes a descriptor of data. What is only read is copied if its layout does not fit.
    #[inline(always)]
    pub(super) fn pass(&self, data: Strided, access: Access, frame: &mut Frame) -> Fit {
        if self.pass_row_major(data, frame) { Ok(()) } else { self.pass_strided(data, access, frame) }
    }

    /// Does so in the usual case only. Inlined, it unrolls for the rank of a view.
    #[inline(always)]
    pub(super) fn pass_row_major(&self, data: Strided, frame: &mut Frame) -> bool {
        let fits = self.layout.is_none() && has_shape(&self.shape, data.shape) && data.is_row_major();
        if fits {
            write_descriptor(data, 0, |dimension| row_major_stride(data.shape, dimension), frame);
        }
        fits
    }

    fn pass_strided(&self, data: Strided, access: Access, frame: &mut Frame) -> Fit {
        if !has_shape(&self.shape, data.shape) {
            return Err(data.describe());
        }
        let Some(layout) = &self.layout else { return self.pass_copy(data, access, frame) };
        let stride = |dimension: usize| layout.strides[dimension].unwrap_or_else(|| data.stride(dimension));
        let agrees = |dimension: usize| data.shape[dimension] == 1 || data.stride(dimension) == stride(dimension);
        if !(0..data.shape.len()).all(agrees) && data.len() > 0 {
            return self.pass_copy(data, access, frame);
        }
        write_descriptor(data, layout.offset.unwrap_or(0), stride, frame);
        Ok(())
    }

    #[cold]
    fn pass_copy(&self, data: Strided, access: Access, frame: &mut Frame) -> Fit {
        if access == Access::Write || data.is_row_major() {
            return Err(format!("{}, which has another layout", data.describe()));
        }
        let copy = AnyBuffer::copy_of(data);
        self.pass(copy.strided(), access, frame)
            .map_err(|_| format!("{}, which has another layout", data.describe()))?;
        frame.temporaries.push(copy);
        Ok(())
    }
}

#[inline(always)]
pub fn has_shape(expected: &[Option<usize>], shape: &[usize]) -> bool {
    expected.len() == shape.len()
        && expected.iter().zip(shape).all(|(expected, size)| expected.is_none_or(|it| it == *size))
}

#[inline(always)]
pub fn write_descriptor(data: Strided, offset: isize, stride: impl Fn(usize) -> isize, frame: &mut Frame) {
    // With no allocation, a result that is this same memory shows as borrowed.
    frame.write(ptr::null_mut::<u8>());
    frame.write(data.first.wrapping_offset(offset.wrapping_mul(data.element.bytes() as isize).wrapping_neg()));
    frame.write(offset);
    data.shape.iter().for_each(|size| frame.write(*size));
    (0..data.shape.len()).for_each(|dimension| frame.write(stride(dimension)));
}

/// Reads a descriptor: the allocation, and the elements. Their shape is valid until the frame is written.
#[inline(always)]
pub fn read_descriptor<'a>(element: ElementType, rank: usize, frame: &mut Frame) -> (*mut u8, Strided<'a>) {
    let (allocation, base, offset) = (frame.read(), frame.read::<*mut u8>(), frame.read::<isize>());
    let first = base.wrapping_offset(offset.wrapping_mul(element.bytes() as isize));
    (allocation, Strided { first, element, shape: frame.read_slice(rank), strides: Some(frame.read_slice(rank)) })
}
