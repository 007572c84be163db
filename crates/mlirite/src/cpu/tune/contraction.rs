//! Recognises a matrix product in a generic.

use super::strip::Access;
use crate::{
    cpu::nest::{Nest, Operand},
    cpu::number::width,
    ir::{BlockRef, OperationRef, Value},
};

/// An input of a contraction.
#[derive(Clone, Copy)]
pub struct Factor<'c> {
    /// Its place among the operands.
    pub position: usize,
    /// What converts its elements to the output's type.
    pub conversion: Option<OperationRef<'c>>,
}

/// Returns the two inputs of a body that adds their product to its output, and does nothing else.
pub fn factors(body: BlockRef) -> Option<[Factor; 2]> {
    let [_, _, accumulator] = body.arguments().to_array()?;
    let sum = body.terminator()?.operands().get(0)?.defining_operation()?;
    let product = match sum.operands().to_array()? {
        [other, product] | [product, other] if other == accumulator => product.defining_operation()?,
        _ => return None,
    };
    let factor = |value| {
        let conversion = Value::defining_operation(value);
        let source = match conversion {
            Some(cast) if matches!(cast.name(), "arith.extf" | "arith.extsi" | "arith.extui" | "arith.sitofp") => {
                cast.operand(0)
            }
            _ => value,
        };
        Some(Factor { position: body.arguments().take(2).position(|input| input == source)?, conversion })
    };
    let [left, right] = product.operands().to_array::<2>()?.map(factor);
    let is_product =
        matches!((sum.name(), product.name()), ("arith.addf", "arith.mulf") | ("arith.addi", "arith.muli"));
    Some([left?, right?]).filter(|[left, right]| is_product && left.position != right.position)
}

/// `output[m, n] += left[m, k] * right[k, n]`, in any layout of the inputs and within any other loops.
pub struct Contraction<'n, 'c> {
    pub nest: &'n Nest<'c>,
    pub left: Factor<'c>,
    pub right: Factor<'c>,
    pub m: usize,
    pub n: usize,
    pub k: usize,
}

impl<'n, 'c> Contraction<'n, 'c> {
    pub fn of(nest: &'n Nest<'c>) -> Option<Self> {
        let ([mut left, mut right], [output]) = (factors(nest.body())?, nest.outputs()) else { return None };
        let is_narrow = |operand: &Operand, bits| {
            width(operand.value.r#type().element_or_self())
                .is_none_or(|it| it < bits || it > 64 || !it.is_power_of_two())
        };
        if is_narrow(output, 32) || nest.inputs().iter().any(|input| is_narrow(input, 8)) {
            return None;
        }
        let varies = |factor: Factor, dimension| nest.operands[factor.position].varies_with(dimension);
        let longest = |is_wanted: &dyn Fn(usize) -> bool| {
            let length = |dimension: &usize| nest.static_extent(*dimension).unwrap_or(usize::MAX);
            nest.loops().filter(|&dimension| is_wanted(dimension) && length(&dimension) > 1).max_by_key(length)
        };
        let n = longest(&|n| !nest.reduces[n] && Access::of(output, n) == Access::Contiguous)?;
        if varies(left, n) {
            (left, right) = (right, left);
        }
        let m = longest(&|m| !nest.reduces[m] && varies(left, m) && !varies(right, m))?;
        let k = longest(&|k| nest.reduces[k] && varies(left, k) && varies(right, k))?;
        (varies(right, n) && !varies(left, n)).then_some(Self { nest, left, right, m, n, k })
    }
}
