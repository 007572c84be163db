//! One pattern, and the table that finds the patterns for an operation.

use super::{Adaptor, Outcome, outcome::Verdict, scope::Scope};
use crate::{
    Builder, Context, Error, Position, Result,
    definition::OperationDefinition,
    ir::{Instance, OperationRef, TypedOperation},
    raw,
};
use rustc_hash::FxHashMap;
use std::{any, cmp::Reverse, fmt, panic};

/// What a pattern can match: one kind of operation, or with [`OperationRef`] every kind.
#[diagnostic::on_unimplemented(
    message = "a pattern cannot match `{Self}`",
    note = "give the closure's first parameter a type such as `AddIOperationRef`, or `OperationRef` to match anything"
)]
pub trait Root<'c>: Copy {
    #[doc(hidden)]
    fn kind() -> Option<&'static OperationDefinition>;

    #[doc(hidden)]
    fn from_instance(instance: Instance<'c>) -> Self;
}

impl<'c, T: TypedOperation<'c>> Root<'c> for T {
    fn kind() -> Option<&'static OperationDefinition> {
        Some(T::definition())
    }

    #[inline]
    fn from_instance(instance: Instance<'c>) -> Self {
        T::wrap(instance)
    }
}

impl<'c> Root<'c> for OperationRef<'c> {
    fn kind() -> Option<&'static OperationDefinition> {
        None
    }

    #[inline]
    fn from_instance(instance: Instance<'c>) -> Self {
        instance.0
    }
}

/// A pattern with a benefit or a name. Without those, a closure will do.
///
/// ```
/// # use mlirite::{dialect::arith::SubIOperationRef, rewrite::{Pattern, Patterns}};
/// let patterns = Patterns::new().with_pattern(
///     Pattern::new(|sub: SubIOperationRef, _| (sub.rhs().constant() == Some(0)).then(|| sub.lhs()))
///         .named("minus zero")
///         .benefit(2),
/// );
/// ```
#[must_use]
pub struct Pattern<'c> {
    kind: Option<&'static OperationDefinition>,
    benefit: u32,
    name: Option<String>,
    place: &'static panic::Location<'static>,
    action: Box<Action<'c>>,
    /// Whether the operands must be converted for it.
    pub(super) is_converting: bool,
}

type Action<'c> = dyn Fn(Instance<'c>, &Adaptor<'_, 'c>, Builder<'c>) -> Result<Verdict<'c>> + 'c;

impl<'c> Pattern<'c> {
    /// Makes a pattern of a function, which gets an operation and a builder with its place and its location.
    #[track_caller]
    pub fn new<T: Root<'c>, O: Outcome<'c>, F: Fn(T, Builder<'c>) -> O + 'c>(rewrite: F) -> Self {
        let pattern = Self::converting(move |root, _, builder| rewrite(root, builder));
        Self { name: function_name::<F>(), is_converting: false, ..pattern }
    }

    /// Makes a pattern for a [`Conversion`](super::Conversion), whose function also gets the converted operands.
    #[track_caller]
    pub fn converting<T: Root<'c>, O: Outcome<'c>, F: Fn(T, &Adaptor<'_, 'c>, Builder<'c>) -> O + 'c>(
        convert: F,
    ) -> Self {
        Self {
            kind: T::kind(),
            benefit: 1,
            name: function_name::<F>(),
            place: panic::Location::caller(),
            action: Box::new(move |root, adaptor, b| convert(T::from_instance(root), adaptor, b).into_verdict()),
            is_converting: true,
        }
    }

    /// Sets its benefit, which is 1 by default. Higher ones are tried first, and equal ones in the order of adding.
    pub fn benefit(self, benefit: u32) -> Self {
        Self { benefit, ..self }
    }

    /// Names it for errors, which otherwise give its function's name or its line.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Tries it on an operation of its kind, reads its edits into the scope, and tells whether it changed the IR.
    pub(super) fn attempt(
        &self,
        operation: OperationRef<'c>,
        adaptor: &Adaptor<'_, 'c>,
        scope: &mut Scope<'c>,
    ) -> Result<bool> {
        let builder = Builder::before(operation).at(operation.location());
        let verdict = (self.action)(Instance(operation), adaptor, builder)?;
        match verdict.replacement() {
            Some(_) if !operation.is_alive() => {
                return Err(self.error("erased its operation, yet returned a replacement"));
            }
            Some(values) => adaptor.replace(operation, values).map_err(|error| self.blame(error))?,
            None => {}
        }
        let has_fired = scope.read_changes().map_err(|error| self.blame(error))?;
        if has_fired && matches!(verdict, Verdict::Declined) {
            return Err(self.error("changed the IR, yet returned `None`: it must match before it builds"));
        }
        Ok(has_fired)
    }

    pub(super) fn position(&self) -> Option<Position> {
        Some(Position { file: self.place.file().into(), line: self.place.line(), column: self.place.column() })
    }

    fn error(&self, message: &str) -> Error {
        Error::at(self.position(), format!("{self} {message}"))
    }

    /// Says that an error is this pattern's doing.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.with_note(self.position(), format!("this is the work of {self}"))
    }
}

impl fmt::Display for Pattern<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => write!(formatter, "the pattern `{name}`"),
            None => write!(formatter, "the pattern at {}:{}", self.place.file(), self.place.line()),
        }
    }
}

impl fmt::Debug for Pattern<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Returns the name of a function item. Closures and pointers have none.
fn function_name<F>() -> Option<String> {
    let name = any::type_name::<F>();
    let is_item = !name.ends_with('}') && size_of::<F>() == 0;
    name.split('<').next()?.rsplit("::").next().filter(|name| is_item && !name.is_empty()).map(String::from)
}

/// The patterns to try on each kind of operation, best first.
pub(super) struct Table<'p, 'c> {
    by_kind: FxHashMap<raw::OperationKind, Vec<&'p Pattern<'c>>>,
    for_others: Vec<&'p Pattern<'c>>,
}

impl<'p, 'c> Table<'p, 'c> {
    pub fn new(context: &Context, patterns: impl IntoIterator<Item = &'p Pattern<'c>>) -> Result<Self> {
        let mut table = Self { by_kind: FxHashMap::default(), for_others: Vec::new() };
        let mut patterns = Vec::from_iter(patterns);
        patterns.sort_by_key(|pattern| Reverse(pattern.benefit));
        for pattern in patterns {
            if let Some(definition) = pattern.kind {
                let kind = context.resolve(definition)?.kind;
                table.by_kind.entry(kind).or_insert_with(|| table.for_others.clone()).push(pattern);
            } else {
                table.by_kind.values_mut().chain([&mut table.for_others]).for_each(|list| list.push(pattern));
            }
        }
        Ok(table)
    }

    #[inline]
    pub fn get(&self, operation: raw::Operation) -> &[&'p Pattern<'c>] {
        self.by_kind.get(&operation.kind()).unwrap_or(&self.for_others)
    }
}
