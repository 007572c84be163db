//! Blocks.

use super::{
    Builder, Location, Operation, OperationRef, RegionRef, Siblings, Type, Value, Values,
    handle::{Handle, check_index, handle_methods},
    value::Source,
};
use crate::{
    Context, Error, Result,
    forest::{Edit, Node},
    raw,
};
use smallvec::SmallVec;
use std::{mem, ops::Deref};

/// Owns a block that is in no region. It derefs to [`BlockRef`].
///
/// ```
/// # use mlirite::{Context, dialect::arith::AddIOperation, ir::{Block, Location, Type}};
/// let context = Context::new();
/// let (i32, here) = (Type::i32(&context), Location::caller(&context));
/// let block = Block::new(&context, &[(i32, here), (i32, here)]);
/// let sum = AddIOperation::builder(&context, here).lhs(block.argument(0)).rhs(block.argument(1)).build();
/// assert_eq!(block.append(sum).result(0).r#type(), i32);
/// ```
pub struct Block<'c>(BlockRef<'c>);

/// A handle to a block: a list of operations, with arguments.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct BlockRef<'c>(Handle<'c, raw::Block>);

impl<'c> Block<'c> {
    /// Creates a block with arguments and no operations.
    #[track_caller]
    pub fn new(context: &'c Context, arguments: &[(Type<'c>, Location<'c>)]) -> Self {
        Self::with_arguments(context, arguments.iter().copied())
    }

    #[inline]
    #[track_caller]
    pub(crate) fn with_arguments(
        context: &'c Context,
        arguments: impl Iterator<Item = (Type<'c>, Location<'c>)>,
    ) -> Self {
        let (mut types, mut locations) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 8]>::new());
        for (r#type, location) in arguments {
            types.push(r#type.raw_in(context));
            locations.push(location.raw_in(context));
        }
        Self::own(context, raw::Block::new_with(&types, &locations))
    }

    /// Takes over a live block that has no parent and no other owner.
    #[inline]
    pub(crate) fn own(context: &'c Context, block: raw::Block) -> Self {
        context.forest.add_owner(Node::Block(block));
        Self(BlockRef::wrap(context, block))
    }

    /// Gives the block up, still counted as owned.
    #[inline]
    pub(super) fn release(self) -> raw::Block {
        let block = self.live();
        mem::forget(self);
        block
    }
}

impl<'c> Deref for Block<'c> {
    type Target = BlockRef<'c>;

    #[inline]
    fn deref(&self) -> &BlockRef<'c> {
        &self.0
    }
}

impl Drop for Block<'_> {
    fn drop(&mut self) {
        self.context().forest.dispose(Node::Block(self.live()));
    }
}

impl<'c> BlockRef<'c> {
    handle_methods!(Block);

