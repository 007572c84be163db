//! All the trees of IR in one context: who owns them, and the one way in which they are freed.
//!
//! A node without a parent is owned exactly once: by a Rust value, or by the forest as an *orphan*. An orphan is a tree
//! whose owner was dropped while other IR still used it.

pub mod journal;
mod ledger;
mod node;

pub use journal::{Edit, Journal};
pub use ledger::{Ledger, Stamp};
pub use node::Node;

use crate::raw;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::{
    cell::{Cell, RefCell},
    ops::ControlFlow,
};

#[derive(Default)]
pub struct Forest {
    pub ledger: Ledger,
    pub journal: Journal,
    /// The root of a tree that is sealed and valid, until anything changes.
    pub verified: Cell<Option<Node>>,
    /// How many roots Rust values own.
    owners: Cell<usize>,
    orphans: RefCell<FxHashSet<Node>>,
    /// How many orphans outlived the last sweep.
    survivors: Cell<usize>,
}

impl Forest {
    /// Counts a root that a Rust value now owns.
    #[inline(always)]
    pub fn add_owner(&self, root: Node) {
        self.owners.set(self.owners.get() + 1);
        self.record_node(Edit::Uprooted, root);
    }

    /// Forgets a root that has been given a parent.
    #[inline(always)]
    pub fn remove_owner(&self) {
        self.owners.set(self.owners.get() - 1);
        self.changed();
    }

    /// Notes that some IR has changed.
    #[inline(always)]
    pub fn changed(&self) {
        self.verified.set(None);
    }

    /// Notes that an operation has changed, or has arrived.
    #[inline(always)]
    pub fn record(&self, edit: Edit, operation: raw::Operation) {
        self.record_node(edit, Node::Operation(operation));
    }

    /// Notes that an operation or a block has changed, or has arrived.
    #[inline(always)]
    pub fn record_node(&self, edit: Edit, node: Node) {
        self.changed();
        self.journal.record(edit, node, self.ledger.now());
    }

    /// Notes that an operand is about to become another value.
    #[inline]
    pub fn record_rewiring(&self, user: raw::Operation, index: usize, new: raw::Value) {
        let is_retyped = self.journal.is_recording() && user.operand(index).get_type() != new.get_type();
        self.record(if is_retyped { Edit::Modified } else { Edit::Rewired(index as u32) }, user);
    }

    /// Takes an operation out of its block.
    #[inline]
    pub fn unlink(&self, operation: raw::Operation) {
        if self.journal.is_recording()
            && let Some(block) = operation.block()
        {
            let edit = if operation.next().is_some() { Edit::Shortened } else { Edit::Modified };
            self.record_node(edit, Node::Block(block));
        }
        operation.remove_from_parent();
    }

    /// Notes that a value has lost a use.
    #[inline]
    pub fn record_lost_use(&self, value: raw::Value) {
        if self.journal.is_recording()
            && let Some(definer) = value.definer()
        {
            self.record(Edit::LostUse, definer);
        }
    }

    /// Tells whether there is no IR at all.
    pub fn is_empty(&self) -> bool {
        self.owners.get() == 0
    }

    /// Tells whether there is just one tree, so that no edge can leave it.
    pub fn is_single(&self) -> bool {
        self.owners.get() + self.orphans.borrow().len() == 1
    }

    /// Kills the handles into a tree.
    pub fn retire(&self, tree: Node) {
        self.changed();
        if tree.parent().is_none() && self.is_single() {
            self.ledger.retire_all();
        } else {
            self.ledger.retire(|kill| tree.addresses(kill));
        }
    }

    /// Takes over a root from its owner. It is freed now, or once its users are gone.
    pub fn dispose(&self, root: Node) {
        self.remove_owner();
        if self.owners.get() == 0 {
            self.ledger.retire_all();
            self.survivors.set(0);
            let all: SmallVec<[_; 1]> = self.orphans.take().into_iter().chain([root]).collect();
            return destroy(&all);
        }
        self.ledger.retire(|kill| root.addresses(kill));
        if root.outside_user().is_none() {
            return self.free(root);
        }
        self.orphans.borrow_mut().insert(root);
        self.record_node(Edit::Uprooted, root);
        // Sweeping only when their number has doubled keeps a long run of drops linear.
        if self.orphans.borrow().len() > 2 * self.survivors.get() {
            self.sweep();
        }
    }

