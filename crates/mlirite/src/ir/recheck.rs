//! Verifying a few operations, at a cost that does not depend on the size of their tree.
//!
//! MLIR's folders and effect queries assume that an operation passes its own verifiers. This runs those, in the order
//! in which MLIR's whole verifier would, since each verifier in turn assumes that the earlier ones have passed. What
//! takes a whole function or module to decide, dominance and symbol uses, is left to a whole verification.

use super::seal::{error_at, guards};
use crate::{Context, Error, Result, forest::Node, raw};
use rustc_hash::FxHashSet;
use std::iter;

/// A batch of operations and blocks to verify. Each must be in a tree whose root is a module.
#[derive(Default)]
pub(crate) struct Recheck {
    /// Each with whether to run the verifier of its regions too.
    operations: Vec<(raw::Operation, bool)>,
    blocks: Vec<raw::Block>,
    seen: FxHashSet<Node>,
}

impl Recheck {
    /// Adds a node with all that it holds.
    pub fn add_tree(&mut self, tree: Node) {
        tree.for_each(|node| match node {
            Node::Operation(operation) => self.add_operation(operation),
            Node::Block(block) => self.add_bare_block(block),
        });
    }

    /// Adds an operation, and the terminators whose operands it may take for granted.
    pub fn add_operation(&mut self, operation: raw::Operation) {
        // To verify a small one twice now and then costs less than to remember each.
        if operation.region_count() == 0 && operation.operand_count() <= 4 {
            self.operations.push((operation, false));
        } else if self.seen.insert(Node::Operation(operation)) {
            // The region verifiers of these two walk all that they hold, for what is checked here one operand at a time.
            let is_walked = || operation.is_isolated() || operation.is_symbol_table();
            self.operations.push((operation, operation.region_count() > 0 && !is_walked()));
            operation.regions().filter_map(raw::Region::first_block).for_each(|block| self.add_bare_block(block));
        }
    }

    /// Adds a block whose arguments or end have changed, with the operations that must agree with those.
    pub fn add_block(&mut self, block: raw::Block) {
        self.add_bare_block(block);
        block.parent().into_iter().for_each(|parent| self.add_operation(parent));
    }

    fn add_bare_block(&mut self, block: raw::Block) {
        if self.seen.insert(Node::Block(block)) {
            self.blocks.push(block);
            let terminator = block.last_operation().filter(|last| last.might_be_terminator());
            terminator.into_iter().for_each(|terminator| self.add_operation(terminator));
        }
    }

    /// Adds the operations around one, on which its verifiers rely, without their regions.
    pub fn add_ancestors(&mut self, operation: raw::Operation) {
        let ancestors = iter::successors(operation.parent(), |ancestor| ancestor.parent());
        self.operations.extend(ancestors.map(|ancestor| (ancestor, false)));
    }

    /// Returns the operations in the batch.
    pub fn operations(&self) -> impl Iterator<Item = raw::Operation> {
        self.operations.iter().map(|&(operation, _)| operation)
    }

    /// Verifies the batch, and empties it.
    pub fn run(&mut self, context: &Context) -> Result<()> {
        let result = self.check(context);
        self.operations.clear();
        self.blocks.clear();
        self.seen.clear();
        // Clearing takes time in proportion to the capacity.
        self.seen.shrink_to(64);
        result
    }

    fn check(&mut self, context: &Context) -> Result<()> {
        self.operations.iter().try_for_each(|&(operation, _)| check_edges(operation))?;
        self.operations.iter().try_for_each(|&(operation, _)| guards::check(context, operation))?;
        if self.operations.iter().any(|(operation, _)| operation.region_count() > 0) {
            self.operations.sort_by_cached_key(|&(operation, _)| Node::Operation(operation).depth());
        }
        if !self.operations.iter().all(|(operation, _)| operation.verify_invariants()) {
            return context.capture("", || None);
        }
        self.blocks.iter().try_for_each(|&block| check_block(block))?;
        let mut with_regions = self.operations.iter().rev().filter(|&&(_, has_regions)| has_regions);
        if !with_regions.all(|(operation, _)| operation.verify_region_invariants()) {
            return context.capture("", || None);
        }
        Ok(())
    }
}

/// Fails unless the root of a node's tree is a module, without which some of MLIR's verifiers crash.
pub(crate) fn check_in_module(context: &Context, operation: raw::Operation) -> Result<()> {
    match Node::Operation(operation).root() {
        Node::Operation(root) if root.kind() == context.caches.module_kind => Ok(()),
        _ => Err(error_at(operation, "is not in a module")),
    }
}

/// Fails unless an operation's text could name its operands and successors.
fn check_edges(operation: raw::Operation) -> Result<()> {
    (0..operation.operand_count()).try_for_each(|index| check_operand(operation, index))?;
    for successor in operation.successors() {
        let region = operation.block().and_then(raw::Block::region);
        if region.is_none() || successor.region() != region {
            return Err(error_at(operation, "branches to a block of another region"));
        }
        if successor.previous().is_none() {
            return Err(error_at(operation, "branches to the entry block of its region"));
        }
        if operation.next().is_some() {
            return Err(error_at(operation, "has successors, so it must end its block"));
        }
    }
    Ok(())
}

/// Fails unless an operand is defined in a region around its user, with no isolated operation in between.
pub(crate) fn check_operand(user: raw::Operation, index: usize) -> Result<()> {
    let (value, block) = (user.operand(index), user.block());
    let home = value.definer().map_or_else(|| Some(value.argument_owner()), raw::Operation::block);
    let outward = |block: &raw::Block| block.parent().filter(|parent| !parent.is_isolated())?.block();
    let is_visible = |home: raw::Block| {
        Some(home) == block || iter::successors(block, outward).any(|block| block.region() == home.region())
    };
    if home.is_some_and(is_visible) {
        return Ok(());
    }
    let is_foreign = Node::owner_of(value).root() != Node::Operation(user).root();
    let note = if is_foreign { "it was never inserted, or it belongs to other IR" } else { "defined here" };
    let error = error_at(user, format!("operand #{index} is not defined in a region that it can see"));
    Err(error.with_note(value.location().position(), note))
}

fn check_block(block: raw::Block) -> Result<()> {
    let Some(parent) = block.parent() else { return Err(Error::new("a block is in no region")) };
    let is_entry = block.previous().is_none();
    if is_entry && block.first_use().is_some() {
        return Err(error_at(parent, "has an entry block that is branched to"));
    }
    let is_ended = block.last_operation().is_some_and(raw::Operation::might_be_terminator);
    if is_ended || (is_entry && block.next().is_none() && parent.might_lack_terminator()) {
        return Ok(());
    }
    Err(error_at(parent, "has a block with no terminator"))
}
