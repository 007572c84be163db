//! Regions.

use super::{Block, BlockRef, OperationRef, Siblings, seal::check_insertion};
use crate::{
    Context, Result,
    error::OrPanic,
    forest::{Edit, Node},
    raw,
};
use smallvec::SmallVec;
use std::{cell::RefCell, fmt};

/// Owns the blocks that will become one of an operation's regions.
pub struct Region<'c> {
    context: &'c Context,
    blocks: RefCell<SmallVec<[Block<'c>; 1]>>,
}

/// A handle to one of an operation's regions: a list of blocks.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct RegionRef<'c> {
    pub(super) operation: OperationRef<'c>,
    pub(super) index: usize,
}

impl<'c> Region<'c> {
    /// Creates a region with no blocks.
    pub fn new(context: &'c Context) -> Self {
        Self { context, blocks: RefCell::default() }
    }

    /// Adds a block at the end, and returns a handle to it.
    #[track_caller]
    pub fn append(&self, block: Block<'c>) -> BlockRef<'c> {
        self.context.assert_same(block.context());
        let handle = *block;
        self.blocks.borrow_mut().push(block);
        handle
    }

    /// Returns the blocks.
    pub fn blocks(&self) -> Vec<BlockRef<'c>> {
        self.blocks.borrow().iter().map(|block| **block).collect()
    }

    /// Gives up the blocks, each still counted as owned.
    #[inline]
    #[track_caller]
    pub(crate) fn give_blocks(self, context: &Context, mut receive: impl FnMut(raw::Block)) {
        context.assert_same(self.context);
        self.blocks.into_inner().into_iter().for_each(|block| receive(block.release()));
    }
}

impl<'c> From<Block<'c>> for Region<'c> {
    #[inline]
    fn from(block: Block<'c>) -> Self {
        Self { context: block.context(), blocks: RefCell::new([block].into()) }
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.blocks()).finish()
    }
}

impl<'c> RegionRef<'c> {
    #[inline]
    #[track_caller]
    pub(crate) fn live(self) -> raw::Region {
        self.operation.live().region(self.index)
    }

    /// Returns the operation that it belongs to.
    pub fn parent_operation(self) -> OperationRef<'c> {
        self.operation
    }

    /// Returns its place among that operation's regions.
    pub fn index(self) -> usize {
        self.index
    }

    /// Returns the blocks.
    #[inline]
    #[track_caller]
    pub fn blocks(self) -> Siblings<BlockRef<'c>> {
        Siblings::new(self.entry(), self.last_block())
    }

    /// Returns the last block.
    #[inline]
    #[track_caller]
    pub fn last_block(self) -> Option<BlockRef<'c>> {
        Some(BlockRef::wrap(self.operation.context(), self.live().last_block()?))
    }

    /// Returns the first block.
    #[inline]
    #[track_caller]
    pub fn entry(self) -> Option<BlockRef<'c>> {
        Some(BlockRef::wrap(self.operation.context(), self.live().first_block()?))
    }

    /// Tells whether it has no blocks.
    #[track_caller]
    pub fn is_empty(self) -> bool {
        self.entry().is_none()
    }

    /// Adds a block at the end, and returns a handle to it.
    #[track_caller]
    pub fn append(self, block: Block<'c>) -> BlockRef<'c> {
        self.insert(None, block)
    }

    /// Adds a block before one of the region's own, or at the end. It panics if the block holds the region.
    #[track_caller]
    pub fn insert(self, before: Option<BlockRef<'c>>, block: Block<'c>) -> BlockRef<'c> {
        let before = self.check_place(before, *block).or_panic();
        let (handle, forest) = (*block, &self.operation.context().forest);
        let block = block.release();
        self.live().insert(before, block);
        forest.remove_owner();
        forest.record(Edit::Modified, self.operation.live());
        forest.record_node(Edit::Inserted, Node::Block(block));
        handle
    }

    /// Takes out all the blocks, to give them to another operation.
    #[track_caller]
    pub fn take(self) -> Region<'c> {
        let region = Region::new(self.operation.context());
        for block in self.blocks() {
            region.append(block.detach().expect("the block is in this region"));
        }
        region
    }

    /// Adds the blocks of a region at the end.
    #[track_caller]
    pub fn extend(self, region: Region<'c>) {
        for block in region.blocks.into_inner() {
            self.append(block);
        }
    }

    #[track_caller]
    fn check_place(self, before: Option<BlockRef<'c>>, block: BlockRef<'c>) -> Result<Option<raw::Block>> {
        let context = self.operation.context();
        check_insertion(Node::Block(block.live_in(context)), Node::Operation(self.operation.live()))?;
        let Some(before) = before else { return Ok(None) };
        let before = before.live_in(context);
        assert!(before.region() == Some(self.live()), "the block to insert before is not in this region");
        Ok(Some(before))
    }
}
