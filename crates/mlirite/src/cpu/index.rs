//! Arithmetic and loops on indices, folded where they are constants so that static shapes give static code.

use crate::{
    Builder,
    dialect::{
        Mixed,
        arith::{self, CmpIPredicate},
        memref, scf, tensor,
    },
    ir::{Attribute, List, ShapedType, TensorType, Value},
};

/// A constant, or a value of type `index`.
pub trait Index<'c>: Into<Mixed<'c>> + Copy {}

impl<'c, T: Into<Mixed<'c>> + Copy> Index<'c> for T {}

pub fn value<'c>(b: Builder<'c>, index: impl Index<'c>) -> Value<'c> {
    match index.into() {
        Mixed::Constant(constant) => arith::constant(b, constant as isize),
        Mixed::Value(value) => value,
    }
}

pub fn values<'c>(b: Builder<'c>, indices: &[impl Index<'c>]) -> Vec<Value<'c>> {
    indices.iter().map(|&index| value(b, index)).collect()
}

macro_rules! operations {
    ($($name:ident: $operation:ident, $fold:expr, $neutral:expr;)*) => {$(
        pub fn $name<'c>(b: Builder<'c>, left: impl Index<'c>, right: impl Index<'c>) -> Mixed<'c> {
            let fold: fn(i64, i64) -> i64 = $fold;
            match (left.into(), right.into()) {
                (Mixed::Constant(left), Mixed::Constant(right)) => Mixed::Constant(fold(left, right)),
                (left, right) if right == Mixed::Constant($neutral) => left,
                (left, right) => Mixed::Value(arith::$operation(b, value(b, left), value(b, right))),
            }
        }
    )*};
}

operations! {
    add: addi, i64::saturating_add, 0;
    subtract: subi, i64::saturating_sub, 0;
    multiply: muli, i64::saturating_mul, 1;
    divide: divui, |left, right| left / right, 1;
    minimum: minsi, i64::min, i64::MAX;
    maximum: maxsi, i64::max, i64::MIN;
}

pub fn remainder<'c>(b: Builder<'c>, left: impl Index<'c>, right: impl Index<'c>) -> Mixed<'c> {
    subtract(b, left, multiply(b, divide(b, left, right), right))
}

/// Divides by a positive number, and rounds up.
pub fn divide_up<'c>(b: Builder<'c>, left: impl Index<'c>, right: impl Index<'c>) -> Mixed<'c> {
    divide(b, add(b, left, subtract(b, right, 1)), right)
}

pub fn round_up<'c>(b: Builder<'c>, index: impl Index<'c>, multiple: impl Index<'c>) -> Mixed<'c> {
    multiply(b, divide_up(b, index, multiple), multiple)
}

pub fn product<'c>(b: Builder<'c>, factors: impl IntoIterator<Item = Mixed<'c>>) -> Mixed<'c> {
    factors.into_iter().fold(Mixed::Constant(1), |product, factor| multiply(b, factor, product))
}

/// Compares as unsigned numbers, so that a negative index is not below any size.
pub fn is_below<'c>(b: Builder<'c>, left: impl Index<'c>, right: impl Index<'c>) -> Value<'c> {
    arith::cmpi(b, CmpIPredicate::Ult, value(b, left), value(b, right))
}

/// Returns the test of whether two indices are equal, or `None` if they are known to be.
pub fn equality<'c>(b: Builder<'c>, left: Mixed<'c>, right: Mixed<'c>) -> Option<Value<'c>> {
    (left != right).then(|| arith::cmpi(b, CmpIPredicate::Eq, value(b, left), value(b, right)))
}

/// Returns the conjunction of some conditions, or `None` if there are none.
pub fn all<'c>(b: Builder<'c>, conditions: impl IntoIterator<Item = Value<'c>>) -> Option<Value<'c>> {
    conditions.into_iter().reduce(|left, right| arith::andi(b, left, right))
}

/// Returns the sizes of a tensor or a memref. A scalar has none.
pub fn sizes<'c>(b: Builder<'c>, shaped: Value<'c>) -> Vec<Mixed<'c>> {
    let shape = shaped.r#type().cast::<ShapedType>().and_then(ShapedType::shape).unwrap_or_default();
    let mut allocated = shaped.defined_by::<memref::AllocOperationRef>().map(|alloc| alloc.dynamic_sizes());
    let size = |(dimension, size): (usize, Option<usize>)| match size {
        Some(size) => Mixed::from(size),
        None if let Some(size) = allocated.as_mut().and_then(Iterator::next) => Mixed::Value(size),
        None if shaped.r#type().is::<TensorType>() => Mixed::Value(tensor::dim(b, shaped, value(b, dimension))),
        None => Mixed::Value(memref::dim(b, shaped, value(b, dimension))),
    };
    shape.into_iter().enumerate().map(size).collect()
}

/// Splits sizes into the shape of a type and the operands that give its dynamic part.
pub fn shape<'c>(sizes: &[Mixed<'c>]) -> (Vec<Option<usize>>, Vec<Value<'c>>) {
    let mut dynamic = Vec::new();
    let shape = sizes.iter().map(|size| match *size {
        Mixed::Constant(size) => Some(size as usize),
        Mixed::Value(size) => {
            dynamic.push(size);
            None
        }
    });
    (shape.collect(), dynamic)
}

/// Inserts a loop that carries values, unless it is known never to run.
pub fn fold<'c>(
    b: Builder<'c>,
    [begin, end, step]: [Mixed<'c>; 3],
    carried: impl List<Value<'c>>,
    body: impl FnOnce(Builder<'c>, Mixed<'c>, Vec<Value<'c>>) -> Vec<Value<'c>>,
) -> Vec<Value<'c>> {
    let carried = carried.into_vec();
    if begin == end {
        return carried;
    }
    let [begin, end, step] = [begin, end, step].map(|bound| value(b, bound));
    scf::for_(b, begin, end, step, carried, |b, counter, carried| body(b, Mixed::Value(counter), carried))
}

/// Gets the counters and the carried values, and returns the next ones.
type NestBody<'b, 'c> = dyn Fn(Builder<'c>, &[Mixed<'c>], Vec<Value<'c>>) -> Vec<Value<'c>> + 'b;

/// Inserts a loop over each size.
pub fn fold_all<'c>(
    b: Builder<'c>,
    sizes: &[Mixed<'c>],
    carried: Vec<Value<'c>>,
    body: &NestBody<'_, 'c>,
) -> Vec<Value<'c>> {
    let Some((&size, inner)) = sizes.split_first() else { return body(b, &[], carried) };
    fold(b, crate::mixed![0, size, 1], carried, |b, counter, carried| {
        fold_all(b, inner, carried, &|b, counters, carried| body(b, &[&[counter], counters].concat(), carried))
    })
}

/// Inserts a loop.
pub fn repeat<'c>(b: Builder<'c>, bounds: [Mixed<'c>; 3], body: impl FnOnce(Builder<'c>, Mixed<'c>)) {
    fold(b, bounds, (), |b, counter, none| {
        body(b, counter);
        none
    });
}

/// Tells LLVM how to treat the loop that gives a value, if one does, by fields of an `#llvm.loop_annotation`.
pub fn annotate(result: Value, fields: &str) {
    if let Some(looping) = result.defined_by::<scf::ForOperationRef>() {
        let annotation = Attribute::parse(result.context(), &format!("#llvm.loop_annotation<{fields}>"));
        annotation.and_then(|it| looping.set_attribute("loop_annotation", it)).expect("the fields are well formed");
    }
}
