//! `linalg.softmax`, as a maximum, an exponential, a sum and a quotient.

use crate::{
    Builder, Result,
    cpu::{edit::before, index},
    dialect::{
        Mixed,
        arith::{self, AddFOperation, FastMathFlags},
        linalg::{self, GenericOperationRef, SoftmaxOperationRef},
        math::ExpOperation,
        memref, tensor,
    },
    ir::{AffineMap, FloatAttribute, TensorType, Type, Value},
};

/// The operation has no body that fixes its rounding, so the sum may be reordered and the exponential approximated.
pub fn softmax(softmax: SoftmaxOperationRef) -> Result<()> {
    let (b, input, output) = (before(*softmax), softmax.input(), softmax.output());
    let (mut sizes, axis) = (index::sizes(b, input), softmax.dimension() as usize);
    let whole = AffineMap::identity(b.context(), sizes.len());
    let reduced = AffineMap::projection(b.context(), sizes.len(), (0..sizes.len()).filter(|&other| other != axis));
    sizes.remove(axis);

    let [peaks, sums] = [filled(b, output, &sizes, f64::NEG_INFINITY)?, filled(b, output, &sizes, 0.0)?];
    let peaks = written(linalg::generic(b, input, peaks, [whole, reduced], |b, x, peak| arith::maximumf(b, x, peak)));
    let powers = written(linalg::generic(b, [input, peaks], output, [whole, reduced, whole], |b, [x, peak], _| {
        ExpOperation::at(b).operand(arith::subf(b, x, peak)).fastmath(FastMathFlags::AFN).insert(b)
    }));
    let sums = written(linalg::generic(b, powers, sums, [whole, reduced], |b, power, sum| {
        AddFOperation::at(b).lhs(power).rhs(sum).fastmath(FastMathFlags::REASSOC).insert(b)
    }));
    let quotients = linalg::generic(b, sums, powers, [reduced, whole], |b, sum, power| arith::divf(b, power, sum));
    if !output.r#type().is::<TensorType>() {
        memref::dealloc(b, peaks);
        memref::dealloc(b, sums);
    }
    softmax.replace(quotients.results())
}

/// Returns a new tensor or memref, as `model` is, that holds one number everywhere.
fn filled<'c>(b: Builder<'c>, model: Value<'c>, sizes: &[Mixed<'c>], number: f64) -> Result<Value<'c>> {
    let (element, (shape, dynamic)) = (model.r#type().element_or_self(), index::shape(sizes));
    let number = FloatAttribute::new(element, number).map_err(|error| b.location().error(error.message()))?;
    let (number, map) = (arith::constant(b, *number), AffineMap::identity(b.context(), sizes.len()));
    let empty = match model.r#type().is::<TensorType>() {
        true => tensor::empty(b, dynamic, Type::tensor(shape, element)),
        false => memref::alloc(b, dynamic, (), Type::memref(shape, element)),
    };
    Ok(written(linalg::generic(b, (), empty, [map], |_, (), _| number)))
}

fn written(generic: GenericOperationRef) -> Value {
    generic.results().get(0).unwrap_or_else(|| generic.outputs().at(0))
}