    /// Frees a node that has a parent, and that nothing outside it uses.
    pub fn erase(&self, node: Node) {
        self.retire(node);
        match node {
            Node::Operation(operation) => self.unlink(operation),
            Node::Block(block) => block.detach(),
        }
        self.free(node);
    }

    fn free(&self, root: Node) {
        if self.journal.is_recording() {
            root.for_each(|node| {
                if let Node::Operation(operation) = node {
                    let definers = operation.operands().filter_map(raw::Value::definer);
                    definers
                        .filter(|&definer| !root.contains(Node::Operation(definer)))
                        .for_each(|definer| self.record(Edit::LostUse, definer));
                }
            });
        }
        destroy(&[root]);
    }

    /// Frees the orphans that no owned tree uses any more. It may free any node, so it comes before `live()`.
    #[inline]
    pub fn sweep(&self) {
        if !self.orphans.borrow().is_empty() {
            self.sweep_orphans();
        }
    }

    /// Sweeps only if one of some users lies in an orphan, so that one large orphan does not slow each question down.
    #[inline]
    pub fn sweep_among<I: IntoIterator<Item = raw::Operation>>(&self, users: impl FnOnce() -> I) {
        let is_orphaned = |user| self.orphans.borrow().contains(&Node::Operation(user).root());
        if !self.orphans.borrow().is_empty() && users().into_iter().any(is_orphaned) {
            self.sweep_orphans();
        }
    }

    fn sweep_orphans(&self) {
        let orphans = Vec::from_iter(self.orphans.take());
        let indices: FxHashMap<_, _> = orphans.iter().enumerate().map(|(index, &orphan)| (orphan, index)).collect();
        let mut uses = vec![Vec::new(); orphans.len()];
        let mut pending = Vec::new();
        for (index, orphan) in orphans.iter().enumerate() {
            let _ = orphan.visit_outside_users(|user, _| match indices.get(&Node::Operation(user).root()) {
                Some(&user) => {
                    uses[user].push(index);
                    ControlFlow::Continue(())
                }
                None => {
                    pending.push(index);
                    ControlFlow::Break(())
                }
            });
        }
        let mut is_needed = vec![false; orphans.len()];
        while let Some(index) = pending.pop() {
            is_needed[index] = true;
            pending.append(&mut uses[index]);
        }
        let (needed, dead): (Vec<_>, Vec<_>) = orphans.iter().partition(|orphan| is_needed[indices[orphan]]);
        self.survivors.set(needed.len());
        self.orphans.replace(needed.into_iter().collect());
        if !dead.is_empty() {
            self.changed();
            self.ledger.retire(|kill| dead.iter().for_each(|orphan| orphan.addresses(kill)));
            destroy(&dead);
        }
    }
}

impl Drop for Forest {
    fn drop(&mut self) {
        // What a forgotten owner still uses is leaked with it.
        self.sweep();
    }
}

/// Frees roots that may use each other, or their own insides in any order.
fn destroy(roots: &[Node]) {
    // The destructor of a block or a region drops all references within it before it frees anything. An operation's does
    // not, which matters if one region uses another, or uses a result.
    let in_block = |&root| match root {
        Node::Block(block) => block,
        Node::Operation(operation) => {
            let block = raw::Block::empty();
            block.insert(None, operation);
            block
        }
    };
    match roots {
        [Node::Operation(operation)]
            if matches!((operation.region_count(), operation.result_count()), (0, _) | (1, 0)) =>
        {
            operation.destroy()
        }
        [root] => in_block(root).destroy(),
        _ => {
            let blocks: Vec<_> = roots.iter().map(in_block).collect();
            blocks.iter().for_each(|block| block.drop_references());
            blocks.into_iter().for_each(raw::Block::destroy);
        }
    }
}
