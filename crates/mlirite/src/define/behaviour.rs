//! What MLIR's traits and interfaces ask of a defined operation.

use super::{
    table::{Dialect, Operation},
    term::{Term, signature},
};
use crate::{
    definition::{Arity, Group, Role},
    raw::{
        self,
        define::{self as native, Effects, SymbolTables},
    },
};
use std::ops::Range;

/// Checks that what a return gives is what its function promises.
fn check_return(terminator: raw::Operation, function: raw::Operation) -> Result<(), String> {
    let Some([_, promised]) = native::callable_type(function).and_then(signature) else { return Ok(()) };
    let given: Vec<_> = terminator.operands().map(raw::Value::get_type).collect();
    if given == promised {
        return Ok(());
    }
    Err(format!("returns ({}), but the function's type has the results ({})", list(&given), list(&promised)))
}

fn list(types: &[raw::Type]) -> String {
    types.iter().map(|r#type| r#type.text()).collect::<Vec<_>>().join(", ")
}

fn is_builtin(r#type: raw::Type) -> bool {
    r#type.kind_name().starts_with(b"builtin.")
}

/// Tells whether a call may pass one type for another, as it does before shapes are inferred. Any greater difference
/// would let MLIR's constant propagation hand its folders an attribute of the wrong kind.
fn is_similar(left: raw::Type, right: raw::Type) -> bool {
    let are_tensors = left.is_tensor() && right.is_tensor();
    left == right
        || (are_tensors && left.shaped_element() == right.shaped_element())
        || !(is_builtin(left) || is_builtin(right))
}

/// Returns the terminators that leave an operation's regions.
fn exits(operation: raw::Operation) -> impl Iterator<Item = raw::Operation> {
    let terminators = operation.regions().flat_map(raw::Region::blocks).filter_map(raw::Block::last_operation);
    terminators.filter(|terminator| terminator.successor_count() == 0)
}

/// MLIR's folders take a constant of a builtin type to hold a value of just that type.
fn can_hold(r#type: raw::Type, value: raw::Attribute) -> bool {
    !is_builtin(r#type) || (native::is_typed(value) && value.get_type() == r#type)
}

impl Operation {
    pub(super) fn check_behaviours(&self, operation: raw::Operation) -> Result<(), String> {
        if !self.parents.is_empty() && !operation.parent().is_some_and(|parent| self.parents.contains(&parent.name())) {
            return Err(format!("expects parent op '{}'", self.parents.join("' or '")));
        }
        let is_function_type = |attribute: raw::Attribute| attribute.is_type() && attribute.type_value().is_function();
        if self.has("CallableOpInterface") && !operation.attribute("function_type").is_some_and(is_function_type) {
            return Err("needs a function type in 'function_type'".into());
        }
        if self.has("CallOpInterface") && !operation.attribute("callee").is_some_and(raw::Attribute::is_symbol) {
            return Err("needs a symbol reference in 'callee'".into());
        }
        if self.has("ConstantLike")
            && !self.constant_value(operation).is_some_and(|value| can_hold(operation.result(0).get_type(), value))
        {
            return Err(format!("needs a value of its result's type, '{}'", operation.result(0).get_type().text()));
        }
        if self.has("SingleBlock")
            && let Some(index) = operation.regions().position(|region| region.blocks().nth(1).is_some())
        {
            return Err(format!("expects region #{index} to have 0 or 1 blocks"));
        }
        match operation.parent() {
            Some(parent) if self.has("ReturnLike") => check_return(operation, parent),
            _ => Ok(()),
        }
    }

    /// Checks what needs the operations within it to be valid.
    pub(crate) fn check_regions(&self, operation: raw::Operation) -> Result<(), String> {
        let terminators = || operation.regions().flat_map(raw::Region::blocks).filter_map(raw::Block::last_operation);
        if let Some(expected) = self.definition.terminator
            && let Some(found) = terminators().find(|found| found.name() != expected)
        {
            return Err(format!("expects regions to end with '{expected}', found '{}'", found.name()));
        }
        exits(operation).filter(|&exit| native::is_return_like(exit)).try_for_each(|exit| check_return(exit, operation))
    }

    /// Checks that each symbol that it names exists, and that a call fits its callee.
    pub(crate) fn check_symbols(&self, operation: raw::Operation, tables: SymbolTables) -> Result<(), String> {
        let attributes = self.definition.attribute_slots().flat_map(|slot| self.items(operation, slot));
        for term in attributes.flat_map(|term| term.elements().unwrap_or(vec![term])) {
            if let Term::Attribute(symbol) = term
                && symbol.is_symbol()
                && tables.look_up(operation, symbol).is_none()
            {
                return Err(format!("refers to {}, which is not defined", symbol.text()));
            }
        }
        let Some(callee) = operation.attribute("callee").filter(|_| self.has("CallOpInterface")) else { return Ok(()) };
        let found = tables.look_up(operation, callee).and_then(native::callable_type).and_then(signature);
        let wanted = found.ok_or_else(|| format!("calls {}, which is not a function", callee.text()))?;
        let arguments =
            self.forwarded_operands(operation, 0).unwrap_or_default().0.map(|index| operation.operand(index));
        let given: [Vec<_>; 2] =
            [arguments.map(raw::Value::get_type).collect(), operation.results().map(raw::Value::get_type).collect()];
        let fits = |(given, wanted): (&Vec<_>, &Vec<_>)| {
            given.len() == wanted.len() && given.iter().zip(wanted).all(|(&left, &right)| is_similar(left, right))
        };
        if given.iter().zip(&wanted).all(fits) {
            return Ok(());
        }
        let [given, wanted] =
            [given, wanted].map(|[inputs, results]| format!("({}) -> ({})", list(&inputs), list(&results)));
        Err(format!("has the type {given}, but {} has {wanted}", callee.text()))
    }

    pub(crate) fn constant_value(&self, operation: raw::Operation) -> Option<raw::Attribute> {
        operation.attribute(self.rules[self.definition.attribute_slots().next()?].name)
    }

    pub(crate) fn list_effects(&self, operation: raw::Operation, effects: Effects) {
        for &(effect, slot) in self.effects {
            let range = slot.and_then(|slot| self.range(operation, slot)).unwrap_or_default();
            match slot.map(|slot| self.definition.fields()[slot].role) {
                Some(Role::Operand(_)) => range.for_each(|index| effects.add(effect, Some(index), None)),
                Some(Role::Result(_)) => range.for_each(|index| effects.add(effect, None, Some(index))),
                _ => effects.add(effect, None, None),
            }
        }
    }

    /// Returns the operands that go to a successor or the callee, and their place among the operand fields.
    pub(crate) fn forwarded_operands(&self, operation: raw::Operation, index: usize) -> Option<(Range<usize>, usize)> {
        let slot = *self.forwarded.get(index)?;
        Some((self.range(operation, slot)?, slot - self.definition.groups[Group::OPERANDS].start))
    }

    /// Tells whether a call may be replaced by a function's body or, with no function, whether an operation may move.
    pub(crate) fn is_inlinable(&self, operation: raw::Operation, callable: Option<raw::Operation>) -> bool {
        if let Some(callable) = callable {
            return exits(callable).all(native::is_return_like);
        }
        if operation.parent().is_none_or(|parent| native::callable_type(parent).is_none()) {
            return true;
        }
        // We have no branch to put in place of one return among several blocks.
        match operation.block().and_then(raw::Block::region) {
            Some(body) if self.has("IsTerminator") && operation.successor_count() == 0 => {
                self.has("ReturnLike") && body.blocks().nth(1).is_none()
            }
            _ => self.parents.is_empty(),
        }
    }
}

impl Dialect {
    /// Creates the first of the dialect's constants that accepts a value, or else an `arith.constant` that does.
    pub(crate) fn materialize(
        &self,
        value: raw::Attribute,
        r#type: raw::Type,
        location: raw::Location,
    ) -> Option<raw::Operation> {
        let context = native::context_of_location(location);
        let own = self.operations.iter().filter(|kind| kind.has("ConstantLike") && can_hold(r#type, value)).find_map(
            |kind| {
                let (slot, mut others) =
                    (kind.definition.attribute_slots().next()?, kind.definition.attribute_slots().skip(1));
                let is_whole = others.all(|other| kind.definition.fields()[other].arity != Arity::One);
                let is_admitted =
                    kind.admits(context, 0, Term::Type(r#type)) && kind.admits(context, slot, Term::Attribute(value));
                (is_whole && is_admitted).then(|| (kind.definition.name(), kind.rules[slot].name))
            },
        );
        let element = if r#type.is_shaped() { r#type.shaped_element() } else { r#type };
        let is_arithmetic = (value.is_integer() || value.is_float() || native::is_elements(value))
            && value.get_type() == r#type
            && !(element.is_integer() && (element.integer_is_signed() || element.integer_is_unsigned()));
        let (name, field) =
            own.or((is_arithmetic && context.is_registered("arith.constant")).then_some(("arith.constant", "value")))?;
        let constant = create_bare(context, name, location, &[r#type]);
        constant.set_inherent(context.identifier(field), Some(value));
        Some(constant)
    }
}

/// Creates an operation that has nothing but results. Its name must be registered.
pub fn create_bare(
    context: raw::Context,
    name: &str,
    location: raw::Location,
    results: &[raw::Type],
) -> raw::Operation {
    context.operation_kind(name).create(location, results, &[], &[], 0, raw::Attribute::dictionary(context, &[]), None)
}
