//! The insertion point.

use super::{Block, BlockRef, List, Location, Operation, OperationRef, Region, Type, Value, seal::check_insertion};
use crate::{
    Context, Result,
    error::OrPanic,
    forest::{Edit, Node, Stamp},
    raw,
};
use std::fmt;

/// A place to insert operations, and the location to give them. Each dialect has a function per operation that takes one.
///
/// A builder never moves: operations inserted through it come one after another. Unless [`at`](Self::at) says
/// otherwise, each gets the location of the Rust line that made it.
///
/// ```
/// use mlirite::{Context, dialect::{arith, func}, ir::{Module, Type}};
///
/// let context = Context::new();
/// let (module, f32) = (Module::new(&context), Type::f32(&context));
/// func::func(module.builder(), "twice", f32, |b, x| arith::addf(b, x, x));
/// module.verify()?;
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Builder<'c> {
    context: &'c Context,
    /// The block to append to, or the operation to insert before.
    anchor: Node,
    stamp: Stamp,
    location: Option<raw::Location>,
}

impl<'c> Builder<'c> {
    #[inline]
    fn new(context: &'c Context, anchor: Node) -> Self {
        Self { context, anchor, stamp: context.forest.ledger.now(), location: None }
    }

    /// Inserts at the end of a block.
    #[inline]
    #[track_caller]
    pub fn at_end(block: BlockRef<'c>) -> Self {
        Self::new(block.context(), Node::Block(block.live()))
    }

    /// Inserts before all that a block now holds.
    #[track_caller]
    pub fn at_start(block: BlockRef<'c>) -> Self {
        block.first_operation().map_or(Self::at_end(block), Self::before)
    }

    /// Inserts before a block's terminator, or at its end if it has none.
    #[track_caller]
    pub fn before_terminator(block: BlockRef<'c>) -> Self {
        block.terminator().map_or(Self::at_end(block), Self::before)
    }

    /// Inserts before an operation, which must be in a block by then.
    #[inline]
    #[track_caller]
    pub fn before(operation: OperationRef<'c>) -> Self {
        Self::new(operation.context(), Node::Operation(operation.live()))
    }

    /// Inserts before what now follows an operation, which must be in a block.
    #[track_caller]
    pub fn after(operation: OperationRef<'c>) -> Self {
        let block = operation.block().expect("nothing can follow an operation that is in no block");
        operation.next().map_or(Self::at_end(block), Self::before)
    }

    /// Returns a builder for the same place that gives operations a location.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn at(self, location: Location<'c>) -> Self {
        Self { location: Some(location.raw_in(self.context)), ..self }
    }

    /// Returns a builder that gives the same location, and appends to another block.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn to_end_of(self, block: BlockRef<'c>) -> Self {
        Self { location: self.location, ..Self::new(self.context, Node::Block(block.live_in(self.context))) }
    }

    /// Returns the context.
    #[inline(always)]
    pub fn context(self) -> &'c Context {
        self.context
    }

    /// Returns the location that it gives operations.
    #[inline]
    #[track_caller]
    pub fn location(self) -> Location<'c> {
        match self.location {
            Some(location) => Location::wrap(self.context, location),
            None => Location::caller(self.context),
        }
    }

    /// Returns the block that it inserts into.
    #[track_caller]
    pub fn block(self) -> BlockRef<'c> {
        BlockRef::wrap(self.context, self.place().0)
    }

    /// Returns the operation that it inserts before, or `None` at the end of a block.
    #[track_caller]
    pub fn following(self) -> Option<OperationRef<'c>> {
        Some(OperationRef::wrap(self.context, self.place().1?))
    }

    /// Inserts an operation, and returns a handle to it. It panics if the operation holds the place, or if blocks would
    /// nest deeper than [`NESTING_LIMIT`](super::NESTING_LIMIT).
    #[inline]
    #[track_caller]
    pub fn insert<T>(self, operation: Operation<'c, T>) -> OperationRef<'c> {
        let handle = operation.as_operation();
        self.insert_unowned(handle.context(), operation.release());
        handle
    }

    /// Like [`insert`](Self::insert), but drops the operation and returns an error where that panics.
    #[track_caller]
    pub fn try_insert(self, operation: Operation<'c>) -> Result<OperationRef<'c>> {
        let (handle, (block, before)) = (*operation, self.place());
        let raw = handle.live_in(self.context);
        if raw.region_count() > 0 {
            check_insertion(Node::Operation(raw), Node::Block(block))?;
        }
        self.link(block, before, operation.release());
        Ok(handle)
    }

    /// Inserts a live operation that has no parent and no owner. Only one that may be refused is given an owner first.
    #[inline]
    #[track_caller]
    pub(crate) fn insert_unowned(&self, context: &'c Context, operation: raw::Operation) {
        match self.anchor {
            Node::Block(block)
                if operation.region_count() == 0
                    && self.context.is(context)
                    && context.forest.ledger.is_alive(block.address(), self.stamp) =>
            {
                self.link(block, None, operation)
            }
            _ => _ = self.try_insert(Operation::own(context, operation)).or_panic(),
        }
    }

    #[inline(always)]
    fn link(&self, block: raw::Block, before: Option<raw::Operation>, operation: raw::Operation) {
        block.insert(before, operation);
        self.context.forest.record(Edit::Inserted, operation);
    }

    /// Creates a block that is in no region yet, with an argument of each type.
    #[track_caller]
    pub fn new_block(self, arguments: impl List<Type<'c>>) -> Block<'c> {
        let location = self.location();
        Block::with_arguments(self.context, arguments.into_slice().as_ref().iter().map(|&r#type| (r#type, location)))
    }

    /// Creates a region of one block, which a closure fills from its arguments.
    #[track_caller]
    pub fn region<A: List<Type<'c>>>(self, arguments: A, fill: impl FnOnce(Self, A::Of<Value<'c>>)) -> Region<'c> {
        let block = self.new_block(arguments);
        fill(self.to_end_of(*block), A::arrange(block.arguments()));
        block.into()
    }

    /// Returns the block, and the operation to insert before.
    #[inline]
    #[track_caller]
    pub(crate) fn place(self) -> (raw::Block, Option<raw::Operation>) {
        match self.anchor {
            Node::Block(block) => (BlockRef::wrap_at(self.context, block, self.stamp).live(), None),
            Node::Operation(operation) => {
                let operation = OperationRef::wrap_at(self.context, operation, self.stamp).live();
                (operation.block().expect("the operation to insert before is in no block"), Some(operation))
            }
        }
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Builder").finish_non_exhaustive()
    }
}
