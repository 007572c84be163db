//! A `linalg.generic` as loops, and the element that each operand has at each point of them.

use super::{edit::before, index, runtime::Runtime};
use crate::{
    Builder, Result,
    dialect::{
        Mixed, arith,
        linalg::{GenericOperationRef, IteratorType},
    },
    ir::{AffineExpression, AffineKind, AffineOperator, BlockRef, ShapedType, Value},
};

/// A constant plus a multiple of each loop's counter.
#[derive(Clone, PartialEq)]
pub struct Subscript {
    pub factors: Vec<i64>,
    pub constant: i64,
}

impl Subscript {
    pub fn counter(dimension: usize, loops: usize) -> Self {
        Self { factors: (0..loops).map(|other| i64::from(other == dimension)).collect(), constant: 0 }
    }

    fn of(expression: AffineExpression, loops: usize) -> Option<Self> {
        let combine = |left: Self, right: Self, scale: i64| {
            let sum = |left: i64, right: i64| left.checked_add(right.checked_mul(scale)?);
            let factors = left.factors.into_iter().zip(right.factors).map(|(left, right)| sum(left, right));
            Some(Self { factors: factors.collect::<Option<_>>()?, constant: sum(left.constant, right.constant)? })
        };
        let constant = |constant| Self { factors: vec![0; loops], constant };
        match expression.kind() {
            AffineKind::Dimension(dimension) => Some(Self::counter(dimension, loops)),
            AffineKind::Constant(value) => Some(constant(value)),
            AffineKind::Binary(AffineOperator::Add, left, right) => {
                combine(Self::of(left, loops)?, Self::of(right, loops)?, 1)
            }
            AffineKind::Binary(AffineOperator::Mul, left, right) => match right.kind() {
                AffineKind::Constant(scale) => combine(constant(0), Self::of(left, loops)?, scale),
                _ => None,
            },
            _ => None,
        }
    }

    /// Returns the loop whose counter it is.
    pub fn as_counter(&self) -> Option<usize> {
        (0..self.factors.len()).find(|&dimension| *self == Self::counter(dimension, self.factors.len()))
    }

    pub fn at<'c>(&self, b: Builder<'c>, point: &[Mixed<'c>]) -> Mixed<'c> {
        let terms = self.factors.iter().zip(point).filter(|(factor, _)| **factor != 0);
        terms.fold(Mixed::Constant(self.constant), |sum, (&factor, &counter)| {
            index::add(b, index::multiply(b, counter, factor), sum)
        })
    }
}

/// A tensor, a memref, or a scalar with no subscripts.
#[derive(Clone)]
pub struct Operand<'c> {
    pub value: Value<'c>,
    pub subscripts: Vec<Subscript>,
}

impl Operand<'_> {
    /// Tells whether each subscript is the counter of a loop of its own, so that the loops reach every element.
    pub fn is_permutation(&self) -> bool {
        let is_new =
            |(axis, it): (usize, &Subscript)| it.as_counter().is_some() && !self.subscripts[..axis].contains(it);
        self.subscripts.iter().enumerate().all(is_new)
    }

    pub fn varies_with(&self, dimension: usize) -> bool {
        self.subscripts.iter().any(|subscript| subscript.factors[dimension] != 0)
    }
}

#[derive(Clone)]
pub struct Nest<'c> {
    pub operation: GenericOperationRef<'c>,
    /// The inputs, and then the outputs.
    pub operands: Vec<Operand<'c>>,
    /// Whether each loop is a reduction.
    pub reduces: Vec<bool>,
}

impl<'c> Nest<'c> {
    /// Returns `None` unless each subscript is linear, and each loop's counter is one of them.
    pub fn of(operation: GenericOperationRef<'c>) -> Option<Self> {
        let reduces: Vec<_> = operation.iterator_types().iter().map(|&kind| kind == IteratorType::Reduction).collect();
        let operands = operation.operands().zip(operation.indexing_maps()).map(|(value, map)| {
            let subscripts = map.results().into_iter().map(|result| Subscript::of(result, reduces.len()));
            Some(Operand { value, subscripts: subscripts.collect::<Option<_>>()? })
        });
        let nest = Self { operation, operands: operands.collect::<Option<_>>()?, reduces };
        nest.loops().all(|dimension| nest.sources(dimension).next().is_some()).then_some(nest)
    }

