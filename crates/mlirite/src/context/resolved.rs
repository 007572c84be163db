//! What a context has looked up about a kind of operation, so that building or reading one takes no look-up by name.

use crate::{
    Context, Result,
    definition::{Arity, OperationDefinition, Role},
    raw::{self, DenseArrayElement},
};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};

pub(crate) struct Resolved {
    pub kind: raw::OperationKind,
    /// An empty operation whose properties hold the defaults. Copying them is quicker than making them again.
    pub prototype: raw::Operation,
    pub defaults: raw::Properties,
    /// One per attribute field.
    pub attributes: Box<[ResolvedAttribute]>,
    /// For results and for operands.
    pub segments: [Option<ResolvedSegments>; 2],
    /// The results that MLIR has inferred, by the addresses of the operand types and attributes that it was given.
    pub inferred: RefCell<Inferences>,
}

type Inferences = FxHashMap<Box<[usize]>, Box<[raw::Type]>>;

pub(crate) struct ResolvedAttribute {
    pub name: raw::Identifier,
    /// Found with the first value that is seen.
    place: OnceCell<Option<raw::Place>>,
}

pub(crate) struct ResolvedSegments {
    pub name: raw::Identifier,
    /// Each field's share of the bits of a word.
    pub bits: usize,
}

impl Resolved {
    /// Tells whether an attribute field accepts a value. If not, MLIR has made a diagnostic.
    #[inline]
    pub fn accepts(
        &self,
        context: &Context,
        field: &ResolvedAttribute,
        value: raw::Attribute,
        location: raw::Location,
    ) -> bool {
        let key = (&raw const *field as usize, value.address() as u64);
        if let Some(()) = context.caches.accepted.find(&key) {
            return true;
        }
        let is_accepted = self.kind.accepts(field.name, value, location);
        if is_accepted {
            context.caches.accepted.keep(key, ());
            self.learn_place(field, value);
        }
        is_accepted
    }

    /// Stores a value that the field accepts, in an operation of this kind.
    #[inline]
    pub fn write(&self, operation: raw::Operation, field: &ResolvedAttribute, value: raw::Attribute) {
        match field.place.get() {
            Some(&Some(place)) if place.is_whole => operation.write_inherent(place, value),
            _ => operation.set_inherent(field.name, Some(value)),
        }
    }

    /// Reads a field of an operation of this kind.
    #[inline]
    pub fn read(&self, operation: raw::Operation, field: &ResolvedAttribute) -> Option<raw::Attribute> {
        match field.place.get() {
            Some(&Some(place)) => operation.read_inherent(place),
            _ => self.read_by_name(operation, field),
        }
    }

    #[inline(never)]
    fn read_by_name(&self, operation: raw::Operation, field: &ResolvedAttribute) -> Option<raw::Attribute> {
        let name = str::from_utf8(field.name.bytes()).ok()?;
        operation.attribute(name).inspect(|&value| self.learn_place(field, value))
    }

    #[inline(never)]
    fn learn_place(&self, field: &ResolvedAttribute, value: raw::Attribute) {
        field.place.get_or_init(|| {
            let scratch =
                self.kind.create(self.prototype.location(), &[], &[], &[], 0, self.prototype.discardable(), None);
            let place = scratch.find_place(field.name, value);
            scratch.destroy();
            place
        });
    }
}

impl Drop for Resolved {
    fn drop(&mut self) {
        self.prototype.destroy();
    }
}

const KEYS_PER_TABLE: usize = 512;

/// An entry per definition, by its key. It only grows, so entries can be borrowed for as long as the context.
pub(super) struct Table {
    entries: [OnceCell<Box<Resolved>>; KEYS_PER_TABLE],
    more: OnceCell<Box<Table>>,
}

impl Table {
    pub fn new() -> Box<Self> {
        Box::new(Self { entries: [const { OnceCell::new() }; _], more: OnceCell::new() })
    }

    #[inline(always)]
    fn entry(&self, key: usize) -> &OnceCell<Box<Resolved>> {
        if key < KEYS_PER_TABLE { &self.entries[key] } else { self.later_entry(key) }
    }

    #[inline(never)]
    fn later_entry(&self, key: usize) -> &OnceCell<Box<Resolved>> {
        self.more.get_or_init(Self::new).entry(key - KEYS_PER_TABLE)
    }
}

impl Context {
    /// Returns what is known of an operation, if it has been resolved.
    #[inline]
    pub(crate) fn resolved(&self, definition: &'static OperationDefinition) -> Option<&Resolved> {
        match self.resolved.entry(definition.key()).get() {
            Some(resolved) => Some(resolved),
            None => None,
        }
    }

    /// Loads an operation's dialect if need be, and returns what is known of it.
    #[inline(always)]
    pub(crate) fn resolve(&self, definition: &'static OperationDefinition) -> Result<&Resolved> {
        match self.resolved(definition) {
            Some(resolved) => Ok(resolved),
            None => self.resolve_first(definition),
        }
    }

    /// Tells whether an operation is of the defined kind, by comparing two pointers.
    #[inline(always)]
    pub(crate) fn is_instance(&self, operation: raw::Operation, definition: &'static OperationDefinition) -> bool {
        match self.resolved.entry(definition.key()).get() {
            Some(resolved) => resolved.kind.address() == operation.kind().address(),
            None => self.is_first_instance(operation, definition),
        }
    }

    #[cold]
    fn is_first_instance(&self, operation: raw::Operation, definition: &'static OperationDefinition) -> bool {
        self.resolve_first(definition).is_ok_and(|resolved| resolved.kind == operation.kind())
    }

    #[cold]
    fn resolve_first(&self, definition: &'static OperationDefinition) -> Result<&Resolved> {
        self.register(definition.dialect())?;
        let (context, kind) = (self.raw(), self.operation_kind(definition.name())?);
        let prototype =
            kind.create(raw::Location::unknown(context), &[], &[], &[], 0, self.caches.empty_dictionary, None);
        for field in definition.fields() {
            if let (Role::Operand(_), Arity::Nested(lengths)) = (field.role, field.arity) {
                prototype.set_inherent(context.identifier(lengths), Some(i32::dense_array(context, &[])));
            }
        }
        let attributes = definition.fields()[definition.attribute_slots()]
            .iter()
            .map(|field| ResolvedAttribute { name: context.identifier(field.name), place: OnceCell::new() });
        let segments = [0, 1].map(|group: usize| {
            let name = context.identifier(definition.groups[group].segments?);
            Some(ResolvedSegments { name, bits: (64 / definition.groups[group].slots().len().max(1)).min(32) })
        });
        let (defaults, attributes) = (prototype.properties_storage(), attributes.collect());
        let resolved = Resolved { kind, prototype, defaults, attributes, segments, inferred: RefCell::default() };
        Ok(self.resolved.entry(definition.assign_key()).get_or_init(|| Box::new(resolved)))
    }
}
