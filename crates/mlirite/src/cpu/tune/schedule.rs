//! Chooses the loop of a generic whose iterations become the lanes of vectors.

use super::{body, frame, strip::Access, threads};
use crate::{
    cpu::nest::{Nest, Operand},
    cpu::number::width,
    dialect::{
        arith::{AddFOperationRef, AddIOperationRef, FastMathFlags, MulFOperationRef, MulIOperationRef},
        memref::LoadOperationRef,
    },
    ir::{BlockRef, OperationRef, Value},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Schedule {
    Scalar,
    /// The lanes run along a parallel loop, in which each operand is contiguous or invariant.
    Parallel(usize),
    /// The lanes run along a reduction whose order does not matter, and are combined at its end.
    Reduction(usize),
    /// The lanes run along a parallel loop, though inputs are contiguous in an inner one. Tiles of them are transposed.
    /// Each lane has a result of its own, so a reduction keeps its order.
    Transposed {
        along: usize,
        inner: usize,
    },
}

impl Schedule {
    pub fn of(nest: &Nest) -> Self {
        let is_bytes = |operand: &Operand| {
            [Some(8), Some(16), Some(32), Some(64)].contains(&width(operand.value.r#type().element_or_self()))
        };
        if !body::operations(nest).all(body::is_vectorizable) || !nest.operands.iter().all(is_bytes) {
            return Self::Scalar;
        }
        let is_regular = |operand: &Operand, dimension| Access::of(operand, dimension) != Access::Scattered;
        let mut regular = nest.loops().rev().filter(|&along| nest.operands.iter().all(|it| is_regular(it, along)));
        let is_long = |&along: &usize| nest.static_extent(along) != Some(1);
        if let Some(along) = regular.clone().filter(is_long).find(|&along| !nest.reduces[along]) {
            return Self::Parallel(along);
        }
        if let Some(along) = regular.find(|along| nest.reduces[*along] && is_long(along))
            && combiners(nest).is_some()
        {
            return Self::Reduction(along);
        }
        let suits = |&(along, inner): &(usize, usize)| {
            let is_cheap = |operand: &Operand| !operand.varies_with(inner) || is_regular(operand, along);
            let keeps_order = !nest.reduces[inner] || !nest.reduces[inner + 1..].contains(&true);
            along != inner
                && !nest.reduces[along]
                && keeps_order
                && nest.outputs().iter().all(is_cheap)
                && nest.inputs().iter().all(|input| is_cheap(input) || is_transposed(input, along, inner))
        };
        let long = || nest.loops().rev().filter(is_long);
        let mut pairs = long().flat_map(|inner| long().map(move |along| (along, inner)));
        pairs.find(suits).map_or(Self::Scalar, |(along, inner)| Self::Transposed { along, inner })
    }
}

pub fn is_transposed(input: &Operand, along: usize, inner: usize) -> bool {
    Access::of(input, along) == Access::Scattered && Access::of(input, inner) == Access::Contiguous
}

/// Tells whether a generic's parallel iterations can run in any order, and on any thread.
pub fn is_tunable(nest: &Nest) -> bool {
    let has_own_elements = |output: &Operand| {
        let is_subscript = |dimension| output.subscripts.iter().any(|it| it.as_counter() == Some(dimension));
        nest.loops().all(|it| if nest.reduces[it] { !output.varies_with(it) } else { is_subscript(it) })
    };
    let is_scalar = |value: Value| width(value.r#type()).is_some();
    let is_simple = |operation: OperationRef| {
        (body::is_arithmetic(operation) || operation.is::<LoadOperationRef>()) && operation.results().all(is_scalar)
    };
    !nest.outputs().is_empty()
        && nest.outputs().iter().all(has_own_elements)
        && nest.body().arguments().all(is_scalar)
        && body::operations(nest).all(is_simple)
        && frame(*nest.operation).is_some()
        && threads::can_outline(*nest.operation)
}

/// The operation that folds a value into an output, and what leaves a value unchanged under it.
pub struct Combiner<'c> {
    pub operation: OperationRef<'c>,
    /// If there is none, combining a value with itself leaves it unchanged.
    pub neutral: Option<f64>,
}

/// Returns the combiner of each output, if all may take their values in any order.
pub fn combiners<'c>(nest: &Nest<'c>) -> Option<Vec<Combiner<'c>>> {
    let accumulators = nest.body().arguments().skip(nest.inputs().len());
    let combiner = |(accumulator, result): (Value<'c>, Value<'c>)| {
        let operation = result.defining_operation().filter(|_| accumulator.has_one_use() && result.has_one_use())?;
        operation.operands().find(|&operand| operand == accumulator)?;
        let neutral = match operation.name().strip_prefix("arith.")? {
            // In another order, a sum that is promised not to overflow might.
            "addi" if operation.cast::<AddIOperationRef>()?.overflow_flags() == <_>::default() => Some(0.0),
            "muli" if operation.cast::<MulIOperationRef>()?.overflow_flags() == <_>::default() => Some(1.0),
            "xori" => Some(0.0),
            "addf" if may_reorder_sum(operation.cast()?, nest.body()) => Some(-0.0),
            "mulf" if operation.cast::<MulFOperationRef>()?.fastmath().contains(FastMathFlags::REASSOC) => Some(1.0),
            "andi" | "ori" | "maxsi" | "minsi" | "maxui" | "minui" => None,
            "maximumf" | "minimumf" | "maxnumf" | "minnumf" => None,
            _ => return None,
        };
        Some(Combiner { operation, neutral })
    };
    accumulators.zip(body::yielded(nest)).map(combiner).collect()
}

/// A contraction, which sums the products of its two inputs, may be reordered without a flag.
fn may_reorder_sum<'c>(sum: AddFOperationRef<'c>, body: BlockRef<'c>) -> bool {
    sum.fastmath().contains(FastMathFlags::REASSOC) || super::contraction::factors(body).is_some()
}
