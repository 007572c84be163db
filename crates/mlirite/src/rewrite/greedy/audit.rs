//! Verifying what a pattern touched.

use super::grounding::Grounding;
use crate::{
    Context, Result,
    forest::{Edit, Node},
    ir::recheck::{Recheck, check_operand},
    raw,
    rewrite::scope::{Place, Scope, check_apart},
};

#[derive(Default)]
pub(super) struct Audit {
    recheck: Recheck,
    pub grounding: Grounding,
}

impl Audit {
    /// Verifies the scope's latest changes, in time that depends only on their size.
    pub fn check_changes(&mut self, scope: &Scope) -> Result<()> {
        self.grounding.follow_changes(scope);
        for &(edit, node, place) in &scope.changes {
            if place == Place::Foreign {
                check_apart(scope.context, node, |root| root == scope.root_node())?;
                continue;
            }
            match (edit, node) {
                // Nothing but its own verifier, which runs before MLIR next looks at it, can object to the same type.
                (Edit::Rewired(index), Node::Operation(user)) if (index as usize) < user.operand_count() => {
                    check_operand(user, index as usize)?
                }
                (Edit::Inserted, _) => self.add_insertion(node)?,
                (Edit::Modified, Node::Operation(operation)) => self.add_operation(operation),
                (Edit::Modified, Node::Block(block)) => {
                    self.recheck.add_block(block);
                    // A branch from another tree is found before any verifier runs.
                    block.users().for_each(|branch| self.recheck.add_operation(branch));
                }
                _ => continue,
            }
            // The driver will not visit it, and has not verified what is around it.
            if let Some(inner) = node.ancestors().find_map(Node::operation).filter(|_| place == Place::Outside) {
                self.grounding.ground(scope.context, inner)?;
                self.recheck.add_ancestors(inner);
            }
        }
        // To ground a terminator would be to ground its whole block, time and again.
        for operation in self.recheck.operations().filter(|operation| !operation.is_terminator()) {
            self.grounding.ground(scope.context, operation)?;
        }
        self.recheck.run(scope.context)
    }

    /// Verifies one operation, given that all edits have been audited, and tells whether MLIR may look at it.
    #[inline]
    pub fn check_operation(
        &mut self,
        context: &Context,
        operation: raw::Operation,
        is_elementwise: bool,
    ) -> Result<bool> {
        if !self.grounding.ground(context, operation)? {
            return Ok(false);
        }
        if operation.region_count() > 0 {
            self.recheck.add_operation(operation);
            return self.recheck.run(context).map(|()| true);
        }
        // What an elementwise operation requires is a matter of its own types and attributes, which the audit has seen.
        if is_elementwise || operation.verify_invariants() { Ok(true) } else { context.capture("", || None) }
    }

    fn add_operation(&mut self, operation: raw::Operation) {
        self.recheck.add_operation(operation);
        self.add_block_if_last(operation);
    }

    fn add_block_if_last(&mut self, operation: raw::Operation) {
        if let Some(block) = operation.block().filter(|_| operation.next().is_none()) {
            self.recheck.add_block(block);
            let former_end = operation.previous().filter(|previous| previous.is_terminator());
            former_end.into_iter().for_each(|terminator| self.recheck.add_operation(terminator));
        }
    }

    /// It may have moved away from its users, so their operands are checked too.
    fn add_insertion(&mut self, node: Node) -> Result<()> {
        self.recheck.add_tree(node);
        match node {
            Node::Operation(operation) => {
                self.add_block_if_last(operation);
                check_uses(operation.results())
            }
            Node::Block(block) => {
                block.users().for_each(|branch| self.recheck.add_operation(branch));
                check_uses(block.arguments().chain(block.operations().flat_map(raw::Operation::results)))
            }
        }
    }
}

fn check_uses(values: impl Iterator<Item = raw::Value>) -> Result<()> {
    values.flat_map(raw::Value::uses).try_for_each(|edge| check_operand(edge.owner(), edge.index()))
}
