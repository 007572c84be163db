//! What a context has looked up about a kind of operation, so that building one takes no look-up by name.

use crate::{
    Context, Result,
    definition::{Arity, OperationDefinition, Role},
    raw::{self, DenseArrayElement},
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

pub(crate) struct Resolved {
    pub kind: raw::OperationKind,
    /// An empty operation whose properties hold the defaults. Copying them is quicker than making them again.
    pub prototype: raw::Operation,
    /// The prototype's properties.
    pub defaults: raw::Properties,
    /// One per attribute field.
    pub attributes: Box<[ResolvedAttribute]>,
    /// For results and for operands.
    pub segments: [Option<ResolvedSegments>; 2],
}

pub(crate) struct ResolvedAttribute {
    pub name: raw::Identifier,
    /// Values that passed the field's constraint lately, each at a place that its address decides.
    pub accepted: [Cell<Option<raw::Attribute>>; 16],
}

pub(crate) struct ResolvedSegments {
    pub name: raw::Identifier,
    /// The sizes that were last written, and their attribute.
    pub last: RefCell<Option<(Vec<i32>, raw::Attribute)>>,
}

impl Drop for Resolved {
    fn drop(&mut self) {
        self.prototype.destroy();
    }
}

impl Context {
    /// Loads an operation's dialect if need be, and returns what is known of it.
    #[inline]
    pub(crate) fn resolve(&self, definition: &'static OperationDefinition) -> Result<Rc<Resolved>> {
        if let Some(Some(resolved)) = self.resolved.borrow().get(definition.key()) {
            return Ok(resolved.clone());
        }
        self.resolve_first(definition)
    }

    /// Tells whether an operation is of the defined kind, by comparing two pointers.
    #[inline]
    pub(crate) fn is_instance(&self, operation: raw::Operation, definition: &'static OperationDefinition) -> bool {
        if let Some(Some(resolved)) = self.resolved.borrow().get(definition.key()) {
            return resolved.kind == operation.kind();
        }
        self.resolve_first(definition).is_ok_and(|resolved| resolved.kind == operation.kind())
    }

    #[cold]
    fn resolve_first(&self, definition: &'static OperationDefinition) -> Result<Rc<Resolved>> {
        self.register(definition.dialect())?;
        let (context, kind) = (self.raw(), self.operation_kind(definition.name())?);
        let prototype =
            kind.create(raw::Location::unknown(context), &[], &[], &[], 0, self.caches.empty_dictionary, None);
        for field in definition.fields() {
            if let (Role::Operand(_), Arity::Nested(lengths)) = (field.role, field.arity) {
                prototype.set_inherent(context.identifier(lengths), Some(i32::dense_array(context, &[])));
            }
        }
        let attributes = definition.fields()[definition.attribute_slots()].iter();
        let segments = |group: usize| {
            let name = context.identifier(definition.groups[group].segments?);
            Some(ResolvedSegments { name, last: RefCell::default() })
        };
        let resolved = Rc::new(Resolved {
            kind,
            prototype,
            defaults: prototype.properties_storage(),
            attributes: attributes
                .map(|field| ResolvedAttribute { name: context.identifier(field.name), accepted: Default::default() })
                .collect(),
            segments: [segments(0), segments(1)],
        });
        let mut table = self.resolved.borrow_mut();
        let length = table.len().max(definition.key() + 1);
        table.resize(length, None);
        table[definition.key()] = Some(resolved.clone());
        Ok(resolved)
    }
}
