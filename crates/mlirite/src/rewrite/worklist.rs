//! The operations that a driver has yet to look at.

use crate::{
    Context,
    forest::{Node, Stamp},
    ir::OperationRef,
    raw,
};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A queue that holds each operation at most once. One that dies while it waits is passed over.
pub(super) struct Worklist<'c> {
    context: &'c Context,
    queue: VecDeque<(raw::Operation, Stamp)>,
    /// When each address joined the queue, which tells a waiting operation from a dead one whose address is reused.
    members: FxHashMap<raw::Operation, Stamp>,
}

impl<'c> Worklist<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self { context, queue: VecDeque::new(), members: FxHashMap::default() }
    }

    /// Puts an operation next in line, unless it is waiting already.
    #[inline]
    pub fn push_front(&mut self, operation: raw::Operation) -> bool {
        self.admit(operation).map(|stamp| self.queue.push_front((operation, stamp))).is_some()
    }

    /// Puts an operation last in line, unless it is waiting already.
    #[inline]
    pub fn push_back(&mut self, operation: raw::Operation) -> bool {
        self.admit(operation).map(|stamp| self.queue.push_back((operation, stamp))).is_some()
    }

    /// Puts the operations of a tree next in line, in order.
    #[inline]
    pub fn push_tree_front(&mut self, tree: Node) {
        match tree {
            Node::Operation(operation) if operation.region_count() == 0 => _ = self.push_front(operation),
            _ => {
                let mut operations = Vec::new();
                tree.for_each(|node| operations.extend(node.operation()));
                operations.into_iter().rev().for_each(|operation| _ = self.push_front(operation));
            }
        }
    }

    #[inline]
    fn admit(&mut self, operation: raw::Operation) -> Option<Stamp> {
        let ledger = &self.context.forest.ledger;
        if self.members.get(&operation).is_some_and(|&stamp| ledger.is_alive(operation.address(), stamp)) {
            return None;
        }
        self.members.insert(operation, ledger.now());
        Some(ledger.now())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<OperationRef<'c>> {
        loop {
            let (operation, stamp) = self.queue.pop_front()?;
            if self.context.forest.ledger.is_alive(operation.address(), stamp) {
                self.members.remove(&operation);
                return Some(OperationRef::wrap(self.context, operation));
            }
        }
    }
}
