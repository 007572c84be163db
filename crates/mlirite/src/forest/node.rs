//! Questions about the shape of live IR.

use crate::raw;
use std::{iter, ops::ControlFlow};

/// An operation or a block, with all that it holds.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Node {
    Operation(raw::Operation),
    Block(raw::Block),
}

impl Node {
    /// Returns the operation or block that defines a value.
    pub fn owner_of(value: raw::Value) -> Self {
        value.definer().map_or_else(|| Self::Block(value.argument_owner()), Self::Operation)
    }

    pub fn operation(self) -> Option<raw::Operation> {
        match self {
            Self::Operation(operation) => Some(operation),
            Self::Block(_) => None,
        }
    }

    pub fn address(self) -> usize {
        match self {
            Self::Operation(operation) => operation.address(),
            Self::Block(block) => block.address(),
        }
    }

    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Operation(operation) => operation.block().map(Self::Block),
            Self::Block(block) => block.parent().map(Self::Operation),
        }
    }

    /// Returns the node and then all that enclose it.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    pub fn root(self) -> Self {
        self.ancestors().last().unwrap_or(self)
    }

    pub fn contains(self, other: Self) -> bool {
        match self {
            Self::Operation(operation) if operation.region_count() == 0 => other == self,
            _ => other.ancestors().any(|ancestor| ancestor == self),
        }
    }

    /// Counts the blocks among its ancestors.
    pub fn depth(self) -> usize {
        self.ancestors().filter(|node| matches!(node, Self::Block(_))).count()
    }

    /// Counts the blocks on the longest path down from it.
    pub fn height(self) -> usize {
        let mut tallest = 0;
        match self {
            Self::Operation(operation) => {
                for region in operation.regions() {
                    region.blocks().for_each(|block| tallest = tallest.max(Self::Block(block).height()));
                }
                tallest
            }
            Self::Block(block) => {
                let mut ahead = block.first_operation();
                while let Some(operation) = ahead {
                    if operation.region_count() > 0 {
                        tallest = tallest.max(Self::Operation(operation).height());
                    }
                    ahead = operation.next();
                }
                tallest + 1
            }
        }
    }

    /// Visits the node and then all that it holds.
    #[inline]
    pub fn visit<B>(self, visitor: &mut impl FnMut(Self) -> ControlFlow<B>) -> ControlFlow<B> {
        visitor(self)?;
        if matches!(self, Self::Operation(operation) if operation.region_count() == 0) {
            return ControlFlow::Continue(());
        }
        self.visit_children(&mut |child| child.visit(visitor))
    }

    #[inline(never)]
    fn visit_children<B>(self, visitor: &mut impl FnMut(Self) -> ControlFlow<B>) -> ControlFlow<B> {
        match self {
            Self::Operation(operation) => {
                for region in operation.regions() {
                    for block in region.blocks() {
                        visitor(Self::Block(block))?;
                    }
                }
            }
            Self::Block(block) => {
                let mut ahead = block.first_operation();
                while let Some(operation) = ahead {
                    operation.prefetch_followers();
                    visitor(Self::Operation(operation))?;
                    ahead = operation.next();
                }
            }
        }
        ControlFlow::Continue(())
    }

    pub fn for_each(self, mut visitor: impl FnMut(Self)) {
        let _ = self.visit(&mut |node| {
            visitor(node);
            ControlFlow::<()>::Continue(())
        });
    }

    /// Lists the address of each operation, block and value in the tree.
    pub fn addresses(self, list: &mut dyn FnMut(usize)) {
        self.for_each(|node| match node {
            Self::Operation(operation) => {
                list(operation.address());
                operation.results().for_each(|value| list(value.address()));
            }
            Self::Block(block) => {
                list(block.address());
                block.arguments().for_each(|value| list(value.address()));
            }
        });
    }

    /// Visits each operation outside the tree that uses a value or a block inside it, with the node that it uses.
    pub fn visit_outside_users<B>(
        self,
        mut visitor: impl FnMut(raw::Operation, Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.visit(&mut |node| {
            let mut check = |user| {
                if self.holds_near(node, Self::Operation(user)) {
                    ControlFlow::Continue(())
                } else {
                    visitor(user, node)
                }
            };
            match node {
                Self::Operation(operation) => operation.results().flat_map(raw::Value::users).try_for_each(&mut check),
                Self::Block(block) => {
                    block.arguments().flat_map(raw::Value::users).chain(block.users()).try_for_each(&mut check)
                }
            }
        })
    }

    /// Finds an operation outside the tree that uses it, and the node that it uses.
    pub fn outside_user(self) -> Option<(raw::Operation, Self)> {
        self.visit_outside_users(|user, used| ControlFlow::Break((user, used))).break_value()
    }

    /// Finds an operation in the tree that uses something outside it, and the node that it uses.
    pub fn outside_use(self) -> Option<(raw::Operation, Self)> {
        let found = self.visit(&mut |node| {
            let Self::Operation(user) = node else { return ControlFlow::Continue(()) };
            let mut used = user.operands().map(Self::owner_of).chain(user.successors().map(Self::Block));
            used.find(|&used| !self.holds_near(node, used))
                .map_or(ControlFlow::Continue(()), |used| ControlFlow::Break((user, used)))
        });
        found.break_value()
    }

    /// Tells whether the tree holds `other`, which is most often a sibling of `inside`.
    fn holds_near(self, inside: Self, other: Self) -> bool {
        (inside != self && inside.parent() == other.parent()) || self.contains(other)
    }
}
