//! Works out the types of some of an operation's fields from the others, for its parser and its builder.

use super::{
    predicate::{Scope, builtin_name},
    table::{self, Expression, Slice},
    traits::{is_operand, is_result},
};
use crate::{
    Record,
    model::{Arity, Operation, Role},
    read::{last_segment, operation::undecorated},
};

pub struct Derivations {
    /// Each way to find a type: its field, the field that must be known first, and how.
    ways: Vec<(usize, Option<usize>, Expression)>,
    /// Whether ODS may know ways that are C++.
    pub may_have_more: bool,
}

impl Derivations {
    pub fn new(scope: Scope, operation: &Operation, traits: &[Record], declarations: &[Record]) -> Self {
        let slots = |wanted: fn(&Role) -> bool| {
            (0..declarations.len()).filter(move |&slot| wanted(&operation.fields[slot].role))
        };
        let type_of = |slot| Expression::apply("TypeOf", [Expression::Field(slot)]);
        let mut ways = Vec::new();
        for slot in slots(is_result).chain(slots(is_operand)) {
            if let Some(text) = buildable(scope, undecorated(declarations[slot])) {
                ways.push((
                    slot,
                    None,
                    Expression::apply("Contents", [Expression::Constant(scope.reader.constant(&text))]),
                ));
            }
        }
        let mut equal: Vec<Vec<_>> = Vec::new();
        if operation.has_trait("SameOperandsAndResultType") {
            equal.push(slots(is_operand).chain(slots(is_result)).collect());
        }
        if operation.has_trait("SameTypeOperands") {
            equal.push(slots(is_operand).collect());
        }
        if let Some(source) = slots(|role| matches!(role, Role::Attribute(_))).next()
            && operation.has_trait("FirstAttrDerivedResultType")
        {
            ways.extend(slots(is_result).map(|slot| (slot, Some(source), type_of(source))));
        }
        for record in traits {
            if record.is("AllTypesMatch") {
                equal.push(record.texts("values").filter_map(|name| operation.slot(name)).collect());
            } else if record.is("TypesMatchWith")
                && let (Some(source), Some(slot)) =
                    (operation.slot(record.text("lhs")), operation.slot(record.text("rhs")))
                && let Some(expression) = scope.parse(record.text("transformer"), &type_of(source))
            {
                ways.push((slot, Some(source), expression));
            }
        }
        let is_single = |slot: usize| matches!(operation.fields[slot].arity, Arity::One | Arity::Defaulted);
        for group in equal {
            for &source in group.iter().filter(|&&source| is_single(source)) {
                ways.extend(group.iter().map(|&slot| (slot, Some(source), type_of(source))));
            }
        }
        // Nothing says how many results a list has.
        ways.retain(|&(slot, ..)| is_single(slot) || is_operand(&operation.fields[slot].role));
        let has_builder = |record: Record| !record.record("baseType").unwrap_or(record).text("builderCall").is_empty();
        let is_lost =
            |slot: usize| has_builder(undecorated(declarations[slot])) && !ways.iter().any(|way| way.0 == slot);
        let may_have_more = (0..declarations.len()).any(is_lost)
            || operation.has_trait("InferTypeOpInterface")
            || traits.iter().any(|record| record.is("TypesMatchWith"));
        Self { ways, may_have_more }
    }

    /// Returns the steps that find all that can be found from the known fields, which it adds to them.
    pub fn solve(&self, known: &mut [bool]) -> table::Derivations {
        let mut steps = Vec::new();
        while let Some((slot, _, how)) =
            self.ways.iter().find(|(slot, source, _)| !known[*slot] && source.is_none_or(|source| known[source]))
        {
            known[*slot] = true;
            steps.push((*slot, how.clone()));
        }
        Slice(steps)
    }
}

/// Returns the text of the only type that a constraint accepts.
fn buildable(scope: Scope, constraint: Record) -> Option<String> {
    let constraint = constraint
        .record("baseType")
        .filter(|_| constraint.is("Variadic") || constraint.is("Optional"))
        .unwrap_or(constraint);
    for (class, prefix) in [("I", "i"), ("SI", "si"), ("UI", "ui"), ("F", "f")] {
        if constraint.is(class) {
            return Some(format!("{prefix}{}", constraint.integer("bitwidth")?));
        }
    }
    let call = constraint.text("builderCall").trim().strip_prefix("$_builder.get")?.strip_suffix("()")?;
    let class = call.strip_prefix("Type<").and_then(|class| class.strip_suffix('>')).unwrap_or(call);
    let definition =
        scope.reader.definition_of(class).filter(|record| !record.text("typeName").starts_with("builtin."));
    definition.map(|record| format!("!{}", record.text("typeName"))).or_else(|| builtin_name(last_segment(class)))
}
