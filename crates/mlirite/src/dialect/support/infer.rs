//! Finds result types through an operation's own inference.

use super::{
    create::{error, instantiate},
    parts::{Parts, Slot},
};
use crate::{
    Context, Result,
    context::Resolved,
    definition::{Arity, Group, Role},
    ir::{Operation, RegionRef, Type, guards},
    raw,
};

/// Fills the result fields that are unset, and puts all in order.
#[inline(never)]
pub(super) fn order_results(context: &Context, resolved: &Resolved, parts: &mut Parts) -> Result<()> {
    let is_repeatable = write_question(parts);
    let remembered = resolved.inferred.borrow();
    if let Some(types) = remembered.get(&parts.ordered.question[..]).filter(|_| is_repeatable) {
        return distribute(parts, types);
    }
    drop(remembered);
    let types = ask(context, resolved, parts)?;
    distribute(parts, &types)?;
    if is_repeatable {
        resolved.inferred.borrow_mut().insert(parts.ordered.question[..].into(), types.into());
    }
    Ok(())
}

/// Notes the operand types and attributes, and tells whether they are all that the answer can depend on.
///
/// Inference may also look into regions and at constant operands. Should one look further, the verifier catches a
/// remembered answer that no longer holds, since it infers again.
fn write_question(parts: &mut Parts) -> bool {
    let Parts { definition, slots, ordered, .. } = parts;
    let described = |slot: &Slot| if let Slot::Attribute(attribute) = slot { attribute.address() } else { slot.len() };
    ordered.question.clear();
    ordered.question.extend(slots[definition.groups[Group::OPERANDS].start..].iter().map(described));
    ordered.question.extend(ordered.operands.iter().map(|operand| operand.get_type().address()));
    let is_constant = |operand: &raw::Value| {
        operand.definer().is_some_and(|definer| definer.operand_count() == 0 && definer.is_constant())
    };
    !parts.has_rest && definition.inference.is_none() && !ordered.operands.iter().any(is_constant)
}

/// Makes the operation without results, for inference to look at.
fn ask(context: &Context, resolved: &Resolved, parts: &mut Parts) -> Result<Vec<raw::Type>> {
    check_operands(parts)?;
    parts.ordered.results.clear();
    let bare = Operation::own(context, instantiate(context, resolved, parts)?);
    guards::check_inference(*bare)?;
    let types = match parts.definition.inference {
        Some(infer) => Type::all_raw_in(&infer(*bare)?, context),
        None => context.capture("", || bare.live().infer_results()).map_err(|failure| {
            if failure.diagnostics().is_empty() {
                error(parts, format_args!("cannot infer its result types"))
            } else {
                failure
            }
        })?,
    };
    // The blocks go back to the draft, each region's to its own run.
    let given = parts.slots[parts.definition.groups[Group::REGIONS].slots()].iter().flat_map(|slot| slot.range());
    for (run, region) in given.zip(bare.regions().map(RegionRef::take)) {
        let start = parts.rest.blocks.len();
        region.give_blocks(context, |block| parts.rest.blocks.push(Some(block)));
        parts.rest.regions[run] = start..parts.rest.blocks.len();
    }
    if parts.definition.inference.is_none() {
        // No handle to it was given out, so the ledger need not hear of it.
        bare.release().destroy();
    } else {
        drop(bare);
        parts.check_alive(context);
    }
    Ok(types)
}

/// MLIR's inference casts operand types without looking.
fn check_operands(parts: &Parts) -> Result<()> {
    for slot in parts.definition.groups[Group::OPERANDS].slots() {
        let field = &parts.definition.fields()[slot];
        let Role::Operand(classes @ [_, ..]) = field.role else { continue };
        for r#type in parts.operands(slot).iter().map(|value| value.get_type()) {
            if !classes.iter().any(|class| class.as_bytes() == r#type.kind_name()) {
                let (classes, found) = (classes.join(" or ").replace("builtin.", ""), r#type.text());
                return Err(error(
                    parts,
                    format_args!("operand '{}' must be {classes}, but got '{found}'", field.name),
                ));
            }
        }
    }
    Ok(())
}

/// Shares out the inferred types. What the user gave stands, and the verifier compares it with the inference.
fn distribute(parts: &mut Parts, mut types: &[raw::Type]) -> Result<()> {
    let group = parts.definition.groups[Group::RESULTS];
    let Some(spare) = types.len().checked_sub(group.slots().len() - group.variable) else {
        return Err(error(parts, format_args!("infers too few result types")));
    };
    let mut results = std::mem::take(&mut parts.ordered.results);
    results.clear();
    for slot in group.slots() {
        let size = if parts.definition.fields()[slot].arity == Arity::One { 1 } else { spare / group.variable };
        let inferred = types.split_off(..size).unwrap_or_default();
        let is_unset = matches!(parts.slots[slot], Slot::Unset);
        let start = results.len();
        (if is_unset { inferred } else { parts.results(slot) }).iter().for_each(|&r#type| results.push(r#type));
        if is_unset {
            // Only its length is read from here on.
            parts.slots[slot] = Slot::run(start, results.len());
        }
    }
    parts.ordered.results = results;
    Ok(())
}
