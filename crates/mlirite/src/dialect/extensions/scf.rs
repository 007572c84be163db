//! Loops and conditions.

use crate::{
    Builder,
    dialect::scf::{self, ForOperation, IfOperation, WhileOperation},
    ir::{Block, List, Region, Type, Value},
};

/// Inserts a loop from `lower` up to `upper`. The closure gets the counter and the carried values, and returns the next ones.
///
/// ```
/// # use mlirite::{Context, dialect::{arith, func, scf}, ir::{Module, Type}};
/// # let context = Context::new();
/// # let module = Module::new(&context);
/// func::func(module.builder(), "triangle", Type::index(&context), |b, n| {
///     let (zero, one) = (arith::constant(b, 0usize), arith::constant(b, 1usize));
///     scf::for_(b, zero, n, one, zero, |b, i, sum| arith::addi(b, sum, i))
/// });
/// module.verify()?;
/// # Ok::<_, mlirite::Error>(())
/// ```
#[track_caller]
pub fn for_<'c, C: List<Value<'c>>, R: List<Value<'c>>>(
    builder: Builder<'c>,
    lower: Value<'c>,
    upper: Value<'c>,
    step: Value<'c>,
    carried: C,
    body: impl FnOnce(Builder<'c>, Value<'c>, C::Of<Value<'c>>) -> R,
) -> C::Of<Value<'c>> {
    let (carried, location) = (carried.into_slice(), builder.location());
    let (carried, builder_here) = (carried.as_ref(), builder.at(location));
    let arguments = [&lower].into_iter().chain(carried).map(|value| (value.r#type(), location));
    let block = Block::with_arguments(builder.context(), arguments);
    let inside = builder.to_end_of(*block);
    scf::yield_(inside, body(inside, block.argument(0), C::arrange(block.arguments().skip(1))));
    let bounded = ForOperation::at(builder_here).lower_bound(lower).upper_bound(upper).step(step);
    C::arrange(bounded.init_args(carried).region(block.into()).insert(builder).results())
}

/// Inserts a choice between two closures, and returns what the chosen one returns.
#[track_caller]
pub fn if_<'c, R: List<Value<'c>>>(
    builder: Builder<'c>,
    condition: Value<'c>,
    then: impl FnOnce(Builder<'c>) -> R,
    otherwise: impl FnOnce(Builder<'c>) -> R,
) -> R::Of<Value<'c>> {
    let ((then, types), (otherwise, _)) = (branch(builder, then), branch(builder, otherwise));
    let operation = IfOperation::at(builder).results(types).condition(condition);
    R::arrange(operation.then_region(then).else_region(otherwise).insert(builder).results())
}

/// Inserts an `scf.if` with no results and no `else`.
#[track_caller]
pub fn when<'c>(builder: Builder<'c>, condition: Value<'c>, then: impl FnOnce(Builder<'c>)) {
    let operation = IfOperation::at(builder).results(()).condition(condition).then_region(branch(builder, then).0);
    operation.else_region(Region::new(builder.context())).insert(builder);
}

/// Inserts a loop that runs while `condition` holds of the carried values, and returns the last ones.
#[track_caller]
pub fn while_<'c, C: List<Value<'c>>, R: List<Value<'c>>>(
    builder: Builder<'c>,
    carried: C,
    condition: impl FnOnce(Builder<'c>, C::Of<Value<'c>>) -> Value<'c>,
    body: impl FnOnce(Builder<'c>, C::Of<Value<'c>>) -> R,
) -> C::Of<Value<'c>> {
    let carried = carried.into_vec();
    let types: Vec<_> = carried.iter().map(|value| value.r#type()).collect();
    let (before, after) = (builder.new_block(&types), builder.new_block(&types));
    let (in_before, in_after) = (builder.to_end_of(*before), builder.to_end_of(*after));
    scf::condition(in_before, condition(in_before, C::arrange(before.arguments())), before.arguments());
    scf::yield_(in_after, body(in_after, C::arrange(after.arguments())));
    let operation = WhileOperation::at(builder).results(types).inits(carried);
    C::arrange(operation.before(before.into()).after(after.into()).insert(builder).results())
}

/// Returns a region that yields what a closure returns, and the types of that.
#[track_caller]
fn branch<'c, R: List<Value<'c>>>(
    builder: Builder<'c>,
    body: impl FnOnce(Builder<'c>) -> R,
) -> (Region<'c>, Vec<Type<'c>>) {
    let block = builder.new_block(());
    let inside = builder.to_end_of(*block);
    let types = scf::yield_(inside, body(inside)).operands().types();
    (block.into(), types)
}
