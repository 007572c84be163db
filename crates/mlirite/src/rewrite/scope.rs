//! The part of a tree that a driver works on.

use crate::{
    Context, Error, Result,
    forest::{
        Edit, Node,
        journal::{Entry, Reader},
    },
    ir::{
        OperationRef,
        recheck::{Recheck, check_in_module},
    },
    raw,
};
use std::{iter, ops::ControlFlow};

/// Where an edit was made.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Place {
    /// In what the target holds.
    Inside,
    /// Elsewhere in its tree, or on the target itself.
    Outside,
    /// In another tree.
    Foreign,
}

/// An edit whose subject still exists.
type Change = (Edit, Node, Place);

pub(super) struct Scope<'c> {
    pub context: &'c Context,
    /// The operation that the driver was applied to.
    pub target: OperationRef<'c>,
    pub journal: Reader<'c>,
    /// What [`read_changes`](Self::read_changes) found last.
    pub changes: Vec<Change>,
    root: OperationRef<'c>,
    entries: Vec<Entry>,
}

impl<'c> Scope<'c> {
    #[track_caller]
    pub fn new(target: OperationRef<'c>) -> Result<Self> {
        let context = target.context();
        context.forest.sweep();
        check_in_module(context, target.live())?;
        let root = target.ancestors().last().unwrap_or(target);
        let journal = context.forest.journal.reader();
        Ok(Self { context, target, journal, changes: Vec::new(), root, entries: Vec::new() })
    }

    /// Verifies the innermost isolated operation around the target. Verifying the whole tree would make it quadratic to
    /// apply patterns to each function in turn.
    pub fn verify(&self) -> Result<()> {
        let (context, forest) = (self.context, &self.context.forest);
        let mut holders = iter::once(self.target).chain(self.target.ancestors());
        let isolated = holders.find(|holder| holder.is_isolated_from_above()).unwrap_or(self.root);
        if isolated == self.root || forest.verified.get() == Some(self.root_node()) {
            return self.root.verify();
        }
        forest.sweep();
        let (operation, mut recheck) = (isolated.live(), Recheck::default());
        if !forest.is_single() {
            check_apart(context, Node::Operation(operation), |root| root != self.root_node())?;
        }
        recheck.add_ancestors(operation);
        recheck.run(context)?;
        context.capture("", || operation.verify().then_some(()))?;
        let verifiers = context.verifiers.borrow().clone();
        verifiers.into_iter().try_for_each(|verifier| verifier(isolated))?;
        if self.journal.has_unread() { Err(Error::new("a verifier created or changed IR")) } else { Ok(()) }
    }

    pub fn root_node(&self) -> Node {
        Node::Operation(self.root.live())
    }

    /// Tells whether the target holds an operation.
    #[inline]
    pub fn holds(&self, operation: raw::Operation) -> bool {
        let target = self.target.live();
        iter::successors(operation.parent(), |parent| parent.parent()).any(|ancestor| ancestor == target)
    }

    /// Reads the edits since the last call, and tells whether the tree has changed. It fails if the target has left it.
    pub fn read_changes(&mut self) -> Result<bool> {
        self.changes.clear();
        if !self.journal.has_unread() && self.target.is_alive() {
            return Ok(false);
        }
        let forest = &self.context.forest;
        forest.sweep();
        // A handle that is as new as the last death is quicker to use.
        let renew = |old: OperationRef| old.is_alive().then(|| OperationRef::wrap(self.context, old.live()));
        match (renew(self.target), renew(self.root)) {
            (Some(target), Some(root)) if Node::Operation(target.live()).root() == Node::Operation(root.live()) => {
                (self.target, self.root) = (target, root);
            }
            _ => return Err(Error::new("the operation that is being rewritten was erased or taken out of its module")),
        }
        let target = Node::Operation(self.target.live());
        let locate = |parent: Option<Node>, node: Node| match parent {
            Some(parent) if target.contains(parent) => Place::Inside,
            _ if node.root() == target.root() => Place::Outside,
            _ => Place::Foreign,
        };
        self.journal.read(&mut self.entries);
        // Most edits of one rewrite are in one block.
        let mut last = None;
        for &(edit, node, stamp) in &self.entries {
            if forest.ledger.is_alive(node.address(), stamp) {
                let parent = node.parent();
                let known = last.filter(|&(last, _)| parent.is_some() && last == parent);
                let place = known.map_or_else(|| locate(parent, node), |(_, place)| place);
                last = Some((parent, place));
                self.changes.push((edit, node, place));
            }
        }
        // Building an operation and dropping it changes nothing.
        Ok(self.changes.iter().any(|&(edit, _, place)| edit != Edit::LostUse && place != Place::Foreign))
    }
}

/// Fails if an edge joins what a node holds to a tree whose root a function picks out.
pub(super) fn check_apart(context: &Context, tree: Node, is_forbidden: impl Fn(Node) -> bool) -> Result<()> {
    let check = |user: raw::Operation, other: Node| {
        if is_forbidden(other.root()) { ControlFlow::Break(user) } else { ControlFlow::Continue(()) }
    };
    let outward = tree.visit(&mut |node| {
        let Node::Operation(user) = node else { return ControlFlow::Continue(()) };
        let mut used = user.operands().map(Node::owner_of).chain(user.successors().map(Node::Block));
        used.try_for_each(|used| check(user, used))
    });
    let inward = || tree.visit_outside_users(|user, _| check(user, Node::Operation(user))).break_value();
    let message = "and what it uses are not part of the same IR: one of them was never inserted, or was taken out";
    outward.break_value().or_else(inward).map_or(Ok(()), |user| Err(OperationRef::wrap(context, user).error(message)))
}
