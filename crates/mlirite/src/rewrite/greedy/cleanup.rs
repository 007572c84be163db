//! What each sweep does to freshly verified IR before it visits operations.

use crate::{
    Builder, Context, Result,
    ir::{BlockRef, Dominance, OperationRef},
    raw,
    rewrite::constant::value_of,
};
use rustc_hash::FxHashMap;
use std::{collections::hash_map::Entry, iter};

/// Erases those of the blocks that no path reaches, and counts them.
pub(super) fn erase_unreachable(context: &Context, blocks: &[raw::Block]) -> Result<usize> {
    let dominance = Dominance::new();
    let blocks = blocks.iter().map(|&block| BlockRef::wrap(context, block));
    let unreachable = Vec::from_iter(blocks.filter(|&block| !dominance.is_reachable(block)));
    // They may use each other, so they are all taken out before any is freed.
    drop(unreachable.iter().map(|block| block.detach()).collect::<Result<Vec<_>>>()?);
    context.forest.sweep();
    Ok(unreachable.len())
}

/// Keeps one of each constant, at the start of the block where MLIR keeps constants. Returns the number of changes.
pub(super) fn merge_constants<'c>(target: OperationRef<'c>, constants: &[OperationRef<'c>]) -> Result<usize> {
    let (mut known, mut lasts, mut changes) = (FxHashMap::default(), FxHashMap::default(), 0);
    for &constant in constants.iter().filter(|constant| constant.is_alive()) {
        let raw = constant.live();
        let is_plain = raw.result_count() == 1 && raw.operand_count() == 0 && raw.region_count() == 0;
        let Some((home, value)) = home_of(raw, target.live()).filter(|_| is_plain).zip(value_of(raw)) else { continue };
        match known.entry((home, raw.dialect(), value, raw.result(0).get_type())) {
            Entry::Occupied(first) => constant.replace(OperationRef::result(*first.get(), 0))?,
            Entry::Vacant(entry) => {
                entry.insert(constant);
                let start = || Builder::at_start(BlockRef::wrap(target.context(), home));
                let place = lasts.insert(home, constant).map_or_else(start, Builder::after);
                if place.following() == Some(constant) {
                    continue;
                }
                constant.move_to(place)?;
            }
        }
        changes += 1;
    }
    Ok(changes)
}

/// Returns the entry block of the innermost region that constants may not leave, unless that is outside the target.
fn home_of(constant: raw::Operation, target: raw::Operation) -> Option<raw::Block> {
    let mut blocks =
        iter::successors(constant.block(), |block| block.parent().filter(|&parent| parent != target)?.block());
    blocks.find_map(|block| {
        let (parent, region) = (block.parent()?, block.region()?);
        let is_home = parent.is_isolated() || parent.dialect().is_none_or(|dialect| dialect.keeps_constants_in(region));
        region.first_block().filter(|_| is_home)
    })
}
