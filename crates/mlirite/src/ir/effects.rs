//! What running an operation does, besides giving its results.

use super::{
    OperationRef, Value,
    recheck::{Recheck, check_in_module},
};
use crate::{forest::Node, raw};

/// Something that an operation does to memory.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Effect<'c> {
    /// What it does.
    pub kind: EffectKind,
    /// The buffer or pointer that it does it to, if that is known.
    pub value: Option<Value<'c>>,
}

/// The ways to touch memory.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum EffectKind {
    /// It obtains memory.
    Allocate,
    /// It gives memory back.
    Free,
    /// It reads.
    Read,
    /// It writes.
    Write,
}

/// Each query verifies just the operation and its neighbours, so a loop that edits the IR can afford to ask. Of an
/// operation that is invalid or in no module nothing is known, and the answer is the cautious one.
impl<'c> OperationRef<'c> {
    /// Returns its effects on memory, with those of its regions, or `None` if they are unknown, as for a call.
    ///
    /// ```
    /// # use mlirite::{Context, dialect::memref::LoadOperationRef, ir::{Effect, EffectKind, Module}};
    /// # let context = Context::new();
    /// let module = Module::parse(&context, "func.func @f(%m: memref<f32>) { memref.load %m[] : memref<f32> return }")?;
    /// let load = module.find_all::<LoadOperationRef>()[0];
    /// assert_eq!(load.effects(), Some(vec![Effect { kind: EffectKind::Read, value: Some(load.memref()) }]));
    /// assert!(load.is_dead() && !load.is_pure());
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    #[track_caller]
    pub fn effects(self) -> Option<Vec<Effect<'c>>> {
        const KINDS: [EffectKind; 4] = [EffectKind::Allocate, EffectKind::Free, EffectKind::Read, EffectKind::Write];
        let wrap = |(kind, value): (usize, Option<_>)| Effect {
            kind: KINDS[kind],
            value: value.map(|value| Value::wrap(self.context(), value)),
        };
        Some(self.if_valid()?.effects()?.into_iter().map(wrap).collect())
    }

    /// Tells whether it may have an effect of a kind, which it may if its effects are unknown.
    #[track_caller]
    pub fn may_have_effect(self, kind: EffectKind) -> bool {
        self.effects().is_none_or(|effects| effects.iter().any(|effect| effect.kind == kind))
    }

    /// Tells whether it is known to end and to have no undefined behaviour, so that it may run where it did not before.
    #[track_caller]
    pub fn is_speculatable(self) -> bool {
        self.if_valid().is_some_and(raw::Operation::is_speculatable)
    }

    /// Tells whether it is speculatable and has no effects, so that it may move to wherever its operands are available.
    #[track_caller]
    pub fn is_pure(self) -> bool {
        let is_pure = |operation: raw::Operation| {
            operation.is_speculatable() && operation.effects().is_some_and(|effects| effects.is_empty())
        };
        self.if_valid().is_some_and(is_pure)
    }

    /// Tells whether erasing it would change nothing: it is unused, only reads or allocates, and is no terminator or symbol.
    #[track_caller]
    pub fn is_dead(self) -> bool {
        !self.is_used() && self.if_valid().is_some_and(raw::Operation::is_trivially_dead)
    }

    /// Gives the operation up to MLIR's queries, which also look at what it holds and at what defines their operands.
    #[track_caller]
    fn if_valid(self) -> Option<raw::Operation> {
        let context = self.context();
        context.forest.sweep();
        let (operation, mut recheck) = (self.live(), Recheck::default());
        let tree = Node::Operation(operation);
        check_in_module(context, operation).ok()?;
        if context.forest.verified.get() == Some(tree.root()) {
            return Some(operation);
        }
        recheck.add_ancestors(operation);
        recheck.add_tree(tree);
        recheck.run(context).ok()?;
        // Only now is it known that the definers are in the same module.
        tree.for_each(|node| {
            let operands = node.operation().into_iter().flat_map(raw::Operation::operands);
            operands.filter_map(raw::Value::definer).for_each(|definer| recheck.add_operation(definer));
        });
        recheck.run(context).ok().map(|()| operation)
    }
}
