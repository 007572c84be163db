//! Affine loops.

use crate::{
    Builder,
    dialect::{
        Mixed,
        affine::{self, AffineForOperation},
    },
    ir::{AffineMap, List, Type, Value},
};

/// Inserts a loop whose bounds are each a constant or a value. The closure gets the counter and the carried values, and
/// returns the next ones.
#[track_caller]
pub fn for_<'c, C: List<Value<'c>>, R: List<Value<'c>>>(
    builder: Builder<'c>,
    lower: impl Into<Mixed<'c>>,
    upper: impl Into<Mixed<'c>>,
    step: usize,
    carried: C,
    body: impl FnOnce(Builder<'c>, Value<'c>, C::Of<Value<'c>>) -> R,
) -> C::Of<Value<'c>> {
    let (context, carried) = (builder.context(), carried.into_vec());
    let [(lower_map, lower), (upper_map, upper)] = [lower.into(), upper.into()].map(|bound| match bound {
        Mixed::Constant(constant) => (AffineMap::constant(context, constant), None),
        Mixed::Value(value) => (AffineMap::identity(context, 1), Some(value)),
    });
    let block = builder.new_block([Type::index(context)].into_iter().chain(carried.iter().map(|value| value.r#type())));
    let inside = builder.to_end_of(*block);
    affine::yield_(inside, body(inside, block.argument(0), C::arrange(block.arguments().skip(1))));
    let bounded = AffineForOperation::at(builder)
        .lower_bound_map(lower_map)
        .lower_bound_operands(lower)
        .upper_bound_map(upper_map)
        .upper_bound_operands(upper);
    C::arrange(bounded.step(step).inits(carried).region(block.into()).insert(builder).results())
}
