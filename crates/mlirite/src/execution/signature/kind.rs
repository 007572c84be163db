//! What one argument or result of a function is.

use super::Number;
use crate::ir::{MemRefType, TensorType, Type};

/// A parameter or result, described without its context.
#[derive(Clone)]
pub struct Slot {
    /// The type as MLIR prints it.
    pub text: String,
    pub kind: Kind,
    /// The operation that may write to a memref parameter.
    pub writer: Option<String>,
}

#[derive(Clone)]
pub enum Kind {
    Scalar(Number),
    Dense(Dense),
    Sparse(Sparse),
    /// A type that cannot cross a call.
    Other,
}

/// A memref, or a tensor with no encoding.
#[derive(Clone)]
pub struct Dense {
    pub number: Number,
    pub shape: Vec<Option<usize>>,
    /// Nothing for the row-major layout.
    pub layout: Option<Layout>,
    pub is_tensor: bool,
}

#[derive(Clone)]
pub struct Layout {
    pub offset: Option<isize>,
    pub strides: Vec<Option<isize>>,
}

/// A tensor whose last level is compressed.
#[derive(Clone)]
pub struct Sparse {
    pub format: SparseFormat,
    pub number: Number,
    pub shape: Vec<Option<usize>>,
    pub position_bytes: usize,
    pub coordinate_bytes: usize,
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum SparseFormat {
    Vector,
    Rows,
    Columns,
}

impl Slot {
    pub fn new(r#type: Type) -> Self {
        let text = r#type.to_string();
        let kind = Number::parse(&text).map(Kind::Scalar).or_else(|| Kind::of_buffer(r#type)).unwrap_or(Kind::Other);
        Self { text, kind, writer: None }
    }

    pub fn from_native(text: &str) -> Option<Self> {
        let number = Number::parse_native(text)?;
        Some(Self { text: number.element.to_string(), kind: Kind::Scalar(number), writer: None })
    }
}

impl Kind {
    fn of_buffer(r#type: Type) -> Option<Self> {
        let number = Number::parse(&r#type.element_or_self().to_string())?;
        if let Some(tensor) = r#type.cast::<TensorType>() {
            let shape = tensor.shape();
            return match tensor.encoding() {
                None => Some(Self::Dense(Dense { number, shape, layout: None, is_tensor: true })),
                #[cfg(feature = "sparse_tensor")]
                Some(_) => Sparse::new(tensor, number).map(Self::Sparse),
                #[cfg(not(feature = "sparse_tensor"))]
                Some(_) => None,
            };
        }
        let memref = r#type.cast::<MemRefType>()?;
        let (strides, offset) = memref.strides_and_offset()?;
        let narrow = |value: Option<i64>| value.map(|value| value as isize);
        let layout = Layout { offset: narrow(offset), strides: strides.into_iter().map(narrow).collect() };
        let layout = (!memref.has_identity_layout()).then_some(layout);
        Some(Self::Dense(Dense { number, shape: memref.shape(), layout, is_tensor: false }))
    }

    /// Returns the LLVM types that it is lowered to as a parameter, where descriptors are unpacked.
    pub fn native_parameters(&self) -> Vec<String> {
        self.native(|rank| ["ptr", "ptr"].into_iter().chain(vec!["i64"; 1 + 2 * rank]).map(String::from).collect())
    }

    /// Returns the LLVM types that it is lowered to as a result.
    pub fn native_results(&self) -> Vec<String> {
        self.native(|rank| match rank {
            0 => vec!["{ ptr, ptr, i64 }".into()],
            _ => vec![format!("{{ ptr, ptr, i64, [{rank} x i64], [{rank} x i64] }}")],
        })
    }

    fn native(&self, descriptor: impl Fn(usize) -> Vec<String>) -> Vec<String> {
        match self {
            Self::Scalar(number) => vec![number.element.native().into()],
            Self::Dense(dense) => descriptor(dense.shape.len()),
            Self::Sparse(sparse) => {
                let specifier = format!("{{ [{} x i64], [3 x i64] }}", sparse.shape.len());
                [1; 3].into_iter().flat_map(descriptor).chain([specifier]).collect()
            }
            Self::Other => Vec::new(),
        }
    }
}

#[cfg(feature = "sparse_tensor")]
impl Sparse {
    fn new(tensor: TensorType, number: Number) -> Option<Self> {
        use crate::dialect::sparse_tensor::Encoding;
        let (encoding, context) = (Encoding::of(tensor)?, tensor.context());
        let (position_bits, coordinate_bits) = (encoding.position_width(), encoding.coordinate_width());
        let formats = [
            (Encoding::vector(context), SparseFormat::Vector),
            (Encoding::csr(context), SparseFormat::Rows),
            (Encoding::csc(context), SparseFormat::Columns),
        ];
        let (_, format) =
            formats.into_iter().find(|(plain, _)| plain.with_widths(position_bits, coordinate_bits) == Ok(encoding))?;
        let [position_bytes, coordinate_bytes] =
            [position_bits, coordinate_bits].map(|bits| if bits == 0 { size_of::<usize>() } else { bits as usize / 8 });
        Some(Self { format, number, shape: tensor.shape(), position_bytes, coordinate_bytes })
    }
}
