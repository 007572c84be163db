//! Sparse matrices and vectors.
//!
//! One crosses a call as its positions, coordinates and values, and then the sizes of its levels and of those arrays.

use super::{
    AnyBuffer, Argument, Buffer, Fit, Frame, Output, Scalar,
    dense::{Strided, has_shape, write_descriptor},
};
use crate::{
    Error, Result,
    execution::signature::{Kind, Slot, Sparse, SparseFormat},
};
use std::{
    fmt::{self, Debug, Display},
    marker::PhantomData,
};

/// An integer that positions or coordinates are stored as. Its width must be the encoding's, which is 64 by default.
pub trait SparseIndex: Scalar + TryInto<usize> + TryFrom<usize> + Display {}

impl<T: Scalar + TryInto<usize> + TryFrom<usize> + Display> SparseIndex for T {}

/// A matrix of compressed sparse rows, with values `T`, coordinates `I` and positions `P`.
///
/// ```
/// # use mlirite::execution::Csr;
/// let matrix: Csr<f64, u32> = Csr::new([2, 3], &[0, 2, 3], &[0, 2, 1], &[1.0, 2.0, 3.0])?;
/// assert_eq!(matrix.values().len(), 3);
/// assert!(Csr::<f64, u32>::new([2, 3], &[0, 2, 3], &[0, 3, 1], &[1.0, 2.0, 3.0]).is_err());
/// # Ok::<_, mlirite::Error>(())
/// ```
pub type Csr<'a, T, I = usize, P = I> = Compressed<'a, T, I, P, true>;

/// A matrix of compressed sparse columns.
pub type Csc<'a, T, I = usize, P = I> = Compressed<'a, T, I, P, false>;

/// A returned [`Csr`]. Read it through [`view`](CompressedBuffer::view).
pub type CsrBuffer<T, I = usize, P = I> = CompressedBuffer<T, I, P, true>;

/// A returned [`Csc`]. Read it through [`view`](CompressedBuffer::view).
pub type CscBuffer<T, I = usize, P = I> = CompressedBuffer<T, I, P, false>;

/// A borrowed [`Csr`] or [`Csc`]. Kernels trust its structure, so that is validated once, when it is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Compressed<'a, T, I, P, const BY_ROWS: bool> {
    pub(super) shape: [usize; 2],
    pub(super) positions: &'a [P],
    pub(super) coordinates: &'a [I],
    pub(super) values: &'a [T],
}

impl<'a, T: Scalar, I: SparseIndex, P: SparseIndex, const BY_ROWS: bool> Compressed<'a, T, I, P, BY_ROWS> {
    /// Views arrays as a matrix of `[rows, columns]`. Coordinates must increase within each row, or each column.
    pub fn new(shape: [usize; 2], positions: &'a [P], coordinates: &'a [I], values: &'a [T]) -> Result<Self> {
        let (nouns, [outer, inner]) = (in_level_order(["row", "column"], BY_ROWS), in_level_order(shape, BY_ROWS));
        if positions.len().checked_sub(1) != Some(outer) {
            let count = positions.len();
            return Err(Error::new(format!(
                "there must be one more position than the {outer} {}s, not {count}",
                nouns[0]
            )));
        }
        check_lengths::<I>(inner, coordinates.len(), values.len())?;
        let number = |index: usize| positions[index].try_into().ok();
        if (number(0), number(outer)) != (Some(0), Some(values.len())) {
            let (first, last) = (positions[0], positions[outer]);
            return Err(Error::new(format!(
                "positions must run from 0 to {}, not from {first} to {last}",
                values.len()
            )));
        }
        for line in 0..outer {
            let range = number(line).zip(number(line + 1)).and_then(|(start, end)| coordinates.get(start..end));
            let fault =
                range.map_or(Some("its positions are out of order".into()), |range| find_fault(range, inner, nouns[1]));
            if let Some(fault) = fault {
                return Err(Error::new(format!("in {} {line}, {fault}", nouns[0])));
            }
        }
        Ok(Self { shape, positions, coordinates, values })
    }

    /// Returns the numbers of rows and columns.
    pub fn shape(&self) -> [usize; 2] {
        self.shape
    }

    /// Returns where each row or column starts in the other two arrays, and where the last ends.
    pub fn positions(&self) -> &'a [P] {
        self.positions
    }

    /// Returns the column, or the row, of each stored value.
    pub fn coordinates(&self) -> &'a [I] {
        self.coordinates
    }

    /// Returns the stored values.
    pub fn values(&self) -> &'a [T] {
        self.values
    }
}

/// A borrowed vector with one compressed level, validated as a [`Csr`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SparseVector<'a, T, I = usize, P = I> {
    size: usize,
    positions: [P; 2],
    coordinates: &'a [I],
    values: &'a [T],
}

