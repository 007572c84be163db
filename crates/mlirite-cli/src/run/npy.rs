//! NumPy's `.npy` files.

use mlirite::{
    Error, Result,
    execution::{AnyBuffer, ElementType},
};
use npyz::{DType, Endianness, NpyHeader, Order, WriteOptions, WriterBuilder};
use std::{error, fs, path::Path};

const DTYPES: [(&str, ElementType); 14] = [
    ("b1", ElementType::Bool),
    ("i1", ElementType::I8),
    ("i2", ElementType::I16),
    ("i4", ElementType::I32),
    ("i8", ElementType::I64),
    ("u1", ElementType::U8),
    ("u2", ElementType::U16),
    ("u4", ElementType::U32),
    ("u8", ElementType::U64),
    ("f2", ElementType::F16),
    ("f4", ElementType::F32),
    ("f8", ElementType::F64),
    ("c8", ElementType::Complex32),
    ("c16", ElementType::Complex64),
];

/// Reads an array in either memory order and either byte order.
pub fn read(path: &Path) -> Result<AnyBuffer> {
    decode(path).map_err(|error| Error::new(format!("cannot read `{}` as a NumPy array: {error}", path.display())))
}

fn decode(path: &Path) -> Result<AnyBuffer, Box<dyn error::Error>> {
    let file = fs::read(path)?;
    if !file.starts_with(b"\x93NUMPY") {
        return Err("it is not a `.npy` file".into());
    }
    if has_overflowing_shape(&file) {
        return Err("its shape has too many elements".into());
    }
    let mut data = file.as_slice();
    let header = NpyHeader::from_reader(&mut data)?;
    let unsupported = || format!("its dtype {} is not a plain number", header.dtype().descr());
    let DType::Plain(dtype) = header.dtype() else { return Err(unsupported().into()) };
    let &(_, element) = DTYPES.iter().find(|(name, _)| *name == &dtype.to_string()[1..]).ok_or_else(unsupported)?;

    let mut shape = header.shape().iter().map(|size| usize::try_from(*size)).collect::<Result<Vec<_>, _>>()?;
    let is_column_major = header.order() == Order::Fortran;
    if is_column_major {
        shape.reverse();
    }
    let mut array = AnyBuffer::new(element, &shape, data)?;
    if ![Endianness::of_machine(), Endianness::Irrelevant].contains(&dtype.endianness()) {
        let parts = if matches!(element, ElementType::Complex32 | ElementType::Complex64) { 2 } else { 1 };
        array.as_bytes_mut().chunks_mut(element.bytes() / parts).for_each(<[u8]>::reverse);
    }
    if element == ElementType::Bool {
        array.as_bytes_mut().iter_mut().for_each(|byte| *byte = (*byte != 0).into());
    }
    Ok(if is_column_major { array.transposed() } else { array })
}

/// `npyz` multiplies the sizes with no check as it reads a header.
fn has_overflowing_shape(file: &[u8]) -> bool {
    let Some(key) = file.windows(5).position(|word| word == b"shape") else { return false };
    let list = file[key..].split(|byte| b")]}".contains(byte)).next().unwrap_or_default();
    let mut sizes = list.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let times = |count: u64, digits| count.checked_mul(str::from_utf8(digits).ok()?.parse::<u64>().ok()?.max(1));
    sizes.try_fold(1, times).is_none()
}

/// Returns the contents of an array's file.
pub fn encode(array: &AnyBuffer) -> Result<Vec<u8>> {
    let element = array.element();
    let found = DTYPES.iter().find(|(_, other)| *other == element);
    let (name, _) = found.ok_or_else(|| Error::new(format!("NumPy has no dtype for `{element}`")))?;
    let order = if element.bytes() == 1 { Endianness::Irrelevant } else { Endianness::of_machine() };
    let dtype = DType::Plain(format!("{}{name}", order.to_str()).parse().expect("the table's names are dtypes"));
    let shape: Vec<_> = array.shape().iter().map(|size| *size as u64).collect();
    let header = WriteOptions::new_header_only().dtype(dtype).shape(&shape).writer(Vec::new()).write_header_only();
    let mut file = header.map_err(|error| Error::new(format!("cannot write a `.npy` header: {error}")))?;
    file.extend_from_slice(array.as_bytes());
    Ok(file)
}
