//! SSA values and their uses.

use super::{
    BlockRef, Location, OperationRef, Type, TypedOperation,
    handle::{Handle, check_index, handle_methods},
};
use crate::{
    Context,
    forest::{Edit, Node, Stamp},
    raw,
};
use std::{fmt, ops::Range, vec};

/// A handle to an operation's result or a block's argument.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Value<'c>(pub(super) Handle<'c, raw::Value>);

/// An operand: a place where a value is used.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Use<'c> {
    /// The operation that has the operand.
    pub user: OperationRef<'c>,
    /// The operand's index.
    pub index: usize,
}

impl<'c> Value<'c> {
    handle_methods!(Value);

    /// Returns the value if it is the context's and its handle was made at a time, at which it was therefore alive.
    #[inline(always)]
    pub(crate) fn made_at(&self, context: &Context, stamp: Stamp) -> Option<raw::Value> {
        self.0.made_at(context, stamp)
    }

    /// Returns its type.
    #[inline]
    #[track_caller]
    pub fn r#type(self) -> Type<'c> {
        Type::wrap(self.context(), self.live().get_type())
    }

    /// Changes its type, and nothing else.
    #[track_caller]
    pub fn set_type(self, r#type: impl Into<Type<'c>>) {
        let r#type = r#type.into().raw_in(self.context());
        let (value, forest) = (self.live(), &self.context().forest);
        value.set_type(r#type);
        forest.record_node(Edit::Modified, Node::owner_of(value));
        value.users().for_each(|user| forest.record(Edit::Modified, user));
    }

    /// Returns the location of its operation, or its own if it is an argument.
    #[track_caller]
    pub fn location(self) -> Location<'c> {
        Location::wrap(self.context(), self.live().location())
    }

    /// Returns the operation whose result it is.
    #[inline]
    #[track_caller]
    pub fn defining_operation(self) -> Option<OperationRef<'c>> {
        Some(OperationRef::wrap(self.context(), self.live().definer()?))
    }

    /// Returns the operation whose result it is, if that is of a certain kind.
    #[inline]
    #[track_caller]
    pub fn defined_by<T: TypedOperation<'c>>(self) -> Option<T> {
        self.defining_operation()?.cast()
    }

    /// Returns the block whose argument it is, or that holds its operation.
    #[track_caller]
    pub fn block(self) -> Option<BlockRef<'c>> {
        let block = match Node::owner_of(self.live()) {
            Node::Operation(operation) => operation.block()?,
            Node::Block(block) => block,
        };
        Some(BlockRef::wrap(self.context(), block))
    }

    /// Returns its place among its operation's results or its block's arguments.
    #[track_caller]
    pub fn index(self) -> usize {
        let value = self.live();
        if value.definer().is_some() { value.result_index() } else { value.argument_index() }
    }

    /// Returns its uses as they are now, so that they can be changed along the way.
    #[track_caller]
    pub fn uses(self) -> vec::IntoIter<Use<'c>> {
        let wrap = |edge: raw::Use| Use { user: OperationRef::wrap(self.context(), edge.owner()), index: edge.index() };
        self.swept(usize::MAX).uses().map(wrap).collect::<Vec<_>>().into_iter()
    }

    /// Returns the operation of each use.
    #[track_caller]
    pub fn users(self) -> impl DoubleEndedIterator<Item = OperationRef<'c>> + ExactSizeIterator {
        self.uses().map(|edge| edge.user)
    }

    /// Tells whether anything uses it.
    #[inline]
    #[track_caller]
    pub fn is_used(self) -> bool {
        self.swept(1).first_use().is_some()
    }

    /// Tells whether exactly one operand uses it.
    #[track_caller]
    pub fn has_one_use(self) -> bool {
        self.swept(2).uses().take(2).count() == 1
    }

    /// Makes all that uses this value use another.
    #[track_caller]
    pub fn replace_uses(self, other: Self) {
        let (old, new, forest) = (self.live(), other.live_in(self.context()), &self.context().forest);
        if old == new {
            return;
        }
        forest.changed();
        if forest.journal.is_recording() {
            old.uses().for_each(|edge| forest.record_rewiring(edge.owner(), edge.index(), new));
            forest.record_lost_use(old);
        }
        old.replace_uses(new);
    }

    /// Replaces the uses that a function chooses.
    #[track_caller]
    pub fn replace_uses_if(self, other: Self, mut is_chosen: impl FnMut(Use<'c>) -> bool) {
        for edge in self.uses() {
            if is_chosen(edge) {
                edge.user.set_operand(edge.index, other);
            }
        }
    }

    /// Returns the value once none of its first uses is a needless one by dropped IR.
    #[inline]
    #[track_caller]
    fn swept(self, count: usize) -> raw::Value {
        let value = self.live();
        self.context().forest.sweep_among(|| value.users().take(count));
        self.live()
    }
}

/// A run of operands, results or arguments. It is an iterator, and can be indexed with [`get`](Self::get).
#[derive(Clone)]
pub struct Values<'c> {
    source: Source<'c>,
    range: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Source<'c> {
    Operands(OperationRef<'c>),
    Results(OperationRef<'c>),
    Arguments(BlockRef<'c>),
}

impl<'c> Values<'c> {
    #[inline]
    pub(super) fn new(source: Source<'c>, count: usize) -> Self {
        Self { source, range: 0..count }
    }

    /// Returns the value at an index.
    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> Option<Value<'c>> {
        if index < self.len() { Some(self.read(self.range.start + index)) } else { None }
    }

    /// Returns the value at an index, and panics if there is none.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> Value<'c> {
        check_index("value", index, self.len());
        self.read(self.range.start + index)
    }

    /// Returns a part of the run, if it is in bounds.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        let start = self.range.start;
        (range.start <= range.end && range.end <= self.len())
            .then(|| Self { source: self.source, range: start + range.start..start + range.end })
    }

    /// Returns the number of values.
    #[inline]
    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Tells whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Returns the type of each.
    #[track_caller]
    pub fn types(&self) -> Vec<Type<'c>> {
        self.clone().map(Value::r#type).collect()
    }

    /// Collects the values.
    #[track_caller]
    pub fn to_vec(&self) -> Vec<Value<'c>> {
        self.clone().collect()
    }

    /// Returns the values as an array, if there are that many.
    #[track_caller]
    pub fn to_array<const N: usize>(&self) -> Option<[Value<'c>; N]> {
        (self.len() == N).then(|| std::array::from_fn(|index| self.at(index)))
    }

    // The owner checks the index again, since its list may have shrunk.
    #[inline]
    #[track_caller]
    fn read(&self, index: usize) -> Value<'c> {
        match self.source {
            Source::Operands(operation) => operation.operand(index),
            Source::Results(operation) => operation.result(index),
            Source::Arguments(block) => block.argument(index),
        }
    }
}

impl<'c> Iterator for Values<'c> {
    type Item = Value<'c>;

    #[inline]
    #[track_caller]
    fn next(&mut self) -> Option<Value<'c>> {
        let index = self.range.next()?;
        Some(self.read(index))
    }

    #[inline]
    #[track_caller]
    fn nth(&mut self, skipped: usize) -> Option<Value<'c>> {
        let index = self.range.nth(skipped)?;
        Some(self.read(index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl DoubleEndedIterator for Values<'_> {
    #[inline]
    #[track_caller]
    fn next_back(&mut self) -> Option<Self::Item> {
        let index = self.range.next_back()?;
        Some(self.read(index))
    }
}

impl ExactSizeIterator for Values<'_> {}

impl fmt::Debug for Values<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}
