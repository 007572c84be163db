//! A `tensor.from_elements` of vectors or of poison, on which MLIR 22's folder crashes.

use crate::{
    Result,
    cpu::{edit::before, index},
    dialect::{
        tensor::{self, FromElementsOperationRef},
        ub::PoisonOperationRef,
    },
    ir::{TensorType, Value, VectorType},
};

pub fn from_elements(operation: FromElementsOperationRef) -> Result<()> {
    let is_fatal =
        |element: Value| element.r#type().is::<VectorType>() || element.defined_by::<PoisonOperationRef>().is_some();
    let (b, whole) = (before(*operation), operation.result().r#type());
    let shape = whole.cast().and_then(TensorType::static_shape);
    let Some(shape) = shape.filter(|_| operation.elements().any(is_fatal)) else { return Ok(()) };
    operation.replace(operation.elements().enumerate().fold(tensor::empty(b, (), whole), |whole, (offset, element)| {
        let place = |axis: usize| offset / shape[axis + 1..].iter().product::<usize>() % shape[axis];
        tensor::insert(b, element, whole, (0..shape.len()).map(|axis| index::value(b, place(axis))))
    }))
}