impl<'a, T: Scalar, I: SparseIndex, P: SparseIndex> SparseVector<'a, T, I, P> {
    /// Views increasing coordinates and their values as a vector of a size.
    pub fn new(size: usize, coordinates: &'a [I], values: &'a [T]) -> Result<Self> {
        check_lengths::<I>(size, coordinates.len(), values.len())?;
        let position = |count| P::try_from(count).map_err(|_| Error::new(format!("a position cannot hold {count}")));
        let positions = [position(0)?, position(values.len())?];
        find_fault(coordinates, size, "coordinate")
            .map_or(Ok(Self { size, positions, coordinates, values }), |fault| Err(Error::new(fault)))
    }

    /// Returns the size, with the zeros that are not stored.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Returns the index of each stored value.
    pub fn coordinates(&self) -> &'a [I] {
        self.coordinates
    }

    /// Returns the stored values.
    pub fn values(&self) -> &'a [T] {
        self.values
    }
}

fn in_level_order<T>([row, column]: [T; 2], by_rows: bool) -> [T; 2] {
    if by_rows { [row, column] } else { [column, row] }
}

fn check_lengths<I>(size: usize, coordinates: usize, values: usize) -> Result<()> {
    // Kernels compute with signed indices, and store the coordinates that they find in the same width.
    if isize::try_from(size).is_err() || size as u128 > 1 << (8 * size_of::<I>()).min(64) {
        return Err(Error::new(format!("a size of {size} is too large for {}-bit coordinates", 8 * size_of::<I>())));
    }
    if coordinates != values {
        return Err(Error::new(format!("there are {coordinates} coordinates for {values} values")));
    }
    Ok(())
}

fn find_fault<I: SparseIndex>(coordinates: &[I], size: usize, noun: &str) -> Option<String> {
    let mut least = 0;
    for &coordinate in coordinates {
        match coordinate.try_into() {
            Ok(number) if (least..size).contains(&number) => least = number + 1,
            Ok(number) if number < size => return Some(format!("{noun} {coordinate} is repeated or out of order")),
            _ => return Some(format!("{noun} {coordinate} is out of range for a size of {size}")),
        }
    }
    None
}

/// A returned [`Csr`] or [`Csc`], which frees itself. Read it through [`view`](Self::view).
#[derive(Clone)]
pub struct CompressedBuffer<T, I, P, const BY_ROWS: bool> {
    shape: [usize; 2],
    arrays: Arrays<T, I, P>,
}

impl<T: Scalar, I: SparseIndex, P: SparseIndex, const BY_ROWS: bool> CompressedBuffer<T, I, P, BY_ROWS> {
    /// Borrows it, to read it or to pass it to another call.
    pub fn view(&self) -> Compressed<'_, T, I, P, BY_ROWS> {
        let (positions, coordinates, values) = &self.arrays;
        Compressed { shape: self.shape, positions, coordinates, values }
    }
}

impl<T: Scalar + Debug, I: SparseIndex + Debug, P: SparseIndex + Debug, const BY_ROWS: bool> Debug
    for CompressedBuffer<T, I, P, BY_ROWS>
{
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.view().fmt(formatter)
    }
}

/// A returned [`SparseVector`], which frees itself. Read it through [`view`](Self::view).
#[derive(Clone)]
pub struct SparseVectorBuffer<T, I = usize, P = I> {
    size: usize,
    arrays: Arrays<T, I, P>,
}

impl<T: Scalar, I: SparseIndex, P: SparseIndex> SparseVectorBuffer<T, I, P> {
    /// Borrows it, to read it or to pass it to another call.
    pub fn view(&self) -> SparseVector<'_, T, I, P> {
        let (positions, coordinates, values) = &self.arrays;
        SparseVector { size: self.size, positions: [positions[0], positions[1]], coordinates, values }
    }
}

impl<T: Scalar + Debug, I: SparseIndex + Debug, P: SparseIndex + Debug> Debug for SparseVectorBuffer<T, I, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.view().fmt(formatter)
    }
}

type Arrays<T, I, P> = (Buffer<P>, Buffer<I>, Buffer<T>);

pub(super) fn format(by_rows: bool) -> SparseFormat {
    if by_rows { SparseFormat::Rows } else { SparseFormat::Columns }
}