    /// Returns the argument at an index, and panics if there is none.
    #[inline]
    #[track_caller]
    pub fn argument(self, index: usize) -> Value<'c> {
        let block = self.live();
        check_index("argument", index, block.argument_count());
        Value(self.0.beside(block.argument(index)))
    }

    /// Returns the arguments.
    #[inline]
    #[track_caller]
    pub fn arguments(self) -> Values<'c> {
        Values::new(Source::Arguments(self), self.live().argument_count())
    }

    /// Returns the operations.
    #[inline]
    #[track_caller]
    pub fn operations(self) -> Siblings<OperationRef<'c>> {
        Siblings::new(self.first_operation(), self.last_operation())
    }

    /// Returns the first operation.
    #[inline]
    #[track_caller]
    pub fn first_operation(self) -> Option<OperationRef<'c>> {
        Some(OperationRef::wrap(self.context(), self.live().first_operation()?))
    }

    /// Returns the last operation.
    #[inline]
    #[track_caller]
    pub fn last_operation(self) -> Option<OperationRef<'c>> {
        Some(OperationRef::wrap(self.context(), self.live().last_operation()?))
    }

    /// Returns the last operation, unless it is known not to be a terminator.
    #[track_caller]
    pub fn terminator(self) -> Option<OperationRef<'c>> {
        self.last_operation().filter(|operation| operation.live().might_be_terminator())
    }

    /// Returns the region that holds it.
    #[track_caller]
    pub fn region(self) -> Option<RegionRef<'c>> {
        Some(self.parent_operation()?.region(self.live().region()?.index()))
    }

    /// Returns the operation that holds it.
    #[track_caller]
    pub fn parent_operation(self) -> Option<OperationRef<'c>> {
        Some(OperationRef::wrap(self.context(), self.live().parent()?))
    }

    /// Returns the next block in its region.
    #[inline]
    #[track_caller]
    pub fn next(self) -> Option<Self> {
        let block = self.live();
        Some(Self::wrap(self.context(), block.region().and_then(|_| block.next())?))
    }

    /// Returns the previous block in its region.
    #[track_caller]
    pub fn previous(self) -> Option<Self> {
        let block = self.live();
        Some(Self::wrap(self.context(), block.region().and_then(|_| block.previous())?))
    }

    /// Returns the blocks that branch here, once for each edge.
    #[track_caller]
    pub fn predecessors(self) -> Vec<Self> {
        self.context().forest.sweep();
        self.live().users().filter_map(raw::Operation::block).map(|block| Self::wrap(self.context(), block)).collect()
    }

    /// Returns the blocks that its last operation branches to.
    #[track_caller]
    pub fn successors(self) -> Vec<Self> {
        self.last_operation().map(OperationRef::successors).unwrap_or_default()
    }

    /// Returns a builder that appends to it.
    #[inline]
    #[track_caller]
    pub fn builder(self) -> Builder<'c> {
        Builder::at_end(self)
    }

    /// Adds an operation at the end, and returns a handle to it.
    #[inline(always)]
    #[track_caller]
    pub fn append<T>(self, operation: Operation<'c, T>) -> OperationRef<'c> {
        self.builder().insert(operation)
    }

    /// Adds an argument at the end.
    #[track_caller]
    pub fn add_argument(self, r#type: impl Into<Type<'c>>, location: Location<'c>) -> Value<'c> {
        let r#type = r#type.into();
        self.insert_argument(self.live().argument_count(), r#type, location)
    }

    /// Adds an argument at an index.
    #[track_caller]
    pub fn insert_argument(self, index: usize, r#type: impl Into<Type<'c>>, location: Location<'c>) -> Value<'c> {
        let context = self.context();
        let (r#type, location, block) = (r#type.into().raw_in(context), location.raw_in(context), self.live());
        check_index("place for argument", index, block.argument_count() + 1);
        self.changed();
        Value::wrap(context, block.insert_argument(index, r#type, location))
    }

    /// Removes an argument. It fails while the argument is used.
    #[track_caller]
    pub fn erase_argument(self, index: usize) -> Result<()> {
        let argument = self.argument(index);
        if let Some(user) = argument.users().next() {
            return Err(user.error(format!("still uses argument {index}, which therefore cannot be erased")));
        }
        let address = argument.live().address();
        self.changed();
        self.context().forest.ledger.retire(|kill| kill(address));
        self.live().erase_argument(index);
        Ok(())
    }

    /// Takes the block out of its region. It fails if it is in none.
    #[track_caller]
    pub fn detach(self) -> Result<Block<'c>> {
        let block = self.attached()?;
        self.changed();
        block.detach();
        Ok(Block::own(self.context(), block))
    }

    /// Frees the block. It fails if it is in no region, or while anything outside uses it or its values.
    #[track_caller]
    pub fn erase(self) -> Result<()> {
        self.context().forest.sweep();
        let node = Node::Block(self.attached()?);
        super::seal::check_unused(node, "the block")?;
        self.changed();
        self.context().forest.erase(node);
        Ok(())
    }

    #[track_caller]
    fn attached(self) -> Result<raw::Block> {
        let block = self.live();
        block.region().map(|_| block).ok_or_else(|| Error::new("the block is in no region; its owner frees it"))
    }

    fn changed(self) {
        let forest = &self.context().forest;
        forest.record_node(Edit::Modified, Node::Block(self.live()));
        self.live().parent().into_iter().for_each(|parent| forest.record(Edit::Modified, parent));
    }
}
