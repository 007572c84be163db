//! Splitting, inlining and moving blocks.

use crate::{
    Builder, Error, Result,
    forest::{Edit, Node},
    ir::{Block, BlockRef, List, OperationRef, RegionRef, Value, seal::check_insertion},
};
use std::iter;

impl<'c> OperationRef<'c> {
    /// Moves this operation and all that follow it to a new block after their own, and returns the new block. The old one
    /// is left without a terminator. It fails unless the operation is in a region.
    #[track_caller]
    pub fn split_block(self) -> Result<BlockRef<'c>> {
        let place = self.block().and_then(|head| Some((head, head.region()?)));
        let (head, region) = place.ok_or_else(|| self.error("is in no region"))?;
        let tail = region.insert(head.next(), Block::new(self.context(), &[]));
        // They stay in their region, so a driver need not look at each again.
        let (moved, block) = (Vec::from_iter(iter::successors(Some(self.live()), |at| at.next())), tail.live());
        for operation in moved {
            operation.remove_from_parent();
            block.insert(None, operation);
        }
        self.context().forest.record_node(Edit::Modified, Node::Block(head.live()));
        Ok(tail)
    }
}

impl<'c> BlockRef<'c> {
    /// Moves its operations to an insertion point, with values in place of its arguments, and erases it.
    ///
    /// It fails, and changes nothing, if the block is branched to, is in no region, or holds the point or one of the values.
    #[track_caller]
    pub fn inline(self, builder: Builder<'c>, arguments: impl List<Value<'c>>) -> Result<()> {
        let values = arguments.into_vec();
        self.check_inlining(builder, &values)?;
        self.move_operations(builder, values)
    }

    /// Like [`inline`](Self::inline), but leaves out the terminator and returns its operands.
    ///
    /// ```
    /// # use mlirite::{dialect::scf::IfOperationRef, rewrite::Patterns};
    /// let patterns = Patterns::new().with(|choice: IfOperationRef, b| {
    ///     let taken = if choice.condition().constant()? { choice.then_region() } else { choice.else_region() };
    ///     Some(taken.entry()?.inline_yielding(b, ()))
    /// });
    /// ```
    #[track_caller]
    pub fn inline_yielding(self, builder: Builder<'c>, arguments: impl List<Value<'c>>) -> Result<Vec<Value<'c>>> {
        let values = arguments.into_vec();
        self.check_inlining(builder, &values)?;
        let terminator = self.terminator().filter(|terminator| !terminator.is_used());
        let terminator = terminator.ok_or_else(|| Error::new("the block has no terminator that can be left out"))?;
        self.move_operations(builder, values)?;
        let yielded = terminator.operands().to_vec();
        terminator.erase().map(|()| yielded)
    }

    /// Moves it before another block. It fails if either is in no region, or if it holds the other.
    #[track_caller]
    pub fn move_before(self, other: Self) -> Result<()> {
        let region = other.region().ok_or_else(|| Error::new("the block to move before is in no region"))?;
        if self != other {
            check_movable(Node::Block(self.live_in(other.context())), region)?;
            region.insert(Some(other), self.detach()?);
        }
        Ok(())
    }

    #[track_caller]
    fn check_inlining(self, builder: Builder<'c>, values: &[Value<'c>]) -> Result<()> {
        let (context, count) = (self.context(), self.arguments().len());
        if let Some(branch) = self.predecessors().into_iter().find_map(Self::last_operation) {
            return Err(branch.error("still branches to the block, which therefore cannot be inlined"));
        }
        if values.len() != count {
            return Err(Error::new(format!("the block has {count} arguments, not {}", values.len())));
        }
        let (block, destination) = (Node::Block(self.live()), Node::Block(builder.block().live_in(context)));
        if self.region().is_none() {
            return Err(Error::new("the block is in no region; its owner frees it"));
        }
        for value in values {
            if block.contains(Node::owner_of(value.live_in(context))) {
                return Err(Error::new("a block's argument cannot be replaced with a value that the block defines"));
            }
        }
        check_insertion(block, destination)
    }

    #[track_caller]
    fn move_operations(self, builder: Builder<'c>, values: Vec<Value<'c>>) -> Result<()> {
        self.arguments().zip(values).for_each(|(argument, value)| argument.replace_uses(value));
        self.operations().try_for_each(|operation| operation.move_to(builder))?;
        self.erase()
    }
}

impl<'c> RegionRef<'c> {
    /// Moves all its blocks before a block of another region. It fails if that is in no region, or inside this one.
    #[track_caller]
    pub fn inline_before(self, other: BlockRef<'c>) -> Result<()> {
        let region = other.region().ok_or_else(|| Error::new("the block to move before is in no region"))?;
        if region == self {
            return Err(Error::new("a region cannot be inlined into itself"));
        }
        self.blocks().try_for_each(|block| check_movable(Node::Block(block.live()), region))?;
        self.blocks().try_for_each(|block| block.move_before(other))
    }
}

#[track_caller]
fn check_movable(block: Node, destination: RegionRef) -> Result<()> {
    check_insertion(block, Node::Operation(destination.parent_operation().live()))
}
