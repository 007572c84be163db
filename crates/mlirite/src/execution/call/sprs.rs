//! `sprs`'s matrices as arguments, and results as such matrices.

use super::{
    AnyBuffer, Argument, Buffer, Compressed, CompressedBuffer, Csc, Csr, Fit, Frame, Scalar, SparseIndex,
    dense::Strided, sparse,
};
use crate::execution::signature::{Kind, Slot, SparseFormat};
use sprs::{CsMatViewI, SpIndex};
use std::{borrow::Cow, marker::PhantomData};

// `sprs` validates a matrix when it is made, by the same rules as ours.
impl<T: Scalar, I: SparseIndex + SpIndex, P: SparseIndex + SpIndex> Argument for CsMatViewI<'_, T, I, P> {
    type Value<'a> = CsMatViewI<'a, T, I, P>;

    fn check(slot: &Slot) -> Fit {
        let check = |format| sparse::check::<T, I, P>(slot, format);
        check(SparseFormat::Rows)
            .or_else(|reason| if reason.is_empty() { check(SparseFormat::Columns) } else { Err(reason) })
    }

    fn write(matrix: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
        let by_rows = matrix.is_csr();
        if !matches!(&slot.kind, Kind::Sparse(sparse) if sparse.format == sparse::format(by_rows)) {
            return Err(format!("a {} matrix", if by_rows { "CSR" } else { "CSC" }));
        }
        // The positions of a slice of a matrix do not start at zero, so they come as a copy that must outlast the call.
        let proper = matrix.proper_indptr();
        let copy = matches!(proper, Cow::Owned(_)).then(|| {
            let data = Strided {
                first: proper.as_ptr() as *mut u8,
                element: P::ELEMENT,
                shape: &[proper.len()],
                strides: None,
            };
            Buffer::<P>(AnyBuffer::copy_of(data), PhantomData)
        });
        let (shape, positions) = (matrix.shape().into(), copy.as_deref().unwrap_or(&proper));
        let (coordinates, values) = (matrix.indices(), matrix.data());
        if by_rows {
            Csr::write(Compressed { shape, positions, coordinates, values }, slot, frame)?;
        } else {
            Csc::write(Compressed { shape, positions, coordinates, values }, slot, frame)?;
        }
        frame.temporaries.extend(copy.map(|copy| copy.0));
        Ok(())
    }
}

impl<T: Scalar, I: SparseIndex + SpIndex, P: SparseIndex + SpIndex, const BY_ROWS: bool>
    CompressedBuffer<T, I, P, BY_ROWS>
{
    /// Borrows it as a `sprs` matrix, which checks its structure.
    pub fn as_sprs(&self) -> CsMatViewI<'_, T, I, P> {
        let Compressed { shape, positions, coordinates, values } = self.view();
        let new = if BY_ROWS { CsMatViewI::new } else { CsMatViewI::new_csc };
        new(shape.into(), positions, coordinates, values)
    }
}
