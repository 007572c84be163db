//! What the generated wrappers of upstream types and attributes call.
//!
//! MLIR has no general way to make one from its parameters, or to get them back, but each declares its syntax. So it is
//! made by parsing that syntax and read by matching what its dialect prints. The text is only ever one level deep:
//! attributes and types within it cross as handles, which keeps their identity and keeps the cost independent of their size.
#![allow(dead_code, unused_imports, reason = "each enabled dialect uses some of it")]

mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use write::Text;

use crate::{
    Context, Error, Result,
    definition::Storage,
    error::OrPanic,
    ir::{Attribute, Constructor, Few, IntoAttribute, Target, Type, kind::Kind},
    raw,
};
use std::{
    ptr,
    sync::atomic::{AtomicUsize, Ordering},
};

/// A C++ class of type or attribute.
pub(crate) struct Class {
    /// The name under which it is registered, such as `llvm.ptr`.
    pub name: &'static str,
    /// What stands for it in every context, which is known once an instance has been seen.
    identity: AtomicUsize,
}

impl Class {
    pub const fn new(name: &'static str) -> Self {
        Self { name, identity: AtomicUsize::new(0) }
    }

    #[inline]
    pub fn has_type(&self, r#type: raw::Type) -> bool {
        self.is(r#type.class(), || r#type.kind_name())
    }

    #[inline]
    pub fn has_attribute(&self, attribute: raw::Attribute) -> bool {
        self.is(attribute.class(), || attribute.kind_name())
    }

    #[inline]
    fn is(&self, identity: usize, name: impl FnOnce() -> &'static [u8]) -> bool {
        match self.identity.load(Ordering::Relaxed) {
            0 if name() == self.name.as_bytes() => {
                self.identity.store(identity, Ordering::Relaxed);
                true
            }
            known => known == identity,
        }
    }

    /// Returns the key under which the context remembers the instance with some arguments.
    #[inline]
    pub fn key(&'static self, arguments: impl IntoIterator<Item = u64>) -> Option<crate::recent::Long> {
        Constructor::Class.key(ptr::from_ref(self).addr(), arguments)
    }
}

/// A type or an attribute whose syntax is declared.
pub(crate) struct Definition {
    pub class: Class,
    pub is_type: bool,
    pub dialect: &'static str,
    pub parameters: &'static [Parameter],
    /// What the dialect parses, from the mnemonic on. It is empty if only C++ knows that.
    pub format: &'static [Step],
}

pub(crate) struct Parameter {
    pub name: &'static str,
    /// Whatever its C++ type is, it is held as an attribute here.
    pub storage: &'static Storage,
    pub spelling: Spelling,
    /// The text of the value that it has when it is left out, if that is known. A string has no quotes.
    pub default: Option<&'static str>,
}

/// How a parameter is written.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Attribute,
    Bool,
    Case,
    /// Flags that go in one string.
    Flags,
    Integer,
    Keyword,
    /// The attribute's own type, which follows the rest.
    OwnType,
    /// A type that must be an integer or a float, which the class's verifier takes for granted.
    ScalarType,
    String,
    Type,
    /// With commas between the elements.
    List(&'static Spelling),
    /// With `x` after each.
    Sizes,
}

/// An element of a format. A `usize` is the index of a parameter.
pub(crate) enum Step {
    Literal(&'static str),
    Parameter(usize),
    /// `name = value` for each that is given.
    Struct(&'static [usize]),
    /// The first steps if any of their parameters is given, or else the second.
    Choice(&'static [Step], &'static [Step]),
}

/// Gathers the values of parameters, or the first error among them.
#[derive(Clone)]
pub(crate) struct Arguments<'c> {
    context: &'c Context,
    definition: &'static Definition,
    values: Result<Few<Option<Attribute<'c>>>>,
}

impl<'c> Arguments<'c> {
    pub fn new(context: &'c Context, definition: &'static Definition) -> Self {
        Self { context, definition, values: Ok(Few::from_elem(None, definition.parameters.len())) }
    }

