//! Vectors and tensors, and what they share with memrefs. A dimension's size is `None` when it is dynamic.

use super::{Constructor, Few, MemRefType, Type, UnrankedMemRefType};
use crate::{Error, Result, error::OrPanic, ir::Attribute, raw};

/// What MLIR stores for a size, offset or stride that is not a constant.
pub(crate) const DYNAMIC: i64 = i64::MIN;

/// The sizes of dimensions: `usize`s, or `Option`s in which `None` is dynamic. `[0; 0]` has no dimensions.
pub trait Shape: IntoIterator<Item: Size> {}

impl<T: IntoIterator<Item: Size>> Shape for T {}

/// The size of one dimension in a [`Shape`].
pub trait Size {
    /// Returns it, unless it is dynamic.
    fn size(self) -> Option<usize>;
}

impl Size for usize {
    #[inline]
    fn size(self) -> Option<usize> {
        Some(self)
    }
}

impl Size for Option<usize> {
    #[inline]
    fn size(self) -> Option<usize> {
        self
    }
}

impl<T: Copy + Size> Size for &T {
    #[inline]
    fn size(self) -> Option<usize> {
        (*self).size()
    }
}

subtype! {
    /// A vector, tensor or memref, with or without a rank.
    ShapedType: Type, raw::Type::is_shaped
}

subtype! {
    /// A vector, whose sizes are constants, or multiples of a number that the hardware sets.
    VectorType: Type, raw::Type::is_vector
}

subtype! {
    /// A tensor with a rank.
    TensorType: Type, raw::Type::is_ranked_tensor
}

subtype! {
    /// A tensor whose rank is not known.
    UnrankedTensorType: Type, raw::Type::is_unranked_tensor
}

impl<'c> Type<'c> {
    /// Returns a vector type.
    #[inline]
    #[track_caller]
    pub fn vector(shape: impl Shape, element: impl Into<Self>) -> Self {
        *VectorType::new(shape, element).or_panic()
    }

    /// Returns a tensor type.
    #[inline]
    #[track_caller]
    pub fn tensor(shape: impl Shape, element: impl Into<Self>) -> Self {
        *TensorType::new(shape, element).or_panic()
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

    /// Returns each dimension's size, if none is dynamic.
    pub fn static_shape(self) -> Option<Vec<usize>> {
        self.shape()?.into_iter().collect()
    }

    /// Returns the number of elements, if the shape is static and an `isize` can count them.
    pub fn element_count(self) -> Option<usize> {
        let mut sizes = (0..self.rank()?).map(|dimension| isize::try_from(self.raw.shaped_size(dimension)).ok());
        sizes.try_fold(1isize, |count, size| count.checked_mul(size.filter(|&size| size >= 0)?))?.try_into().ok()
    }

    /// Returns the same type with other elements.
    #[track_caller]
    pub fn with_element(self, element: impl Into<Type<'c>>) -> Result<Self> {
        let (element, shape) = (element.into(), self.shape().unwrap_or_default());
        self.context.assert_same(element.context);
        Ok(Self(if let Some(vector) = self.cast::<VectorType>() {
            *VectorType::new(shape, element)?.with_scalable(vector.scalable())?
        } else if let Some(tensor) = self.cast::<TensorType>() {
            *TensorType::encoded(shape, element, tensor.encoding())?
        } else if let Some(memref) = self.cast::<MemRefType>() {
            *MemRefType::of(shape, element, Some(memref.layout()), memref.memory_space())?
        } else if let Some(memref) = self.cast::<UnrankedMemRefType>() {
            *UnrankedMemRefType::of(element, memref.memory_space())?
        } else if self.is::<UnrankedTensorType>() {
            *UnrankedTensorType::new(element)?
        } else {
            return Err(Error::new(format!("`{self}` is not a builtin type, so its dialect must make the new one")));
        }))
    }
}

macro_rules! shaped {
    ($($name:ident $($is_ranked:ident)?),*) => {$(
        impl<'c> $name<'c> {
            /// Returns the type of the elements.
            pub fn element(self) -> Type<'c> {
                ShapedType(*self).element()
            }

            $(shaped!(@$is_ranked);)?
        }

        impl<'c> From<$name<'c>> for ShapedType<'c> {
            fn from(r#type: $name<'c>) -> Self {
                Self(*r#type)
            }
        }
    )*};
    (@ranked) => {
        /// Returns the number of dimensions.
        pub fn rank(self) -> usize {
            self.raw.shaped_rank() as usize
        }

        /// Returns each dimension's size.
        pub fn shape(self) -> Vec<Option<usize>> {
            ShapedType(*self).shape().unwrap_or_default()
        }

        /// Returns each dimension's size, if none is dynamic.
        pub fn static_shape(self) -> Option<Vec<usize>> {
            ShapedType(*self).static_shape()
        }

        /// Returns the number of elements, if the shape is static and an `isize` can count them.
        pub fn element_count(self) -> Option<usize> {
            ShapedType(*self).element_count()
        }
    };
}

