//! Vectors, tensors and memrefs. A dimension's size is `None` when it is dynamic.

use super::Type;
use crate::{
    Error, Result,
    error::OrPanic,
    ir::{Attribute, Location},
    raw,
};

/// What MLIR stores for a size, offset or stride that is not a constant.
pub(crate) const DYNAMIC: i64 = i64::MIN;

/// The sizes of dimensions: numbers, or `Option`s in which `None` is dynamic.
pub trait Shape: IntoIterator<Item: Into<Option<usize>>> {}

impl<T: IntoIterator<Item: Into<Option<usize>>>> Shape for T {}

subtype! {
    /// A vector, tensor or memref, with or without a rank.
    ShapedType: Type, raw::Type::is_shaped
}

subtype! {
    /// A vector, whose sizes are constants.
    VectorType: Type, raw::Type::is_vector
}

subtype! {
    /// A tensor with a rank.
    TensorType: Type, raw::Type::is_ranked_tensor
}

subtype! {
    /// A reference to memory, with a rank.
    MemRefType: Type, raw::Type::is_memref
}

impl<'c> Type<'c> {
    /// Returns a vector type.
    #[track_caller]
    pub fn vector(shape: impl Shape, element: impl Into<Self>) -> Self {
        *VectorType::new(shape, element).or_panic()
    }

    /// Returns a tensor type.
    #[track_caller]
    pub fn tensor(shape: impl Shape, element: impl Into<Self>) -> Self {
        *TensorType::new(shape, element).or_panic()
    }

    /// Returns the type of a contiguous memref.
    #[track_caller]
    pub fn memref(shape: impl Shape, element: impl Into<Self>) -> Self {
        *MemRefType::new(shape, element).or_panic()
    }

    /// Returns the type of a shaped type's elements, or else the type itself.
    pub fn element_or_self(self) -> Self {
        self.cast().map_or(self, ShapedType::element)
    }
}

impl<'c> ShapedType<'c> {
    /// Returns the type of the elements.
    pub fn element(self) -> Type<'c> {
        Type::wrap(self.context, self.raw.shaped_element())
    }

    /// Returns the number of dimensions, if it is known.
    pub fn rank(self) -> Option<usize> {
        self.raw.shaped_has_rank().then(|| self.raw.shaped_rank() as usize)
    }

    /// Returns each dimension's size, if it has a rank.
    pub fn shape(self) -> Option<Vec<Option<usize>>> {
        Some((0..self.rank()?).map(|dimension| self.raw.shaped_size(dimension).try_into().ok()).collect())
    }
}

macro_rules! ranked {
    ($($name:ident),*) => {$(
        impl<'c> $name<'c> {
            /// Returns the type of the elements.
            pub fn element(self) -> Type<'c> {
                ShapedType(self.0).element()
            }

            /// Returns the number of dimensions.
            pub fn rank(self) -> usize {
                self.raw.shaped_rank() as usize
            }

            /// Returns each dimension's size.
            pub fn shape(self) -> Vec<Option<usize>> {
                ShapedType(self.0).shape().unwrap_or_default()
            }
        }
    )*};
}

ranked!(MemRefType, TensorType, VectorType);

impl<'c> VectorType<'c> {
    /// Creates a vector type.
    pub fn new(shape: impl Shape, element: impl Into<Type<'c>>) -> Result<Self> {
        create(shape, element.into(), raw::Type::vector).map(Self)
    }
}

impl<'c> TensorType<'c> {
    /// Creates a tensor type.
    pub fn new(shape: impl Shape, element: impl Into<Type<'c>>) -> Result<Self> {
        create(shape, element.into(), |location, sizes, element| raw::Type::tensor(location, sizes, element, None))
            .map(Self)
    }

    /// Returns the same tensor with an encoding, such as a sparse one.
    #[track_caller]
    pub fn with_encoding(self, encoding: impl Into<Attribute<'c>>) -> Result<Self> {
        let encoding = Some(encoding.into().raw_in(self.context));
        create(self.shape(), self.element(), |at, sizes, element| raw::Type::tensor(at, sizes, element, encoding))
            .map(Self)
    }

    /// Returns the encoding.
    pub fn encoding(self) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.tensor_encoding()?))
    }
}

impl<'c> MemRefType<'c> {
    /// Creates the type of a contiguous memref.
    pub fn new(shape: impl Shape, element: impl Into<Type<'c>>) -> Result<Self> {
        create(shape, element.into(), raw::Type::memref).map(Self)
    }
}

fn create<'c>(
    shape: impl Shape,
    element: Type<'c>,
    checked: impl FnOnce(raw::Location, &[i64], raw::Type) -> Option<raw::Type>,
) -> Result<Type<'c>> {
    let size = |size: usize| size.try_into().map_err(|_| Error::new(format!("a dimension of {size} is too large")));
    let sizes =
        shape.into_iter().map(|dimension| dimension.into().map_or(Ok(DYNAMIC), size)).collect::<Result<Vec<_>>>()?;
    let context = element.context;
    let location = Location::unknown(context).raw;
    context.capture("", || Some(Type::wrap(context, checked(location, &sizes, element.raw)?)))
}
