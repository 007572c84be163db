//! Finds what the Rust can leave out, by asking the builder what it makes without it.

use mlirite::{
    definition::{Arity, Derivation, Field, OperationDefinition, Role},
    dialect::support::{Draft, Fields},
    ir::{BlockRef, Operation, OperationBuilder, OperationRef, kind},
};

/// What an operation's builder would supply just as the operation has it.
pub struct Omissions<'c> {
    /// The types of the results that it can derive.
    pub results: bool,
    /// The body of a named `linalg` operation.
    pub body: bool,
    /// An operation of the same kind that has only its default attributes.
    pub defaults: Operation<'c>,
}

impl<'c> Omissions<'c> {
    pub fn find(operation: OperationRef<'c>, fields: Fields<'c>, has_body_builder: bool) -> mlirite::Result<Self> {
        let defaults = OperationBuilder::new(operation.name(), operation.location()).build()?;
        let trial = operation.definition().filter(|definition| has_body_builder || can_derive(operation, definition));
        let trial = trial.and_then(|definition| rebuild(operation, definition, fields));
        Ok(Self {
            results: trial.as_ref().is_some_and(|trial| trial.results().types() == operation.results().types()),
            body: has_body_builder && trial.is_some_and(|trial| have_same_body(operation, *trial)),
            defaults,
        })
    }
}

/// MLIR's inference may look into regions, which a trial does not have.
fn can_derive(operation: OperationRef, definition: &OperationDefinition) -> bool {
    let derivation = |field: &Field| if let Role::Result(how) = field.role { how } else { None };
    let derivations: Vec<_> = definition.fields().iter().filter_map(derivation).collect();
    !derivations.is_empty() && (operation.regions().len() == 0 || !derivations.contains(&Derivation::Native))
}

/// Builds the operation again, without its regions and the result types that can be derived.
fn rebuild<'c>(
    operation: OperationRef<'c>,
    definition: &'static OperationDefinition,
    fields: Fields<'c>,
) -> Option<Operation<'c>> {
    let mut draft = Draft::of(definition, operation.context(), operation.location());
    for (slot, field) in definition.fields().iter().enumerate() {
        draft = match (field.role, field.arity) {
            (Role::Result(Some(_)) | Role::Region, _) => draft,
            (Role::Result(None), Arity::One) => draft.result(slot, fields.result(slot).r#type()),
            (Role::Result(None), _) => draft.results(slot, fields.results(slot).types()),
            (Role::Operand(_), Arity::Nested(_)) => {
                draft.nested_operands(slot, fields.nested_operands(slot).into_iter().map(Vec::from_iter))
            }
            (Role::Operand(_), _) => draft.operands(slot, fields.operands(slot)),
            (Role::Successor, _) => draft.successors(slot, fields.successors(slot)),
            (Role::Attribute(_) | Role::Property(_), _) => draft.attribute::<kind::Any>(slot, fields.stored(slot)),
        };
    }
    draft.finish().ok()
}

/// Compares bodies that are one block of operations without regions.
fn have_same_body<'c>(left: OperationRef<'c>, right: OperationRef<'c>) -> bool {
    let (Some(left), Some(right)) = (left.region(0).entry(), right.region(0).entry()) else { return false };
    let outline = |operation: OperationRef<'c>| {
        let attributes = (operation.properties(), operation.discardable_attributes());
        (operation.name(), attributes, operation.results().types(), operation.regions().len())
    };
    // Each operand, as its place among the values that the block defines.
    let wiring = |block: BlockRef<'c>| {
        let defined: Vec<_> = block.arguments().chain(block.operations().flat_map(OperationRef::results)).collect();
        let place = |operand| defined.iter().position(|&value| value == operand);
        Vec::from_iter(block.operations().map(|operation| Vec::from_iter(operation.operands().map(place))))
    };
    left.arguments().types() == right.arguments().types()
        && left.operations().map(outline).eq(right.operations().map(outline))
        && wiring(left) == wiring(right)
}