shaped!(MemRefType ranked, TensorType ranked, VectorType ranked, UnrankedMemRefType, UnrankedTensorType);

impl<'c> VectorType<'c> {
    /// Creates a vector type.
    #[inline]
    pub fn new(shape: impl Shape, element: impl Into<Type<'c>>) -> Result<Self> {
        plain(Constructor::Vector, &sizes(shape)?, element.into(), raw::Type::vector).map(Self)
    }

    /// Returns the vector in which the flagged dimensions are scalable: `[false, true]` gives `vector<2x[4]xf32>`.
    pub fn with_scalable(self, flags: impl IntoIterator<Item = bool>) -> Result<Self> {
        let (flags, sizes) = (Few::from_iter(flags), sizes(self.shape())?);
        if flags.len() != sizes.len() {
            return Err(Error::new(format!("`{self}` has {} dimensions, not {}", sizes.len(), flags.len())));
        }
        Type::checked(self.context, |at| raw::Type::scalable_vector(at, &sizes, &flags, self.element().raw)).map(Self)
    }

    /// Tells for each dimension whether it is scalable.
    pub fn scalable(self) -> Vec<bool> {
        (0..self.rank()).map(|dimension| self.raw.vector_is_scalable(dimension)).collect()
    }
}

impl<'c> TensorType<'c> {
    /// Creates a tensor type.
    #[inline]
    pub fn new(shape: impl Shape, element: impl Into<Type<'c>>) -> Result<Self> {
        let create = |location, sizes: &[i64], element| raw::Type::tensor(location, sizes, element, None);
        plain(Constructor::Tensor, &sizes(shape)?, element.into(), create).map(Self)
    }

    /// Returns the same tensor with an encoding, such as a sparse one.
    #[track_caller]
    pub fn with_encoding(self, encoding: impl Into<Attribute<'c>>) -> Result<Self> {
        let encoding = encoding.into();
        self.context.assert_same(encoding.context);
        Self::encoded(self.shape(), self.element(), Some(encoding))
    }

    fn encoded(shape: Vec<Option<usize>>, element: Type<'c>, encoding: Option<Attribute<'c>>) -> Result<Self> {
        let (sizes, encoding) = (sizes(shape)?, encoding.map(|encoding| encoding.raw));
        Type::checked(element.context, |at| raw::Type::tensor(at, &sizes, element.raw, encoding)).map(Self)
    }

    /// Returns the encoding.
    pub fn encoding(self) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.tensor_encoding()?))
    }
}

impl<'c> UnrankedTensorType<'c> {
    /// Creates a type such as `tensor<*xf32>`.
    pub fn new(element: impl Into<Type<'c>>) -> Result<Self> {
        let element = element.into();
        Type::checked(element.context, |location| raw::Type::unranked_tensor(location, element.raw)).map(Self)
    }
}

/// Converts a shape to MLIR's form.
#[inline(always)]
pub(super) fn sizes(shape: impl Shape) -> Result<Few<i64>> {
    let mut sizes = Few::new();
    for dimension in shape {
        let too_large = |size| Error::new(format!("a dimension of {size} is too large"));
        sizes.push(dimension.size().map_or(Ok(DYNAMIC), |size| size.try_into().map_err(|_| too_large(size)))?);
    }
    Ok(sizes)
}

/// Makes a shaped type that has no other parameters.
#[inline]
pub(super) fn plain<'c>(
    constructor: Constructor,
    sizes: &[i64],
    element: Type<'c>,
    create: fn(raw::Location, &[i64], raw::Type) -> Option<raw::Type>,
) -> Result<Type<'c>> {
    let key = constructor.key(element.raw.address(), sizes.iter().map(|&size| size as u64));
    Type::recent(element.context, key, || Type::checked(element.context, |at| create(at, sizes, element.raw)))
}
