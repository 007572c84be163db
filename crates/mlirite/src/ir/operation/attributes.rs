//! An operation's attributes and properties, by name.

use super::OperationRef;
use crate::{
    Context, Result,
    definition::{Arity, Field, Role, Storage},
    forest::Edit,
    ir::{Attribute, DictionaryAttribute, IntoAttribute, Target, kind},
    raw::{self, NamedAttribute},
};

impl<'c> OperationRef<'c> {
    /// Returns an attribute or a property.
    #[track_caller]
    pub fn attribute(self, name: &str) -> Option<Attribute<'c>> {
        let operation = self.live();
        let is_property = || self.field(name).is_some_and(|field| matches!(field.role, Role::Property(_)));
        let property = || if is_property() { operation.properties()?.dictionary_find(name) } else { None };
        Some(Attribute::wrap(self.context(), operation.attribute(name).or_else(property)?))
    }

    /// Returns the attributes that are not part of its definition.
    #[track_caller]
    pub fn discardable_attributes(self) -> DictionaryAttribute<'c> {
        Attribute::wrap(self.context(), self.live().discardable()).cast().expect("MLIR keeps them in a dictionary")
    }

    /// Returns its inherent attributes and properties as the generic form prints them, most often as a dictionary.
    #[track_caller]
    pub fn properties(self) -> Option<Attribute<'c>> {
        let operation = self.live();
        Some(Attribute::wrap(self.context(), operation.properties_storage().and_then(|_| operation.properties())?))
    }

    /// Sets an attribute or a property. It fails if the operation's definition does not accept the value.
    #[track_caller]
    pub fn set_attribute(self, name: &str, value: impl IntoAttribute<'c, kind::Any>) -> Result<()> {
        let storage = self.field(name).map_or(&Storage::Other, |field| field.role.storage());
        let value = value.into_attribute(Target::new(self.context(), storage))?;
        self.write_attribute(name, value)
    }

    /// Removes an attribute, or resets it to its default. It fails if the attribute is required.
    #[track_caller]
    pub fn remove_attribute(self, name: &str) -> Result<()> {
        self.write_attribute(name, None)
    }

    #[track_caller]
    pub(crate) fn write_attribute(self, name: &str, value: Option<Attribute<'c>>) -> Result<()> {
        let (context, field) = (self.context(), self.field(name));
        let value = match (value, field) {
            (Some(value), _) => Some(value.raw_in(context)),
            (None, Some(field)) => self.default_of(field)?,
            (None, None) => None,
        };
        let operation = self.live();
        if name.is_empty() {
            return Err(self.error("cannot have an attribute with no name"));
        }
        context.forest.record(Edit::Modified, operation);
        let identifier = context.raw().identifier(name);
        match (field.map(|field| field.role), value) {
            (Some(Role::Property(_)), Some(value)) => {
                write_properties(context, operation, &[NamedAttribute { name: identifier, value }])
            }
            _ if operation.properties_storage().is_some() && operation.has_inherent(name) => {
                if value.is_none() && field.is_none() {
                    return Err(self.error(format!("may require the attribute `{name}`")));
                }
                let is_accepted = |value| operation.kind().accepts(identifier, value, operation.location());
                context.capture("", || value.is_none_or(is_accepted).then_some(()))?;
                let old = operation.attribute(name);
                operation.set_inherent(identifier, value);
                // MLIR ignores segment sizes of the wrong kind or length, and stores null for what it cannot cast.
                if operation.attribute(name) != value {
                    operation.set_inherent(identifier, old);
                    return Err(self.error(format!("cannot have that `{name}`")));
                }
                Ok(())
            }
            (_, Some(value)) => {
                // Only a loaded dialect verifies the attributes that bear its name. The parser loads it too.
                if let Some((dialect, _)) = name.split_once('.') {
                    context.raw().load_dialect(dialect);
                }
                operation.set_discardable(name, value);
                Ok(())
            }
            (_, None) => {
                operation.remove_discardable(name);
                Ok(())
            }
        }
    }

    #[track_caller]
    fn field(self, name: &str) -> Option<&'static Field> {
        self.definition()?.attribute(name)
    }

    /// Returns what a field holds when it is left out.
    fn default_of(self, field: &Field) -> Result<Option<raw::Attribute>> {
        let definition = self.definition().filter(|_| field.arity != Arity::One);
        let definition = definition.ok_or_else(|| self.error(format!("requires the attribute `{}`", field.name)))?;
        let defaults = self.context().resolve(definition)?.prototype.properties();
        Ok(defaults.and_then(|defaults| defaults.dictionary_find(field.name)))
    }
}

/// Changes some of the native properties of an operation that keeps its properties as a dictionary.
pub(crate) fn write_properties(context: &Context, operation: raw::Operation, changes: &[NamedAttribute]) -> Result<()> {
    let old = operation.properties().filter(|old| old.is_dictionary());
    let entries = old.into_iter().flat_map(|old| (0..old.dictionary_length()).map(move |at| old.dictionary_entry(at)));
    let kept = entries.filter(|entry| changes.iter().all(|change| change.name != entry.name));
    let new = raw::Attribute::dictionary(context.raw(), &kept.chain(changes.iter().copied()).collect::<Vec<_>>());
    let failure = format_args!("cannot set the properties of `{}`", operation.name());
    context.capture(failure, || operation.set_properties(new).then_some(()))
}
