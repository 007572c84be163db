//! Results as text.

use mlirite::execution::{AnyBuffer, ElementType};

/// In a larger array, only the ends of each dimension are shown.
const LARGEST_IN_FULL: usize = 1000;
const END_LENGTH: usize = 3;

/// Writes an array as nested lists.
pub fn text(array: &AnyBuffer) -> String {
    let is_brief = array.as_bytes().len() / array.element().bytes() > LARGEST_IN_FULL;
    list(array.element(), array.shape(), array.as_bytes(), is_brief, 1)
}

fn list(element: ElementType, shape: &[usize], bytes: &[u8], is_brief: bool, depth: usize) -> String {
    let Some((&size, inner)) = shape.split_first() else { return scalar(element, bytes) };
    if bytes.is_empty() {
        return "[]".into();
    }
    let step = bytes.len() / size;
    let item = |index: usize| list(element, inner, &bytes[index * step..][..step], is_brief, depth + 1);
    let items: Vec<_> = if is_brief && size > 2 * END_LENGTH {
        (0..END_LENGTH).map(item).chain(["...".into()]).chain((size - END_LENGTH..size).map(item)).collect()
    } else {
        (0..size).map(item).collect()
    };
    let separator = if inner.is_empty() { ", ".into() } else { format!(",\n{:depth$}", "") };
    format!("[{}]", items.join(&separator))
}

fn scalar(element: ElementType, bytes: &[u8]) -> String {
    macro_rules! read {
        ($type:ty) => {
            <$type>::from_ne_bytes(bytes.try_into().expect("the bytes are of one element"))
        };
    }
    let complex = |part| {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        format!("({}, {})", scalar(part, real), scalar(part, imaginary))
    };
    match element {
        ElementType::Bool => (bytes[0] & 1 == 1).to_string(),
        ElementType::I8 => read!(i8).to_string(),
        ElementType::I16 => read!(i16).to_string(),
        ElementType::I32 => read!(i32).to_string(),
        ElementType::I64 => read!(i64).to_string(),
        ElementType::I128 => read!(i128).to_string(),
        ElementType::U8 => read!(u8).to_string(),
        ElementType::U16 => read!(u16).to_string(),
        ElementType::U32 => read!(u32).to_string(),
        ElementType::U64 => read!(u64).to_string(),
        ElementType::U128 => read!(u128).to_string(),
        ElementType::F16 => format!("{:?}", widen_half(read!(u16))),
        ElementType::BF16 => format!("{:?}", f32::from_bits(u32::from(read!(u16)) << 16)),
        ElementType::F32 => format!("{:?}", read!(f32)),
        ElementType::F64 => format!("{:?}", read!(f64)),
        ElementType::Complex32 => complex(ElementType::F32),
        ElementType::Complex64 => complex(ElementType::F64),
        ElementType::Pointer => format!("{:#x}", read!(u64)),
    }
}

fn widen_half(bits: u16) -> f32 {
    let (sign, rest) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff) << 13);
    // The two formats' exponents are biased 112 apart, and scaling by that is exact for subnormals too.
    if bits & 0x7c00 == 0x7c00 {
        f32::from_bits(sign | 0x7f80_0000 | rest)
    } else {
        f32::from_bits(sign | rest) * 2f32.powi(112)
    }
}
