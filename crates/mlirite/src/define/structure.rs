//! Checks an operation's fields against its definition. MLIR's verifier calls this.

use super::{evaluate::Scope, table::Operation, term::Term};
use crate::{
    Context,
    definition::{Arity, Group, Role},
    raw::{self, DenseArrayElement, define as native},
};
use std::ops::Range;

const NOUNS: [&str; 4] = ["result", "operand", "region", "successor"];

fn total(operation: raw::Operation, group: usize) -> usize {
    [
        raw::Operation::result_count,
        raw::Operation::operand_count,
        raw::Operation::region_count,
        raw::Operation::successor_count,
    ][group](operation)
}

fn sizes<'c>(operation: raw::Operation, name: &str) -> Option<&'c [i32]> {
    i32::dense_array_elements(operation.attribute(name)?)
}

/// Returns the sum of the sizes in an attribute, and how many they are.
fn sum_of_sizes(operation: raw::Operation, name: &str) -> Option<(usize, usize)> {
    let sizes = sizes(operation, name)?;
    Some((sizes.iter().map(|&size| usize::try_from(size).ok()).sum::<Option<_>>()?, sizes.len()))
}

impl Operation {
    pub(super) fn has(&self, behaviour: &str) -> bool {
        self.behaviours.contains(&behaviour)
    }

    pub(super) fn dialect(&self, context: raw::Context) -> raw::Dialect {
        context.load_dialect(self.definition.dialect().name()).expect("an operation's dialect is loaded")
    }

    /// Returns the indices of a field's results, operands, regions or successors.
    pub(super) fn range(&self, operation: raw::Operation, slot: usize) -> Option<Range<usize>> {
        let group = self.definition.fields()[slot].role.group();
        let sizes = self.definition.groups.get(group)?.segments.and_then(|name| sizes(operation, name));
        self.definition.locate(slot, total(operation, group), sizes)
    }

    /// Returns what a field holds, one by one.
    pub(super) fn items(&self, operation: raw::Operation, slot: usize) -> Vec<Term> {
        let (field, range) = (&self.definition.fields()[slot], self.range(operation, slot).unwrap_or_default());
        match field.role {
            Role::Result(_) => range.map(|index| Term::Value(operation.result(index))).collect(),
            Role::Operand(_) => range.map(|index| Term::Value(operation.operand(index))).collect(),
            Role::Region => range.map(|index| Term::Region(operation, index)).collect(),
            Role::Successor => range.map(|index| Term::Block(operation.successor(index))).collect(),
            Role::Attribute(_) | Role::Property(_) => {
                operation.attribute(field.name).map(Term::Attribute).into_iter().collect()
            }
        }
    }

    /// Returns a field as C++ would see it: a list, or one thing.
    pub(super) fn gather(&self, slot: usize, mut items: Vec<Term>) -> Term {
        match self.definition.fields()[slot].arity {
            Arity::Variadic | Arity::Nested(_) => Term::List(items),
            _ => items.pop().unwrap_or(Term::Absent),
        }
    }

    pub(super) fn with_scope<R>(
        &self,
        operation: raw::Operation,
        context: Option<&Context>,
        work: impl FnOnce(Scope) -> R,
    ) -> R {
        let dialect = self.dialect(native::context_of_location(operation.location()));
        let fields = |slot| Some(self.gather(slot, self.items(operation, slot)));
        work(Scope { dialect, whole: &Term::Operation(operation), fields: &fields, context })
    }

    /// Tells whether one thing, by itself, may stand in a field.
    pub(super) fn admits(&self, context: raw::Context, slot: usize, subject: Term) -> bool {
        let scope = Scope {
            dialect: self.dialect(context),
            whole: &Term::Unknown,
            fields: &|_| Some(Term::Unknown),
            context: None,
        };
        scope.admits(&self.rules[slot].constraint, &subject)
    }

    pub(crate) fn violated_constraint(&self, name: &[u8], value: raw::Attribute) -> Option<&'static str> {
        let slot = self.definition.attribute_slots().find(|&slot| self.rules[slot].name.as_bytes() == name)?;
        let is_admitted = self.admits(native::context_of_attribute(value), slot, Term::Attribute(value));
        (!is_admitted).then_some(self.rules[slot].constraint.summary)
    }

    /// Checks all that does not depend on the operations within it.
    pub(crate) fn check(&self, operation: raw::Operation) -> Result<(), String> {
        (0..NOUNS.len()).try_for_each(|group| self.check_counts(operation, group))?;
        self.check_constraints(operation, None)?;
        self.check_behaviours(operation)
    }

    pub(super) fn check_constraints(&self, operation: raw::Operation, context: Option<&Context>) -> Result<(), String> {
        self.with_scope(operation, context, |scope| {
            self.check_fields(scope, operation, 0..self.rules.len())?;
            scope.check_conditions(self.conditions)
        })
    }

    fn check_counts(&self, operation: raw::Operation, index: usize) -> Result<(), String> {
        let (group, noun, found): (&Group, _, _) =
            (&self.definition.groups[index], NOUNS[index], total(operation, index));
        let fixed = group.slots().len() - group.variable;
        let plural = if fixed == 1 { "" } else { "s" };
        match group.segments {
            Some(name) if sum_of_sizes(operation, name) != Some((found, group.slots().len())) => {
                return Err(format!("needs '{name}' to hold {} sizes that add up to {found}", group.slots().len()));
            }
            None if group.variable == 0 && found != fixed => {
                return Err(format!("expected {fixed} {noun}{plural}, but found {found}"));
            }
            None if found < fixed => {
                return Err(format!("expected at least {fixed} {noun}{plural}, but found {found}"));
            }
            None if group.variable > 0 && (found - fixed) % group.variable != 0 => {
                return Err(format!("cannot share {} {noun}s evenly among {} lists", found - fixed, group.variable));
            }
            _ => {}
        }
        for slot in group.slots() {
            let (field, length) =
                (&self.definition.fields()[slot], self.range(operation, slot).map_or(0, |range| range.len()));
            let wanted = match field.arity {
                Arity::One if length != 1 => "one",
                Arity::Optional if length > 1 => "at most one",
                Arity::Nested(sizes) if sum_of_sizes(operation, sizes).is_none_or(|(sum, _)| sum != length) => {
                    return Err(format!("needs '{sizes}' to hold sizes that add up to {length}"));
                }
                _ => continue,
            };
            return Err(format!("expected {wanted} {noun} for '{}', but found {length}", field.name));
        }
        Ok(())
    }

    pub(super) fn check_fields(
        &self,
        scope: Scope,
        operation: raw::Operation,
        slots: Range<usize>,
    ) -> Result<(), String> {
        for slot in slots {
            let (field, rule, items) =
                (&self.definition.fields()[slot], &self.rules[slot], self.items(operation, slot));
            let (name, summary) = (rule.name, rule.constraint.summary);
            let noun = NOUNS.get(field.role.group());
            if noun.is_none() && items.is_empty() && !rule.is_optional {
                return Err(format!("requires attribute '{name}'"));
            }
            for item in items {
                let subject = if let Term::Value(value) = item { Term::Type(value.get_type()) } else { item };
                if !scope.admits(&rule.constraint, &subject) {
                    let noun = noun.unwrap_or(&"attribute");
                    return Err(match subject {
                        Term::Type(found) => format!("{noun} '{name}' must be {summary}, but got '{}'", found.text()),
                        _ => format!("{noun} '{name}' failed to satisfy constraint: {summary}"),
                    });
                }
            }
        }
        Ok(())
    }
}
