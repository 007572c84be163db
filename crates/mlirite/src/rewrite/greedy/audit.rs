//! Verifying what a pattern touched.

use crate::{
    Context, Result,
    forest::{Edit, Node},
    ir::{
        OperationRef,
        recheck::{Recheck, check_operand},
    },
    raw,
    rewrite::scope::{Place, Scope, check_apart},
};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Audit {
    recheck: Recheck,
    /// The operations that the last pattern put in place or gave other operands.
    touched: Vec<raw::Operation>,
}

impl Audit {
    /// Verifies the scope's latest changes, in time that depends only on their size.
    pub fn check_changes(&mut self, scope: &Scope) -> Result<()> {
        self.touched.clear();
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
            self.touched.extend(node.operation());
            if place == Place::Outside {
                node.ancestors()
                    .filter_map(Node::operation)
                    .take(1)
                    .for_each(|inner| self.recheck.add_ancestors(inner));
            }
        }
        self.check_acyclic(scope.context)?;
        self.recheck.run(scope.context)
    }

    /// Verifies one operation, given that all edits have been audited.
    #[inline]
    pub fn check_operation(&mut self, context: &Context, operation: raw::Operation) -> Result<()> {
        if operation.region_count() > 0 {
            self.recheck.add_operation(operation);
            return self.recheck.run(context);
        }
        if operation.verify_invariants() { Ok(()) } else { context.capture("", || None) }
    }

    fn add_operation(&mut self, operation: raw::Operation) {
        self.recheck.add_operation(operation);
        if operation.next().is_none() {
            operation.block().into_iter().for_each(|block| self.recheck.add_block(block));
        }
    }

    fn add_insertion(&mut self, node: Node) -> Result<()> {
        self.recheck.add_tree(node);
        // It may have moved away from its users, or come after a terminator.
        match node {
            Node::Operation(operation) => {
                self.add_operation(operation);
                operation
                    .previous()
                    .filter(|last| last.is_terminator())
                    .into_iter()
                    .for_each(|last| self.add_operation(last));
                check_uses(operation.results())
            }
            Node::Block(block) => {
                block.users().for_each(|branch| self.recheck.add_operation(branch));
                check_uses(block.arguments().chain(block.operations().flat_map(raw::Operation::results)))
            }
        }
    }

    /// Fails if touched operations use each other's results in a circle, as when a value's uses are replaced with
    /// something that was just built from it. A folder that follows definitions would never return.
    fn check_acyclic(&mut self, context: &Context) -> Result<()> {
        // An edit names the user last, so in most rewrites each one uses only what came before it.
        const FEW: usize = 8;
        let uses = |user: raw::Operation, definer| user.operands().any(|operand| operand.definer() == Some(definer));
        let is_in_order = |(at, &user): (usize, &raw::Operation)| {
            user.operand_count() <= FEW && !self.touched[at..].iter().any(|&later| uses(user, later))
        };
        if self.touched.len() <= FEW && self.touched.iter().enumerate().all(is_in_order) {
            return Ok(());
        }
        let can_be_defining = |operation: &&raw::Operation| operation.result_count() > 0;
        let mut unvisited: FxHashSet<_> = self.touched.iter().filter(can_be_defining).copied().collect();
        let (mut on_path, mut path) = (FxHashSet::default(), Vec::new());
        for &start in &self.touched {
            let mut next = Some(start);
            while next.is_some() || !path.is_empty() {
                if let Some(operation) =
                    next.filter(|operation| on_path.contains(operation) && !is_in_graph(*operation))
                {
                    return Err(OperationRef::wrap(context, operation).error("uses its own result, directly or not"));
                }
                if let Some(operation) = next.filter(|operation| unvisited.remove(operation)) {
                    on_path.insert(operation);
                    path.push((operation, operation.operands().filter_map(raw::Value::definer)));
                }
                next = path.last_mut().and_then(|(_, definers)| definers.next());
                if next.is_none() {
                    path.pop().map(|(operation, _)| on_path.remove(&operation));
                }
            }
        }
        Ok(())
    }
}

fn check_uses(values: impl Iterator<Item = raw::Value>) -> Result<()> {
    values.flat_map(raw::Value::uses).try_for_each(|edge| check_operand(edge.owner(), edge.index()))
}

fn is_in_graph(operation: raw::Operation) -> bool {
    operation.block().and_then(raw::Block::region).is_none_or(raw::Region::might_be_graph)
}
