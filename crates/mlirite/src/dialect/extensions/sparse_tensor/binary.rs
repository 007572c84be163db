//! `sparse_tensor.binary`.

use crate::{
    Builder,
    dialect::sparse_tensor::{self, BinaryOperation},
    ir::{Region, Value},
};

/// What [`binary`] gives where only one of its operands has an element.
pub enum Side<'a, 'c> {
    /// No element.
    Absent,
    /// That operand's element.
    Identity,
    /// What a closure makes of that operand's element.
    Map(&'a dyn Fn(Builder<'c>, Value<'c>) -> Value<'c>),
}

/// Inserts a `sparse_tensor.binary` on two elements, with a closure for where both are present.
#[track_caller]
pub fn binary<'c>(
    builder: Builder<'c>,
    [x, y]: [Value<'c>; 2],
    overlap: impl FnOnce(Builder<'c>, [Value<'c>; 2]) -> Value<'c>,
    left: Side<'_, 'c>,
    right: Side<'_, 'c>,
) -> Value<'c> {
    let block = builder.new_block([x.r#type(), y.r#type()]);
    let inside = builder.to_end_of(*block);
    let result = overlap(inside, [block.argument(0), block.argument(1)]);
    sparse_tensor::yield_(inside, result);
    let operation = BinaryOperation::at(builder).output(result.r#type()).x(x).y(y).overlap_region(block.into());
    let operation = operation.left_region(left.region(builder, x)).left_identity(matches!(left, Side::Identity));
    operation.right_region(right.region(builder, y)).right_identity(matches!(right, Side::Identity)).insert(builder)
}

impl<'c> Side<'_, 'c> {
    #[track_caller]
    fn region(&self, builder: Builder<'c>, operand: Value<'c>) -> Region<'c> {
        let Self::Map(map) = self else { return Region::new(builder.context()) };
        let block = builder.new_block(operand.r#type());
        let inside = builder.to_end_of(*block);
        sparse_tensor::yield_(inside, map(inside, block.argument(0)));
        block.into()
    }
}
