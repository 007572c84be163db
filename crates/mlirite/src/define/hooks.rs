//! What users write in Rust for their operations, types and attributes, and how the tables call it.
//!
//! None of it runs inside MLIR, so it may panic, and needs no `Send`.
#![allow(missing_docs, reason = "only generated code calls the functions")]

use super::{instance::Wrapper, table, term::Term};
use crate::{
    Context, Result,
    definition::Group,
    ir::{Attribute, BlockRef, OperationRef, RegionRef, Type, TypedOperation},
    rewrite::{Folded, Patterns},
};

/// The checks of an operation, a type or an attribute, beyond those that its definition states.
///
/// It runs whenever IR is verified, once all declared constraints hold, and when a type or an attribute is made. It
/// must not create or change operations.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is declared to have a verifier",
    note = "implement `mlirite::define::Verify` for `{Self}`, with `fn verify(self) -> mlirite::Result<()>`"
)]
pub trait Verify<'c> {
    /// Fails, for an operation most often with its [`error`](OperationRef::error), if it is not valid.
    fn verify(self) -> Result<()>;
}

/// Finds an operation's result types from its other fields, when its definition does not say how.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is declared to infer its result types",
    note = "implement `mlirite::define::InferResults` for `{Self}`"
)]
pub trait InferResults<'c> {
    /// Returns the types of all results. The operands meet their constraints, and the results may not exist yet.
    fn infer_results(self) -> Result<Vec<Type<'c>>>;
}

/// Simplifies an operation to what exists already, or to constants, without changing any IR.
///
/// An operation with other than exactly one result implements `Fold<'c, Vec<Folded<'c>>>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is declared to have a folder",
    note = "implement `mlirite::define::Fold` for `{Self}`, with `fn fold(self) -> Option<{Results}>`"
)]
pub trait Fold<'c, Results = Folded<'c>> {
    /// Returns what stands for its results, or `None` if it cannot be simplified.
    fn fold(self) -> Option<Results>;
}

/// The patterns that `canonicalize` applies for an operation.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is declared to have a canonicalizer",
    note = "implement `mlirite::define::Canonicalizations` for `{Self}`"
)]
pub trait Canonicalizations<'c> {
    /// Adds them to a set.
    fn add_to(patterns: Patterns<'c>) -> Patterns<'c>;
}

/// Tells which of the traits above a type has, so that code that nothing would call is a compile error.
pub struct Probe<T>(T);

/// Gives the answer where no inherent constant of a [`Probe`] applies.
pub trait Absent {
    const VERIFY: bool = false;
    const INFER: bool = false;
    const FOLD: bool = false;
    const FOLD_EACH: bool = false;
    const CANONICALIZE: bool = false;
}

impl<T> Absent for Probe<T> {}

macro_rules! probes {
    ($($answer:ident: $hook:path),*) => {$(
        impl<T: $hook> Probe<T> {
            pub const $answer: bool = true;
        }
    )*};
}

probes! {
    VERIFY: Verify<'static>,
    INFER: InferResults<'static>,
    FOLD: Fold<'static>,
    FOLD_EACH: Fold<'static, Vec<Folded<'static>>>,
    CANONICALIZE: Canonicalizations<'static>
}

fn typed<'c, T: TypedOperation<'c>>(operation: OperationRef<'c>) -> T {
    operation.cast().expect("a hook is called for its own kind of operation")
}

pub fn verify<'c, T: TypedOperation<'c> + Verify<'c>>(operation: OperationRef<'c>) -> Result<()> {
    typed::<T>(operation).verify()
}

pub fn verify_instance<'c, T: Wrapper<'c> + Verify<'c>>(instance: Attribute<'c>) -> Result<()> {
    T::from_attribute(Some(instance)).expect("a hook is called for its own kind").verify()
}

pub fn fold<'c, T: TypedOperation<'c> + Fold<'c>>(operation: OperationRef<'c>) -> Option<Vec<Folded<'c>>> {
    Some(vec![typed::<T>(operation).fold()?])
}

pub fn fold_each<'c, T>(operation: OperationRef<'c>) -> Option<Vec<Folded<'c>>>
where
    T: TypedOperation<'c> + Fold<'c, Vec<Folded<'c>>>,
{
    typed::<T>(operation).fold()
}

