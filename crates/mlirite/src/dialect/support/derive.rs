//! Finds the result types that a builder was not given, where ODS says how.

use super::{
    create::error,
    parts::{Parts, Slot},
};
use crate::{
    Context, Result,
    definition::{Arity, Derivation, Group, Role},
    ir::Type,
};

/// Fills the result fields that are unset, and puts all in order. It returns false if only inference can fill one.
#[inline(always)]
pub(super) fn order_results(context: &Context, parts: &mut Parts) -> Result<bool> {
    parts.ordered.results.clear();
    for slot in parts.definition.groups[Group::RESULTS].slots() {
        let field = &parts.definition.fields()[slot];
        if let (Slot::Unset, Role::Result(Some(derivation))) = (parts.slots[slot], &field.role) {
            parts.slots[slot] = match (derivation, field.arity) {
                (Derivation::Native, _) => return Ok(false),
                (_, Arity::One) => derive_one(context, parts, derivation),
                _ => derive_list(parts, derivation),
            };
        }
        match parts.slots[slot] {
            Slot::Type(r#type) => parts.ordered.results.push(r#type),
            _ if matches!(field.arity, Arity::One) => {
                return Err(error(
                    parts,
                    format_args!("cannot derive the type of '{}' from its other fields", field.name),
                ));
            }
            run => parts.types[run.range()].iter().for_each(|&r#type| parts.ordered.results.push(r#type)),
        }
    }
    Ok(true)
}

#[inline(always)]
fn derive_one(context: &Context, parts: &Parts, derivation: &Derivation) -> Slot {
    let source = match *derivation {
        Derivation::SameAs(slot)
        | Derivation::TensorsOf(slot)
        | Derivation::ElementOf(slot)
        | Derivation::BooleanLike(slot) => {
            let [operand, ..] = parts.operands(slot) else { return Slot::Unset };
            operand.get_type()
        }
        Derivation::OfAttribute(slot) => {
            let Slot::Attribute(attribute) = parts.slots[slot] else { return Slot::Unset };
            if attribute.is_type() { attribute.type_value() } else { attribute.get_type() }
        }
        Derivation::Integer(width) => Type::integer(context, width).raw,
        Derivation::Index => Type::index(context).raw,
        Derivation::Native => return Slot::Unset,
    };
    match derivation {
        Derivation::ElementOf(_) => context.caches.element_of(source).map_or(Slot::Unset, Slot::Type),
        Derivation::BooleanLike(_) => {
            let i1 = Type::i1(context).raw;
            Slot::Type(if context.caches.element_of(source).is_some() { source.shaped_with_element(i1) } else { i1 })
        }
        _ => Slot::Type(source),
    }
}

fn derive_list(parts: &mut Parts, derivation: &Derivation) -> Slot {
    let (Derivation::SameAs(slot) | Derivation::TensorsOf(slot)) = *derivation else { return Slot::Unset };
    let start = parts.types.len();
    for index in 0..parts.operands(slot).len() {
        let r#type = parts.operands(slot)[index].get_type();
        if matches!(derivation, Derivation::SameAs(_)) || r#type.is_tensor() {
            parts.types.push(r#type);
        }
    }
    Slot::run(start, parts.types.len())
}
