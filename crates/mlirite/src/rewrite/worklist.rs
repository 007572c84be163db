//! The operations that a driver has yet to look at.

use super::set::OperationSet;
use crate::{
    Context,
    forest::{Node, Stamp},
    ir::OperationRef,
    raw,
};
use std::collections::VecDeque;

/// A queue that gives each waiting operation once. One that dies while it waits is passed over.
pub(super) struct Worklist<'c> {
    context: &'c Context,
    queue: VecDeque<(raw::Operation, Stamp)>,
    waiting: OperationSet,
}

impl<'c> Worklist<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self { context, queue: VecDeque::new(), waiting: OperationSet::default() }
    }

    /// Puts an operation next in line, even if it is waiting already.
    #[inline]
    pub fn push_front(&mut self, operation: raw::Operation) {
        self.waiting.set(operation, true);
        self.queue.push_front((operation, self.context.forest.ledger.now()));
    }

    /// Puts an operation last in line, unless it is waiting already. A new operation may seem to be, so it must first
    /// have been put in front.
    #[inline]
    pub fn push_back(&mut self, operation: raw::Operation) -> bool {
        let is_added = self.waiting.set(operation, true);
        if is_added {
            self.queue.push_back((operation, self.context.forest.ledger.now()));
        }
        is_added
    }

    /// Puts the operations of a tree next in line, in order.
    #[inline]
    pub fn push_tree_front(&mut self, tree: Node) {
        match tree {
            Node::Operation(operation) if operation.region_count() == 0 => self.push_front(operation),
            _ => {
                let mut operations = Vec::new();
                tree.for_each(|node| operations.extend(node.operation()));
                operations.into_iter().rev().for_each(|operation| self.push_front(operation));
            }
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<OperationRef<'c>> {
        while let Some((operation, stamp)) = self.queue.pop_front() {
            if self.context.forest.ledger.is_alive(operation.address(), stamp) && self.waiting.set(operation, false) {
                return Some(OperationRef::wrap(self.context, operation));
            }
        }
        self.waiting = OperationSet::default();
        None
    }
}