pub fn canonicalize<'c, T: Canonicalizations<'c>>(patterns: Patterns<'c>) -> Patterns<'c> {
    T::add_to(patterns)
}

pub fn infer<'c, T: TypedOperation<'c> + InferResults<'c>>(operation: OperationRef<'c>) -> Result<Vec<Type<'c>>> {
    typed::<T>(operation).infer_results()
}

impl table::Operation {
    /// Returns the result types for an operation that may have no results yet.
    pub fn infer_results<'c>(&self, operation: OperationRef<'c>) -> Result<Vec<Type<'c>>> {
        let (context, raw, groups) = (operation.context(), operation.live(), &self.definition.groups);
        self.with_scope(raw, None, |scope| self.check_fields(scope, raw, groups[Group::OPERANDS].slots()))
            .map_err(|message| operation.error(message))?;
        if let Some(infer) = self.infer {
            return infer(operation);
        }
        let mut types = vec![None; groups[Group::RESULTS].end];
        for &(slot, ref expression) in self.inference {
            let fields =
                |slot: usize| types.get(slot).map_or(Some(self.gather(slot, self.items(raw, slot))), Clone::clone);
            let found = self.with_scope(raw, None, |scope| {
                super::evaluate::Scope { fields: &fields, ..scope }.evaluate(expression)
            });
            types[slot] = found;
        }
        let types = types.iter().map(|found| Some(Type::wrap(context, found.as_ref()?.as_type()?)));
        types.collect::<Option<_>>().ok_or_else(|| operation.error("cannot infer its result types"))
    }
}

/// What a user's predicate is asked about.
#[derive(Clone, Copy)]
pub enum Subject<'c> {
    Type(Type<'c>),
    Attribute(Attribute<'c>),
    Region(RegionRef<'c>),
    Block(BlockRef<'c>),
    Operation(OperationRef<'c>),
}

#[diagnostic::on_unimplemented(
    message = "a predicate takes a `Type`, `Attribute`, `RegionRef`, `BlockRef` or `OperationRef`"
)]
pub trait FromSubject<'c>: Sized {
    fn from_subject(subject: Subject<'c>) -> Option<Self>;
}

macro_rules! subjects {
    ($($variant:ident: $rust:ident),*) => {$(
        impl<'c> FromSubject<'c> for $rust<'c> {
            fn from_subject(subject: Subject<'c>) -> Option<Self> {
                if let Subject::$variant(inner) = subject { Some(inner) } else { None }
            }
        }
    )*};
}

subjects!(Type: Type, Attribute: Attribute, Region: RegionRef, Block: BlockRef, Operation: OperationRef);

impl<'c> Subject<'c> {
    pub fn satisfies<T: FromSubject<'c>>(self, predicate: impl FnOnce(T) -> bool) -> bool {
        let name = std::any::type_name_of_val(&predicate);
        predicate(
            T::from_subject(self).unwrap_or_else(|| panic!("the predicate `{name}` takes the wrong kind of thing")),
        )
    }

    /// Calls a user's predicate. The evaluation that asks holds raw handles, which must stay alive.
    pub(super) fn ask(context: &'c Context, term: Term, predicate: fn(Subject) -> bool) -> bool {
        let subject = match term {
            Term::Type(r#type) => Self::Type(Type::wrap(context, r#type)),
            Term::Value(value) => Self::Type(Type::wrap(context, value.get_type())),
            Term::Attribute(attribute) => Self::Attribute(Attribute::wrap(context, attribute)),
            Term::Integer(number) => Self::Attribute(Attribute::new(context, number as i64)),
            Term::Region(operation, index) => Self::Region(OperationRef::wrap(context, operation).region(index)),
            Term::Block(block) => Self::Block(BlockRef::wrap(context, block)),
            Term::Operation(operation) => Self::Operation(OperationRef::wrap(context, operation)),
            _ => return false,
        };
        let before = (context.forest.verified.get(), context.forest.ledger.now());
        let answer = predicate(subject);
        assert!(
            before == (context.forest.verified.get(), context.forest.ledger.now()),
            "a predicate created or changed IR"
        );
        answer
    }
}