pub(super) fn check<T: Scalar, I, P>(slot: &Slot, format: SparseFormat) -> Fit {
    match &slot.kind {
        Kind::Sparse(sparse) if sparse.format == format && sparse.number.accepts(T::ELEMENT) => {
            let Sparse { coordinate_bytes, position_bytes, .. } = *sparse;
            let widths =
                format!("its coordinates have {} bits and its positions {}", 8 * coordinate_bytes, 8 * position_bytes);
            ((coordinate_bytes, position_bytes) == (size_of::<I>(), size_of::<P>())).then_some(()).ok_or(widths)
        }
        Kind::Sparse(sparse) if sparse.format != format => Err(match sparse.format {
            SparseFormat::Rows => "it is compressed by rows, as a `Csr` is".into(),
            SparseFormat::Columns => "it is compressed by columns, as a `Csc` is".into(),
            SparseFormat::Vector => "it is a vector, as a `SparseVector` is".into(),
        }),
        _ => Err(String::new()),
    }
}

fn write<T: Scalar, I: Scalar, P: Scalar>(
    (shape, levels): (&[usize], &[usize]),
    (positions, coordinates, values): (&[P], &[I], &[T]),
    slot: &Slot,
    frame: &mut Frame,
) -> Fit {
    fn write_array<T: Scalar>(array: &[T], frame: &mut Frame) {
        let first = array.as_ptr().cast_mut().cast();
        write_descriptor(Strided { first, element: T::ELEMENT, shape: &[array.len()], strides: None }, 0, |_| 1, frame);
    }
    if !matches!(&slot.kind, Kind::Sparse(sparse) if has_shape(&sparse.shape, shape)) {
        return Err(format!("a sparse tensor of shape {shape:?}"));
    }
    write_array(positions, frame);
    write_array(coordinates, frame);
    write_array(values, frame);
    levels.iter().chain(&[positions.len(), coordinates.len(), values.len()]).for_each(|size| frame.write(*size));
    Ok(())
}

fn read<T: Scalar, I: Scalar, P: Scalar, const LEVELS: usize>(frame: &mut Frame) -> ([usize; LEVELS], Arrays<T, I, P>) {
    frame.claimed.get_or_insert_default();
    let [positions, coordinates, values] =
        [P::ELEMENT, I::ELEMENT, T::ELEMENT].map(|element| AnyBuffer::receive(element, 1, frame));
    let levels = frame.read();
    fn used<T>(array: AnyBuffer, frame: &mut Frame) -> Buffer<T> {
        Buffer(array.truncated(frame.read()), PhantomData)
    }
    (levels, (used(positions, frame), used(coordinates, frame), used(values, frame)))
}

impl<T: Scalar, I: SparseIndex, P: SparseIndex, const BY_ROWS: bool> Argument for Compressed<'_, T, I, P, BY_ROWS> {
    type Value<'a> = Compressed<'a, T, I, P, BY_ROWS>;

    fn check(slot: &Slot) -> Fit {
        check::<T, I, P>(slot, format(BY_ROWS))
    }

    fn write(matrix: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
        let Compressed { shape, positions, coordinates, values } = matrix;
        write((&shape, &in_level_order(shape, BY_ROWS)), (positions, coordinates, values), slot, frame)
    }
}

impl<T: Scalar, I: SparseIndex, P: SparseIndex, const BY_ROWS: bool> Output for CompressedBuffer<T, I, P, BY_ROWS> {
    fn check(slot: &Slot) -> Fit {
        check::<T, I, P>(slot, format(BY_ROWS))
    }

    fn read(_: &Slot, frame: &mut Frame) -> Self {
        let (levels, arrays) = read(frame);
        Self { shape: in_level_order(levels, BY_ROWS), arrays }
    }
}

impl<T: Scalar, I: SparseIndex, P: SparseIndex> Argument for SparseVector<'_, T, I, P> {
    type Value<'a> = SparseVector<'a, T, I, P>;

    fn check(slot: &Slot) -> Fit {
        check::<T, I, P>(slot, SparseFormat::Vector)
    }

    fn write(vector: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
        // The kernel runs after this function's copy of the two positions is gone.
        let (first, shape) = (vector.positions.as_ptr().cast_mut().cast(), &[vector.size]);
        let copy = AnyBuffer::copy_of(Strided { first, element: P::ELEMENT, shape: &[2], strides: None });
        let positions = Buffer::<P>(copy, PhantomData);
        write((shape, shape), (&positions, vector.coordinates, vector.values), slot, frame)?;
        frame.temporaries.push(positions.0);
        Ok(())
    }
}

impl<T: Scalar, I: SparseIndex, P: SparseIndex> Output for SparseVectorBuffer<T, I, P> {
    fn check(slot: &Slot) -> Fit {
        check::<T, I, P>(slot, SparseFormat::Vector)
    }

    fn read(_: &Slot, frame: &mut Frame) -> Self {
        let ([size], arrays) = read(frame);
        Self { size, arrays }
    }
}
