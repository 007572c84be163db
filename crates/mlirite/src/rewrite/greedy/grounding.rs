//! Keeping circular definitions from MLIR's folders and verifiers, some of which follow definitions until there are no more.
//!
//! The verifier rules circles out through dominance, which is costly to keep up to date. So an operation is *grounded*
//! just before MLIR looks at it: its definitions are followed back to those that were grounded before. An edit takes
//! that back for what depends on it, which is seldom much, since what comes later has not been visited yet.

use crate::{
    Context, Result,
    forest::{Edit, Node},
    ir::{Dominance, OperationRef},
    raw,
    rewrite::{scope::Scope, set::OperationSet},
};
use std::iter;

#[derive(Default)]
pub(super) struct Grounding {
    /// It holds the definers of all that it holds.
    grounded: OperationSet,
    on_path: OperationSet,
    /// The operations being followed, each with its next operand.
    path: Vec<(raw::Operation, usize)>,
    pending: Vec<raw::Operation>,
}

impl Grounding {
    /// Grounds an operation. It fails on a circle, except that it returns `false` for one in a block that no path
    /// reaches, where the verifier allows it. A graph region's circles are the folders' own concern.
    #[inline]
    pub fn ground(&mut self, context: &Context, operation: raw::Operation) -> Result<bool> {
        let mut definers = operation.operands().filter_map(raw::Value::definer);
        if definers.all(|definer| self.grounded.contains(definer)) {
            self.grounded.set(operation, true);
            return Ok(true);
        }
        let Some(circular) = self.find_circle(operation) else { return Ok(true) };
        self.path.drain(..).for_each(|(user, _)| _ = self.on_path.set(user, false));
        let (circular, dominance) = (OperationRef::wrap(context, circular), Dominance::new());
        let mut blocks = iter::once(circular).chain(circular.ancestors()).filter_map(OperationRef::block);
        if blocks.all(|block| dominance.is_reachable(block)) {
            return Err(circular.error("uses its own result, directly or through other operations"));
        }
        Ok(false)
    }

    fn find_circle(&mut self, start: raw::Operation) -> Option<raw::Operation> {
        self.on_path.set(start, true);
        self.path.push((start, 0));
        while let Some((user, index)) = self.path.pop() {
            if index == user.operand_count() {
                self.on_path.set(user, false);
                self.grounded.set(user, true);
                continue;
            }
            self.path.push((user, index + 1));
            match user.operand(index).definer().filter(|&definer| !self.grounded.contains(definer)) {
                Some(definer) if self.on_path.set(definer, true) => self.path.push((definer, 0)),
                Some(definer) if !is_in_graph(definer) => return Some(definer),
                _ => {}
            }
        }
        None
    }

    /// Forgets what the scope's latest changes put in doubt.
    #[inline]
    pub fn follow_changes(&mut self, scope: &Scope) {
        for &(edit, node, _) in &scope.changes {
            match (edit, node) {
                (Edit::Modified | Edit::Rewired(_), Node::Operation(operation)) => self.forget(operation),
                // A new operation may have the address of one that was grounded.
                (Edit::Inserted, _) => {
                    node.for_each(|node| node.operation().into_iter().for_each(|new| self.forget(new)))
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn forget(&mut self, operation: raw::Operation) {
        let mut next = Some(operation);
        while let Some(operation) = next {
            if self.grounded.set(operation, false) {
                self.pending.extend(operation.results().flat_map(raw::Value::users));
            }
            next = self.pending.pop();
        }
    }
}

fn is_in_graph(operation: raw::Operation) -> bool {
    operation.block().and_then(raw::Block::region).is_some_and(raw::Region::might_be_graph)
}
