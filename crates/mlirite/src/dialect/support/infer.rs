//! Finds result types through an operation's own inference.

use super::{
    create::{error, instantiate},
    parts::Parts,
};
use crate::{
    Context, Result,
    context::Resolved,
    definition::{Arity, Group, Role},
    ir::{Operation, RegionRef, Type, guards},
    raw,
};

/// Fills the result fields that are unset.
#[inline(never)]
pub(super) fn fill_results(context: &Context, resolved: &Resolved, parts: &mut Parts) -> Result<()> {
    let is_repeatable = write_question(parts);
    let remembered = resolved.inferred.borrow();
    if is_repeatable && let Some(types) = remembered.get(&parts.question[..]) {
        return distribute(parts, types);
    }
    drop(remembered);
    let types = ask(context, resolved, parts)?;
    distribute(parts, &types)?;
    if is_repeatable {
        resolved.inferred.borrow_mut().insert(parts.question[..].into(), types.into());
    }
    Ok(())
}

/// Notes the operand types and attributes, and tells whether they are all that the answer can depend on.
///
/// Inference may also look into regions and at constant operands. Should one look further, the verifier catches a
/// remembered answer that no longer holds, since it infers again.
fn write_question(parts: &mut Parts) -> bool {
    let (definition, question) = (parts.definition, &mut parts.question);
    question.clear();
    for slot in definition.groups[Group::OPERANDS].slots() {
        question.push(parts.slots.len(slot));
    }
    for &operand in parts.operands.items() {
        if operand.definer().is_some_and(|definer| definer.operand_count() == 0 && definer.is_constant()) {
            return false;
        }
        question.push(operand.get_type().address());
    }
    for &(slot, attribute) in &parts.attributes {
        question.extend([slot, attribute.address()]);
    }
    !parts.has_rest && definition.inference.is_none()
}

/// Makes the operation without results, for inference to look at.
fn ask(context: &Context, resolved: &Resolved, parts: &mut Parts) -> Result<Vec<raw::Type>> {
    check_operands(parts)?;
    let bare = Operation::own(context, instantiate(context, resolved, parts, false)?);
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
    let given = parts.definition.groups[Group::REGIONS].slots().flat_map(|slot| parts.slots.range(slot));
    for (run, region) in given.zip(bare.regions().map(RegionRef::take)) {
        let start = parts.rest.blocks.len();
        region.give_blocks(context, |block| parts.rest.blocks.push(Some(block)));
        parts.rest.regions.replace(run, start..parts.rest.blocks.len());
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
fn distribute(parts: &mut Parts, types: &[raw::Type]) -> Result<()> {
    let (fields, group) = (parts.definition.fields(), &parts.definition.groups[Group::RESULTS]);
    let Some(spare) = types.len().checked_sub(group.end - group.variable) else {
        return Err(error(parts, format_args!("infers too few result types")));
    };
    let mut start = 0;
    for slot in group.slots() {
        let end = start + if let Arity::One = fields[slot].arity { 1 } else { spare / group.variable };
        if !parts.slots.is_set(slot) {
            while start < end {
                parts.results.push(types[start]);
                start += 1;
            }
            parts.results.close(&mut parts.slots, slot);
        }
        start = end;
    }
    Ok(())
}