    pub fn loops(&self) -> std::ops::Range<usize> {
        0..self.reduces.len()
    }

    pub fn inputs(&self) -> &[Operand<'c>] {
        &self.operands[..self.operation.inputs().len()]
    }

    pub fn outputs(&self) -> &[Operand<'c>] {
        &self.operands[self.operation.inputs().len()..]
    }

    pub fn body(&self) -> BlockRef<'c> {
        self.operation.region().entry().expect("a verified generic has a body")
    }

    /// Returns the operands and their dimensions that are as long as a loop.
    fn sources(&self, dimension: usize) -> impl Iterator<Item = (usize, usize)> {
        self.operands.iter().enumerate().flat_map(move |(position, operand)| {
            let subscripts = operand.subscripts.iter().enumerate();
            subscripts.filter_map(move |(axis, it)| (it.as_counter() == Some(dimension)).then_some((position, axis)))
        })
    }

    /// Returns the length of a loop, if the type of an operand has it.
    pub fn static_extent(&self, dimension: usize) -> Option<usize> {
        let shape = |position: usize| self.operands[position].value.r#type().cast::<ShapedType>()?.shape();
        self.sources(dimension).find_map(|(position, axis)| shape(position)?[axis])
    }

    /// Returns the length of each loop, and the tests that keep it within operands whose sizes are dynamic.
    pub fn measure(&self, b: Builder<'c>) -> (Vec<Mixed<'c>>, Vec<Value<'c>>) {
        let sizes: Vec<_> = self.operands.iter().map(|operand| index::sizes(b, operand.value)).collect();
        let extent = |dimension| {
            let first = self.sources(dimension).next().map(|(position, axis)| sizes[position][axis]);
            self.static_extent(dimension).map(Mixed::from).or(first).expect("each loop has a source")
        };
        let extents: Vec<_> = self.loops().map(extent).collect();
        let subscripts = self.operands.iter().flat_map(|operand| &operand.subscripts);
        let tests = subscripts.zip(sizes.concat()).filter_map(|(subscript, size)| match subscript.as_counter() {
            Some(dimension) => index::equality(b, extents[dimension], size),
            None => fits(b, subscript, &extents, size),
        });
        let tests = tests.collect();
        (extents, tests)
    }

    /// Makes the operation run only if its operands' sizes agree.
    pub fn guard(&self, runtime: &Runtime<'c>) -> Result<()> {
        let (operation, b) = (*self.operation, before(*self.operation));
        let Some(agree) = index::all(b, self.measure(b).1) else { return Ok(()) };
        let unchanged = self.operation.outputs().take(operation.results().len()).collect();
        let run = |b: Builder<'c>| b.insert(operation.deep_copy()).results().to_vec();
        operation.replace(runtime.require(b, Some(agree), MISMATCH, run, |_| unchanged))
    }
}

pub const MISMATCH: &str = "the sizes of the operands of a linalg operation disagree";

/// Returns the test that a subscript stays below a size, unless the verifier has made it.
fn fits<'c>(b: Builder<'c>, subscript: &Subscript, extents: &[Mixed<'c>], size: Mixed<'c>) -> Option<Value<'c>> {
    if extents.iter().chain([&size]).all(|size| matches!(size, Mixed::Constant(_))) {
        return None;
    }
    let farthest = |(&factor, &extent)| if factor > 0i64 { index::subtract(b, extent, 1) } else { Mixed::Constant(0) };
    let farthest = subscript.at(b, &Vec::from_iter(subscript.factors.iter().zip(extents).map(farthest)));
    let is_empty = index::is_below(b, index::product(b, extents.iter().copied()), 1);
    Some(arith::ori(b, is_empty, index::is_below(b, farthest, size)))
}
