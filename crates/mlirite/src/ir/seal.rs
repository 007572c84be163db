//! The checks that a tree must pass before MLIR may interpret it.
//!
//! MLIR assumes IR that its parser could have produced: one tree, under a module, with no edge to any other.

pub(crate) mod guards;
mod rules;

use super::{NESTING_LIMIT, OperationRef};
use crate::{Context, Error, Position, Result, forest::Node, raw};
use std::ops::ControlFlow::{Break, Continue};

impl OperationRef<'_> {
    /// Checks the whole tree that holds this operation. Asking again costs nothing until some IR changes.
    #[track_caller]
    pub fn verify(self) -> Result<()> {
        self.context().forest.sweep();
        verify(self.context(), Node::Operation(self.live()).root())
    }
}

/// Seals and verifies the tree under a root.
pub(super) fn verify(context: &Context, root: Node) -> Result<()> {
    if context.forest.verified.get() == Some(root) {
        return Ok(());
    }
    if !context.forest.is_single() {
        check_sealed(root)?;
    }
    let size = guards::check_tree(context, root)?;
    context
        .capture("", || under_module(context, root, |module| verify_natively(context, module, size)).then_some(()))?;
    finish_verifying(context, root)
}

/// MLIR verifies a module's functions in parallel, which repays waking its threads only for many operations.
fn verify_natively(context: &Context, module: raw::Operation, size: usize) -> bool {
    const MANY: usize = 500;
    if size >= MANY { context.native.with_threads(|| module.verify()) } else { module.verify() }
}

/// Runs the verifiers that are written in Rust, on a tree that MLIR has accepted.
pub(super) fn finish_verifying(context: &Context, root: Node) -> Result<()> {
    struct Failure<'c>(&'c Context);
    impl Drop for Failure<'_> {
        fn drop(&mut self) {
            self.0.forest.changed();
        }
    }
    // This comes first, so that a verifier can print what it looks at.
    context.forest.verified.set(Some(root));
    let (failure, verifiers) = (Failure(context), context.verifiers.borrow().clone());
    for verifier in verifiers {
        let tops: Vec<_> = match root {
            Node::Operation(operation) => vec![OperationRef::wrap(context, operation)],
            Node::Block(block) => block.operations().map(|operation| OperationRef::wrap(context, operation)).collect(),
        };
        tops.into_iter().try_for_each(verifier)?;
        if context.forest.verified.get() != Some(root) {
            return Err(Error::new("a verifier created or changed IR"));
        }
    }
    std::mem::forget(failure);
    Ok(())
}

/// Calls a function with a module that is the root, or that holds it for the duration.
pub(super) fn under_module<R>(context: &Context, root: Node, call: impl FnOnce(raw::Operation) -> R) -> R {
    let module_kind = context.caches.module_kind;
    let holder = |kind: raw::OperationKind, block| {
        let location = raw::Location::unknown(context.raw());
        let operation = kind.create(location, &[], &[], &[], 1, context.caches.empty_dictionary, None);
        operation.region(0).insert(None, block);
        operation
    };
    let top = match root {
        Node::Operation(operation) if operation.kind() == module_kind => return call(operation),
        Node::Operation(operation) => operation,
        // A module's block has no arguments, and an operation of no known dialect accepts any block.
        Node::Block(block) => holder(context.raw().operation_kind("mlirite.holder"), block),
    };
    let body = raw::Block::empty();
    body.insert(None, top);
    let module = holder(module_kind, body);
    let allowed = context.raw().allows_unregistered();
    context.raw().allow_unregistered(true);
    let result = call(module);
    context.raw().allow_unregistered(allowed);
    match root {
        Node::Operation(operation) => operation.remove_from_parent(),
        Node::Block(block) => block.detach(),
    }
    module.destroy();
    result
}

pub(super) fn check_sealed(root: Node) -> Result<()> {
    if let Some((user, used)) = root.outside_use() {
        let (position, noun) = describe(used);
        let error = error_at(user, format!("uses {noun} that is not part of the same IR"));
        return Err(error.with_note(position, "it was never inserted, or it belongs to other IR"));
    }
    match root.outside_user() {
        Some((user, used)) => {
            let (position, noun) = describe(used);
            Err(error_at(user, format!("is outside this IR, yet uses {noun} in it"))
                .with_note(position, "defined here"))
        }
        None => Ok(()),
    }
}

/// Fails if something outside a tree uses it.
pub(super) fn check_unused(tree: Node, name: &str) -> Result<()> {
    match tree.outside_user() {
        Some((user, used)) => Err(error_at(user, format!("still uses {name}, which therefore cannot be erased"))
            .with_note(describe(used).0, "defined here")),
        None => Ok(()),
    }
}

/// Fails if something outside an operation uses what its regions define.
pub(super) fn check_insides_unused(operation: raw::Operation) -> Result<()> {
    let tree = Node::Operation(operation);
    let found = tree.visit_outside_users(|user, used| if used == tree { Continue(()) } else { Break(user) });
    found
        .break_value()
        .map_or(Ok(()), |user| Err(error_at(user, format!("uses the inside of a '{}'", operation.name()))))
}

/// Fails if putting a node into a parent would make a cycle, or nest blocks too deeply.
pub(crate) fn check_insertion(node: Node, parent: Node) -> Result<()> {
    let (mut depth, mut ancestor) = (0, Some(parent));
    while let Some(current) = ancestor {
        if current == node {
            return Err(Error::new("an operation or block cannot be put inside itself"));
        }
        depth += matches!(current, Node::Block(_)) as usize;
        ancestor = current.parent();
    }
    if depth + node.height() > NESTING_LIMIT {
        return Err(Error::new(format!("blocks would nest more than {NESTING_LIMIT} deep, which is the limit")));
    }
    Ok(())
}

pub(super) fn error_at(operation: raw::Operation, message: impl std::fmt::Display) -> Error {
    Error::at(operation.location().position(), format!("'{}' op {message}", operation.name()))
}

fn describe(used: Node) -> (Option<Position>, String) {
    match used {
        Node::Operation(operation) => {
            (operation.location().position(), format!("a result of a '{}'", operation.name()))
        }
        Node::Block(block) => {
            let position = block.arguments().next().and_then(|argument| argument.location().position());
            (position, "a block, or an argument of one,".into())
        }
    }
}