    #[track_caller]
    pub fn set<K: Kind<'c>>(self, slot: usize, value: impl IntoAttribute<'c, K>) -> Self {
        let storage = self.definition.parameters[slot].storage;
        let value = value.into_attribute(Target::new(self.context, storage));
        self.store(slot, value, |attribute| K::read(attribute, storage).is_some())
    }

    fn store(
        mut self,
        slot: usize,
        value: Result<Option<Attribute<'c>>>,
        suits: impl Fn(Attribute<'c>) -> bool,
    ) -> Self {
        let value = value.and_then(|value| match value {
            Some(attribute) if !suits(attribute) => Err(Error::new(format!("`{attribute}` is of the wrong kind"))),
            _ => Ok(value),
        });
        if let Ok(values) = &mut self.values {
            match value {
                Ok(value) => values[slot] = value,
                Err(error) => self.values = Err(self.definition.invalid(slot, error)),
            }
        }
        self
    }

    /// Makes the attribute, or one that holds the type.
    pub fn attribute(self) -> Result<Attribute<'c>> {
        let (context, definition, values) = (self.context, self.definition, self.values?);
        let key = definition.class.key(values.iter().map(|value| value.map_or(0, |value| value.raw.address() as u64)));
        Attribute::recent(context, key, || write::create(context, definition, &values))
    }

    pub fn r#type(self) -> Result<Type<'c>> {
        self.attribute().map(|holder| Type::wrap(holder.context, holder.raw.type_value()))
    }
}

impl Definition {
    /// Returns a parameter of an instance, unless it is absent or has a default that only C++ knows.
    #[track_caller]
    pub fn optional<'c, K: Kind<'c>>(&self, instance: impl Into<Attribute<'c>>, slot: usize) -> Option<K::Plain> {
        let (instance, parameter) = (instance.into(), &self.parameters[slot]);
        let value = read::parameters(self, instance).or_panic()[slot];
        K::read(value.or_else(|| read::default(instance.context, parameter))?, parameter.storage)
    }

    /// Returns a parameter that only a malformed instance lacks.
    #[track_caller]
    pub fn required<'c, K: Kind<'c>>(&self, instance: impl Into<Attribute<'c>>, slot: usize) -> K::Plain {
        self.optional::<K>(instance, slot).ok_or_else(|| self.invalid(slot, Error::new("it is missing"))).or_panic()
    }

    /// Tells whether an attribute is of this class, or holds a type of it.
    fn describes(&self, instance: Attribute) -> bool {
        match instance.cast::<Type>() {
            Some(r#type) => self.is_type && self.class.has_type(r#type.raw),
            None => !self.is_type && self.class.has_attribute(instance.raw),
        }
    }

    fn invalid(&self, slot: usize, cause: Error) -> Error {
        Error::new(format!("invalid parameter `{}` of `{}`: {cause}", self.parameters[slot].name, self.class.name))
    }
}

/// Each parameter, unless the text leaves it out, with what it is stored as.
type Parameters<'c> = Vec<(Option<Attribute<'c>>, &'static Storage)>;

/// Returns the registered name and the parameters of an attribute, or of the type that it holds, if its wrapper has a
/// generated constructor.
pub fn parameters(instance: Attribute<'_>) -> Option<(&'static str, Parameters<'_>)> {
    let definition = definitions().find(|definition| definition.describes(instance))?;
    let storages = definition.parameters.iter().map(|parameter| parameter.storage);
    Some((definition.class.name, read::parameters(definition, instance).ok()?.into_iter().zip(storages).collect()))
}

/// Returns those of the enabled dialects whose syntax is known.
fn definitions() -> impl Iterator<Item = &'static Definition> {
    super::PARAMETRICS.iter().copied().flatten().filter(|definition| !definition.format.is_empty())
}

/// Unwraps the result of a constructor that has no parameters.
pub(crate) fn infallible<T>(result: Result<T>) -> T {
    result.or_panic()
}
