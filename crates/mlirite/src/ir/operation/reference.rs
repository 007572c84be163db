//! Reading an operation and finding its neighbours.

use super::{Instance, TypedOperation};
use crate::{
    Error,
    definition::{self, OperationDefinition},
    forest::Node,
    ir::{
        BlockRef, Location, RegionRef, Value, Values,
        handle::{Handle, check_index, handle_methods},
        seal,
        value::Source,
    },
    raw,
};
use std::{fmt::Display, iter};

/// A handle to an operation of any kind.
///
/// ```
/// # use mlirite::{Context, dialect::func::FuncOperationRef, ir::Module};
/// # let context = Context::new();
/// let module = Module::parse(&context, "func.func private @f(i32)")?;
/// let operation = module.body().first_operation().unwrap();
/// assert_eq!(operation.name(), "func.func");
/// assert_eq!(operation.cast::<FuncOperationRef>().unwrap().sym_name().to_str(), Some("f"));
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct OperationRef<'c>(Handle<'c, raw::Operation>);

impl<'c> OperationRef<'c> {
    handle_methods!(Operation);

    /// Returns the name, such as `arith.addi`.
    #[track_caller]
    pub fn name(self) -> &'c str {
        self.live().name()
    }

    /// Returns what ODS says of it, if its dialect was generated.
    #[track_caller]
    pub fn definition(self) -> Option<&'static OperationDefinition> {
        self.context().definition(self.name())
    }

    /// Tells whether it is of a kind.
    #[inline]
    #[track_caller]
    pub fn is<T: TypedOperation<'c>>(self) -> bool {
        self.0.context.is_instance(self.0.live(), T::definition())
    }

    /// Returns a typed handle, if it is of that kind.
    #[inline]
    #[track_caller]
    pub fn cast<T: TypedOperation<'c>>(self) -> Option<T> {
        if self.is::<T>() { Some(T::wrap(Instance(self))) } else { None }
    }

    /// Returns what [`OperationDefinition::name_hash`] does for its kind.
    #[doc(hidden)]
    #[inline]
    #[track_caller]
    pub fn name_hash(self) -> u64 {
        let operation = self.0.live();
        let hash = || definition::hash_name(operation.identifier().bytes());
        self.0.context.caches.name_hashes.get((0, operation.kind().address() as u64), hash)
    }

    /// Returns its location.
    #[inline]
    #[track_caller]
    pub fn location(self) -> Location<'c> {
        Location::wrap(self.context(), self.live().location())
    }

    /// Creates an error that points at it. The message follows its name, as in `'arith.addi' op is wrong`.
    #[track_caller]
    pub fn error(self, message: impl Display) -> Error {
        let message = message.to_string();
        seal::error_at(self.live(), message)
    }

    /// Returns the operand at an index, and panics if there is none.
    #[inline]
    #[track_caller]
    pub fn operand(self, index: usize) -> Value<'c> {
        let operation = self.0.live();
        check_index("operand", index, operation.operand_count());
        Value(self.0.beside(operation.operand(index)))
    }

    /// Returns the operands.
    #[inline]
    #[track_caller]
    pub fn operands(self) -> Values<'c> {
        Values::new(Source::Operands(self), self.live().operand_count())
    }

    /// Returns the result at an index, and panics if there is none.
    #[inline]
    #[track_caller]
    pub fn result(self, index: usize) -> Value<'c> {
        let operation = self.0.live();
        check_index("result", index, operation.result_count());
        Value(self.0.beside(operation.result(index)))
    }

    /// Returns the results.
    #[inline]
    #[track_caller]
    pub fn results(self) -> Values<'c> {
        Values::new(Source::Results(self), self.live().result_count())
    }

    /// Returns the region at an index, and panics if there is none.
    #[inline]
    #[track_caller]
    pub fn region(self, index: usize) -> RegionRef<'c> {
        check_index("region", index, self.live().region_count());
        RegionRef { operation: self, index }
    }

    /// Returns the regions.
    #[inline]
    #[track_caller]
    pub fn regions(self) -> impl DoubleEndedIterator<Item = RegionRef<'c>> + ExactSizeIterator + Clone {
        (0..self.live().region_count()).map(move |index| RegionRef { operation: self, index })
    }

    /// Returns the successor at an index, and panics if there is none.
    #[track_caller]
    pub fn successor(self, index: usize) -> BlockRef<'c> {
        let operation = self.live();
        check_index("successor", index, operation.successor_count());
        BlockRef::wrap(self.context(), operation.successor(index))
    }

    /// Returns the blocks that it may branch to.
    #[track_caller]
    pub fn successors(self) -> Vec<BlockRef<'c>> {
        self.live().successors().map(|block| BlockRef::wrap(self.context(), block)).collect()
    }

    /// Tells whether anything uses one of its results.
    #[track_caller]
    pub fn is_used(self) -> bool {
        self.results().any(Value::is_used)
    }

    /// Returns the block that holds it.
    #[inline]
    #[track_caller]
    pub fn block(self) -> Option<BlockRef<'c>> {
        Some(BlockRef::wrap(self.context(), self.live().block()?))
    }

    /// Returns the operation that holds it.
    #[inline]
    #[track_caller]
    pub fn parent(self) -> Option<Self> {
        Some(Self::wrap(self.context(), self.live().parent()?))
    }

    /// Returns the operations that hold it, from the innermost.
    #[track_caller]
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(self.parent(), |operation| operation.parent())
    }

    /// Returns the innermost operation of a kind that holds it.
    #[track_caller]
    pub fn enclosing<T: TypedOperation<'c>>(self) -> Option<T> {
        self.ancestors().find_map(Self::cast)
    }

    /// Tells whether it is the other operation or holds it, however deeply.
    #[track_caller]
    pub fn contains(self, other: Self) -> bool {
        Node::Operation(self.live()).contains(Node::Operation(other.live()))
    }

    /// Returns the next operation in its block.
    #[inline]
    #[track_caller]
    pub fn next(self) -> Option<Self> {
        Some(Self::wrap(self.context(), self.live().next()?))
    }

    /// Returns the previous operation in its block.
    #[inline]
    #[track_caller]
    pub fn previous(self) -> Option<Self> {
        let operation = self.live();
        Some(Self::wrap(self.context(), operation.block().and_then(|_| operation.previous())?))
    }

    /// Tells whether both are in one block, with this one earlier.
    #[track_caller]
    pub fn is_before(self, other: Self) -> bool {
        let (this, other) = (self.live(), other.live());
        this.block().is_some() && this.block() == other.block() && this.is_before(other)
    }

    /// Tells whether it must end its block.
    #[track_caller]
    pub fn is_terminator(self) -> bool {
        self.live().is_terminator()
    }

    /// Tells whether its regions may use no value from outside.
    #[track_caller]
    pub fn is_isolated_from_above(self) -> bool {
        self.live().is_isolated()
    }

    /// Tells whether the order of its operands does not matter.
    #[track_caller]
    pub fn is_commutative(self) -> bool {
        self.live().is_commutative()
    }

    /// Tells whether it stands for a constant.
    #[track_caller]
    pub fn is_constant(self) -> bool {
        self.live().is_constant()
    }

    /// Tells whether it holds symbols.
    #[track_caller]
    pub fn is_symbol_table(self) -> bool {
        self.live().is_symbol_table()
    }
}
