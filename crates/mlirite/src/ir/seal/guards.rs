//! Checks that come before MLIR's verifier, where it would crash or would let nonsense through.

use super::rules::{self, Rule};
use crate::{
    Context, Result,
    definition::{Arity, Group, OperationDefinition},
    forest::Node,
    ir::{Attribute, OperationRef},
    raw,
    recent::{Recent, Short},
};
use std::ops::ControlFlow;

/// What to check of one kind of operation.
#[derive(Clone, Copy)]
struct Guard {
    /// Its definition, if it has segment sizes.
    segmented: Option<&'static OperationDefinition>,
    rule: Option<Rule>,
}

#[derive(Default)]
struct Guards(Recent<Short, Guard, 512>);

/// Checks an operation that has no results yet, before MLIR infers them.
pub(crate) fn check_inference(operation: OperationRef) -> Result<()> {
    apply(rules::before_inferring(operation.name()), operation)
}

/// Checks one operation, without what it holds.
pub(crate) fn check(context: &Context, operation: raw::Operation) -> Result<()> {
    context.state::<Guards>().check(context, operation)
}

/// Checks each operation in a tree, and counts them.
pub(super) fn check_tree(context: &Context, root: Node) -> Result<usize> {
    let (guards, mut count) = (context.state::<Guards>(), 0);
    let failure = root.visit(&mut |node| {
        let Node::Operation(operation) = node else { return ControlFlow::Continue(()) };
        count += 1;
        match guards.check(context, operation) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        }
    });
    failure.break_value().map_or(Ok(count), Err)
}

impl Guards {
    #[inline]
    fn check(&self, context: &Context, operation: raw::Operation) -> Result<()> {
        let guard = self.0.get((0, operation.kind().address() as u64), || Guard::of(context, operation));
        let operation = OperationRef::wrap(context, operation);
        if let Some(definition) = guard.segmented {
            check_segments(operation, definition)?;
        }
        apply(guard.rule, operation)
    }
}

impl Guard {
    #[cold]
    fn of(context: &Context, operation: raw::Operation) -> Self {
        let (name, by_trait) = (operation.name(), operation.has_same_types().then_some(rules::same_types as Rule));
        let has_segments = |definition: &&OperationDefinition| definition.groups.iter().any(|it| it.segments.is_some());
        Self {
            segmented: context.definition(name).filter(has_segments),
            rule: rules::before_verifying(name).or(by_trait),
        }
    }
}

#[inline]
fn apply(rule: Option<Rule>, operation: OperationRef) -> Result<()> {
    rule.and_then(|rule| rule(operation)).map_or(Ok(()), |complaint| Err(operation.error(complaint)))
}

/// MLIR checks that no size is negative and that they add up, in 32 bits. Then it takes each single value for granted.
fn check_segments(operation: OperationRef, definition: &OperationDefinition) -> Result<()> {
    let raw = operation.live();
    for (group, total) in [(Group::RESULTS, raw.result_count()), (Group::OPERANDS, raw.operand_count())] {
        let group = &definition.groups[group];
        let Some(name) = group.segments else { continue };
        let sizes = raw.attribute(name).and_then(|sizes| Attribute::wrap(operation.context(), sizes).cast::<&[i32]>());
        let sizes = sizes.unwrap_or_default();
        if sizes.iter().any(|&size| size < 0)
            || sizes.iter().fold(0i32, |sum, &size| sum.wrapping_add(size)) != total as i32
        {
            continue;
        }
        for (field, &size) in definition.fields()[group.slots()].iter().zip(sizes) {
            if (field.arity == Arity::One && size != 1) || size as usize > total {
                return Err(
                    operation.error(format!("cannot have {size} values for '{}', as '{name}' says", field.name))
                );
            }
        }
    }
    Ok(())
}
