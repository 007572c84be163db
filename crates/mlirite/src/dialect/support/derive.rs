//! Finds the result types that a builder was not given, where ODS says how.

use super::{create::error, parts::Parts};
use crate::{
    Context, Result,
    definition::{Arity, Derivation, Field, Group, Role},
    ir::Type,
    raw,
};

/// Fills the result fields that are unset. It returns false if only inference can fill one.
#[inline(always)]
pub(super) fn fill_results(context: &Context, parts: &mut Parts) -> Result<bool> {
    let (fields, count) = (parts.definition.fields(), parts.definition.groups[Group::RESULTS].end);
    let mut slot = 0;
    while slot < count {
        if !parts.slots.is_set(slot) {
            match &fields[slot] {
                Field { role: Role::Result(Some(Derivation::Native)), .. } => return Ok(false),
                Field { role: Role::Result(Some(derivation)), arity: Arity::One, .. } => {
                    let Some(r#type) = derive_one(context, parts, derivation) else { return underived(parts, slot) };
                    parts.results.push(r#type);
                    parts.results.close(&mut parts.slots, slot);
                }
                Field { role: Role::Result(Some(derivation)), .. } => derive_list(parts, slot, derivation),
                Field { arity: Arity::One, .. } => return underived(parts, slot),
                _ => {}
            }
        }
        slot += 1;
    }
    Ok(true)
}

#[cold]
fn underived(parts: &Parts, slot: usize) -> Result<bool> {
    let name = parts.definition.fields()[slot].name;
    Err(error(parts, format_args!("cannot derive the type of '{name}' from its other fields")))
}

#[inline(always)]
fn derive_one(context: &Context, parts: &Parts, derivation: &Derivation) -> Option<raw::Type> {
    match *derivation {
        Derivation::SameAs(slot) | Derivation::TensorsOf(slot) => type_of(parts, slot),
        Derivation::ElementOf(slot) => element_of(context, type_of(parts, slot)?),
        Derivation::BooleanLike(slot) => {
            let (source, i1) = (type_of(parts, slot)?, Type::i1(context).raw);
            Some(if element_of(context, source).is_some() { source.shaped_with_element(i1) } else { i1 })
        }
        Derivation::OfAttribute(slot) => {
            let attribute = parts.attribute(slot)?;
            let ask = || if attribute.is_type() { attribute.type_value() } else { attribute.get_type() };
            Some(context.caches.attribute_types.get((0, attribute.address() as u64), ask))
        }
        Derivation::Integer(width) => Some(Type::integer(context, width).raw),
        Derivation::Index => Some(Type::index(context).raw),
        Derivation::Native => None,
    }
}

/// Returns the type of an operand field's first value.
#[inline]
fn type_of(parts: &Parts, slot: usize) -> Option<raw::Type> {
    let run = parts.slots.range(slot);
    if run.start < run.end { Some(parts.operands.at(run.start).get_type()) } else { None }
}

/// Returns the element of a type, if it is a shaped one.
#[inline]
fn element_of(context: &Context, r#type: raw::Type) -> Option<raw::Type> {
    context.caches.elements.get((0, r#type.address() as u64), || r#type.is_shaped().then(|| r#type.shaped_element()))
}

fn derive_list(parts: &mut Parts, slot: usize, derivation: &Derivation) {
    let (Derivation::SameAs(source) | Derivation::TensorsOf(source)) = *derivation else { return };
    for index in parts.slots.range(source) {
        let r#type = parts.operands.at(index).get_type();
        if matches!(derivation, Derivation::SameAs(_)) || r#type.is_tensor() {
            parts.results.push(r#type);
        }
    }
    parts.results.close(&mut parts.slots, slot);
}
