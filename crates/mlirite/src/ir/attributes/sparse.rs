//! Constants that list only their elements that are not zero.

use super::{Attribute, DenseElementsAttribute, Element, element::Layout};
use crate::{
    Error, Result,
    ir::{ShapedType, TensorType, Type},
    raw,
};

subtype! {
    /// A constant that is zero but for the listed elements.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{SparseElementsAttribute, Type}};
    /// # let context = Context::new();
    /// let matrix = SparseElementsAttribute::new(Type::tensor([3, 4], Type::i32(&context)), [[0, 0], [1, 2]], &[7, 8])?;
    /// assert_eq!(matrix.to_string(), "sparse<[[0, 0], [1, 2]], [7, 8]> : tensor<3x4xi32>");
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    SparseElementsAttribute: Attribute, raw::Attribute::is_sparse
}

impl<'c> SparseElementsAttribute<'c> {
    /// Creates a constant from the coordinates of some elements, and their values.
    pub fn new<T: Element>(
        r#type: impl Into<Type<'c>>,
        coordinates: impl IntoIterator<Item: AsRef<[usize]>>,
        values: &[T],
    ) -> Result<Self> {
        let Layout { r#type, element, .. } = Layout::of(r#type.into())?;
        let shape = r#type.cast().and_then(ShapedType::static_shape).filter(|shape| !shape.is_empty());
        let shape = shape.ok_or_else(|| Error::new(format!("`{type}` has no dimensions to be sparse in")))?;
        let mut flat = Vec::new();
        for point in coordinates {
            let point = point.as_ref();
            if point.len() != shape.len() || point.iter().zip(&shape).any(|(index, size)| index >= size) {
                return Err(Error::new(format!("`{type}` has no element at {point:?}")));
            }
            flat.extend(point.iter().map(|&index| index as i64));
        }
        let (context, count) = (r#type.context, flat.len() / shape.len());
        let indices = DenseElementsAttribute::new(TensorType::new([count, shape.len()], Type::i64(context))?, &flat)?;
        let values = DenseElementsAttribute::new(TensorType::new([count], element)?, values)?;
        Attribute::nested(context, raw::Attribute::sparse(r#type.raw, indices.raw, values.raw)).map(Self)
    }

    /// Returns the coordinates, as a matrix of `i64` with a row for each listed element.
    pub fn coordinates(self) -> DenseElementsAttribute<'c> {
        Attribute::wrap(self.context, self.raw.sparse_indices()).cast().expect("the coordinates are dense")
    }

    /// Returns the values of the listed elements.
    pub fn values(self) -> DenseElementsAttribute<'c> {
        Attribute::wrap(self.context, self.raw.sparse_values()).cast().expect("the values are dense")
    }
}
