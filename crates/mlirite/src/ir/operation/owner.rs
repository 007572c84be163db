//! The owner of an operation, typed or not.

use crate::{
    Builder, Context,
    definition::OperationDefinition,
    forest::Node,
    ir::{Location, OperationRef},
    raw,
};
use std::{mem, ops::Deref};

/// A handle to one kind of operation, with an accessor for each field. The generator writes one per operation.
pub trait TypedOperation<'c>: Copy + Deref<Target = OperationRef<'c>> {
    /// Its builder, with no field set.
    type Builder;

    /// Returns the definition of the operation.
    fn definition() -> &'static OperationDefinition;

    #[doc(hidden)]
    fn wrap(instance: Instance<'c>) -> Self;

    #[doc(hidden)]
    fn start(context: &'c Context, location: Location<'c>) -> Self::Builder;
}

/// An operation that is known to be of the right kind.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Instance<'c>(pub(crate) OperationRef<'c>);

impl<'c> Instance<'c> {
    #[inline(always)]
    pub fn operation(&self) -> &OperationRef<'c> {
        &self.0
    }
}

/// Owns an operation that is in no block. It derefs to its handle, which is a [`TypedOperation`] or an [`OperationRef`].
#[must_use = "an operation is freed unless it is inserted"]
pub struct Operation<'c, T = OperationRef<'c>> {
    owner: Owner<'c>,
    view: T,
}

struct Owner<'c>(OperationRef<'c>);

impl Drop for Owner<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.context().forest.dispose(Node::Operation(self.0.live()));
    }
}

impl<'c> Operation<'c> {
    /// Takes over a live operation that has no parent and no other owner.
    #[inline]
    pub(crate) fn own(context: &'c Context, operation: raw::Operation) -> Self {
        context.forest.add_owner(Node::Operation(operation));
        let handle = OperationRef::wrap(context, operation);
        Self { owner: Owner(handle), view: handle }
    }

    /// Makes its handle again, after all handles into the tree have been retired.
    pub(crate) fn renew(&mut self, operation: raw::Operation) {
        self.view = OperationRef::wrap(self.context(), operation);
        self.owner.0 = self.view;
    }

    /// The operation must be of that kind.
    #[inline]
    pub(crate) fn assume<T: TypedOperation<'c>>(self) -> Operation<'c, T> {
        Operation { view: T::wrap(Instance(self.view)), owner: self.owner }
    }

    /// Converts to the owner of one kind of operation, or gives it back.
    pub fn into_typed<T: TypedOperation<'c>>(self) -> Result<Operation<'c, T>, Self> {
        if self.is::<T>() { Ok(self.assume()) } else { Err(self) }
    }
}

impl<'c, T> Operation<'c, T> {
    /// Returns an untyped handle, whose methods no field's accessor hides.
    #[inline]
    pub fn as_operation(&self) -> OperationRef<'c> {
        self.owner.0
    }

    /// Gives the operation up, to a parent or another owner.
    #[inline]
    pub(crate) fn release(self) -> raw::Operation {
        let operation = self.owner.0.live();
        self.owner.0.context().forest.remove_owner();
        mem::forget(self);
        operation
    }

    /// Forgets its kind.
    #[inline]
    pub fn into_untyped(self) -> Operation<'c> {
        Operation { view: self.owner.0, owner: self.owner }
    }
}

impl<'c, T: TypedOperation<'c>> Operation<'c, T> {
    /// Takes over a live operation of this kind that has no parent and no other owner.
    #[inline]
    pub(crate) fn own_as(context: &'c Context, operation: raw::Operation) -> Self {
        context.forest.add_owner(Node::Operation(operation));
        let handle = OperationRef::wrap(context, operation);
        Self { owner: Owner(handle), view: T::wrap(Instance(handle)) }
    }

    /// Starts building one.
    #[inline]
    #[track_caller]
    pub fn builder(context: &'c Context, location: Location<'c>) -> T::Builder {
        T::start(context, location)
    }

    /// Starts building one with a builder's context and location, to finish with `insert`.
    #[inline]
    #[track_caller]
    pub fn at(builder: Builder<'c>) -> T::Builder {
        T::start(builder.context(), builder.location())
    }
}

impl<T> Deref for Operation<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.view
    }
}

/// Matches an operation against typed handles, as a chain of [`cast`](crate::ir::OperationRef::cast)s.
///
/// ```
/// # use mlirite::{Context, dialect::arith::{self, AddIOperationRef, MulIOperationRef}, dispatch, ir::Module};
/// # let context = Context::new();
/// # let module = Module::new(&context);
/// # let x = arith::constant(module.builder(), 1);
/// let operation = arith::muli(module.builder(), x, x).defining_operation().unwrap();
/// let (sign, left) = dispatch!(operation {
///     sum: AddIOperationRef => ('+', Some(sum.lhs())),
///     product: MulIOperationRef => ('*', Some(product.lhs())),
///     _ => ('?', None),
/// });
/// assert_eq!((sign, left), ('*', Some(x)));
/// ```
#[macro_export]
macro_rules! dispatch {
    ($operation:ident { $($name:ident: $kind:ty => $arm:expr,)* _ => $otherwise:expr $(,)? }) => {{
        let hash = $operation.name_hash();
        $(if let ::std::option::Option::Some($name) =
            if hash == <$kind as $crate::ir::TypedOperation>::definition().name_hash() {
                $operation.cast::<$kind>()
            } else {
                ::std::option::Option::None
            }
        { $arm } else)* { $otherwise }
    }};
}
