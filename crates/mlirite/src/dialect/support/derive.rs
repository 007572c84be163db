//! Finds the result types that a builder was not given.

use super::{create::Creation, draft::Slot};
use crate::{
    Result,
    definition::{Arity, Derivation, Group, Role},
    ir::{Operation, Type},
    raw,
};
use std::mem;

/// Puts the result types in order. It returns false, with none in place, if only MLIR's inference can tell them.
#[inline]
pub(super) fn order_results(creation: &mut Creation) -> Result<bool> {
    let mut results = mem::take(&mut creation.parts.ordered.results);
    results.clear();
    let mut is_derived = true;
    for slot in creation.definition.groups[Group::RESULTS].slots() {
        let (field, before) = (&creation.definition.fields()[slot], results.len());
        match (creation.parts.slots[slot], field.role) {
            (Slot::Run { start, end, .. }, _) => results.extend_from_slice(&creation.parts.types[start..end]),
            (_, Role::Result(Some(Derivation::Native))) => is_derived = false,
            (_, Role::Result(Some(derivation))) => derive(creation, derivation, field.arity, &mut results),
            _ => {}
        }
        if is_derived && field.arity == Arity::One && results.len() != before + 1 {
            return Err(
                creation.error(format_args!("cannot derive the type of '{}' from its other fields", field.name))
            );
        }
        creation.parts.ordered.sizes[slot] = (results.len() - before) as i32;
    }
    if !is_derived {
        results.clear();
    }
    creation.parts.ordered.results = results;
    Ok(is_derived)
}

#[inline]
fn derive(creation: &Creation, derivation: Derivation, arity: Arity, results: &mut Vec<raw::Type>) {
    let context = creation.context;
    let types = |slot| operands(creation, slot).iter().map(|value| value.get_type());
    let limit = if arity == Arity::One { 1 } else { usize::MAX };
    match derivation {
        Derivation::SameAs(slot) => results.extend(types(slot).take(limit)),
        Derivation::TensorsOf(slot) => results.extend(types(slot).filter(|r#type| r#type.is_tensor())),
        Derivation::ElementOf(slot) => {
            results.extend(types(slot).filter(|r#type| r#type.is_shaped()).map(raw::Type::shaped_element));
        }
        Derivation::BooleanLike(slot) => {
            let i1 = Type::i1(context).raw;
            results
                .extend(types(slot).map(|r#type| if r#type.is_shaped() { r#type.shaped_with_element(i1) } else { i1 }));
        }
        Derivation::OfAttribute(slot) => {
            if let Slot::Attribute(attribute) = creation.parts.slots[slot] {
                results.push(if attribute.is_type() { attribute.type_value() } else { attribute.get_type() });
            }
        }
        Derivation::Integer(width) => results.push(Type::integer(context, width).raw),
        Derivation::Index => results.push(Type::index(context).raw),
        Derivation::Native => {}
    }
}

#[inline]
fn operands<'a>(creation: &'a Creation, slot: usize) -> &'a [raw::Value] {
    match creation.parts.slots[slot] {
        Slot::Run { start, end, .. } => &creation.parts.values[start..end],
        _ => &[],
    }
}

/// Asks MLIR for the results of an operation that has none yet, and makes it again with them.
pub(super) fn infer<'c>(creation: &mut Creation<'_, 'c>, bare: Operation<'c>) -> Result<Operation<'c>> {
    check_operands(creation)?;
    let (context, definition) = (creation.context, creation.definition);
    let failure = || creation.error(format_args!("cannot infer its result types"));
    let mut types = match definition.inference {
        Some(infer) => Type::all_raw_in(&infer(*bare)?, context),
        None => context
            .capture("", || bare.live().infer_results(context.raw()))
            .map_err(|error| if error.diagnostics().is_empty() { failure() } else { error })?,
    };

    let group = &definition.groups[Group::RESULTS];
    let spare = types.len().checked_sub(group.slots().len() - group.variable).ok_or_else(failure)?;
    // An inference in Rust can do anything, such as erase an operand.
    creation.order_edges();
    let mut position = 0;
    for slot in group.slots() {
        let size = if definition.fields()[slot].arity == Arity::One { 1 } else { spare / group.variable };
        // What the user gave stands, and the verifier compares it with the inference.
        if let Slot::Run { start, end, .. } = creation.parts.slots[slot]
            && end - start == size
        {
            types[position..position + size].copy_from_slice(&creation.parts.types[start..end]);
        }
        creation.parts.ordered.sizes[slot] = size as i32;
        position += size;
    }
    creation.parts.ordered.results = types;
    let operation = creation.instantiate()?;
    for (region, source) in operation.live().regions().zip(bare.live().regions()) {
        region.take_blocks(source);
    }
    if definition.inference.is_none() {
        bare.discard();
    }
    Ok(operation)
}

/// MLIR's inference casts operand types without looking.
fn check_operands(creation: &Creation) -> Result<()> {
    for slot in creation.definition.groups[Group::OPERANDS].slots() {
        let field = &creation.definition.fields()[slot];
        let Role::Operand(classes @ [_, ..]) = field.role else { continue };
        for r#type in operands(creation, slot).iter().map(|value| value.get_type()) {
            if !classes.iter().any(|class| class.as_bytes() == r#type.kind_name()) {
                let (classes, found) = (classes.join(" or ").replace("builtin.", ""), r#type.text());
                return Err(
                    creation.error(format_args!("operand '{}' must be {classes}, but got '{found}'", field.name))
                );
            }
        }
    }
    Ok(())
}
