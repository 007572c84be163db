//! A set of operations that stays in the cache when there are millions.

use crate::raw;
use rustc_hash::FxHashMap;

/// Two operations lie at least this many bytes apart.
const GRANULE: usize = 32;
const WORDS_PER_PAGE: usize = 8;

/// One bit for each address, so that neighbours in memory are neighbours here. An operation that is freed leaves its
/// bit behind, for the next one at that address to inherit.
#[derive(Default)]
pub(super) struct OperationSet(FxHashMap<usize, [u64; WORDS_PER_PAGE]>);

impl OperationSet {
    #[inline]
    pub fn contains(&self, operation: raw::Operation) -> bool {
        let (page, word, bit) = locate(operation);
        self.0.get(&page).is_some_and(|page| page[word] & bit != 0)
    }

    /// Adds or removes an operation, and tells whether that changed the set.
    #[inline]
    pub fn set(&mut self, operation: raw::Operation, is_member: bool) -> bool {
        let (page, word, bit) = locate(operation);
        let word = &mut self.0.entry(page).or_default()[word];
        let is_changed = (*word & bit != 0) != is_member;
        *word ^= if is_changed { bit } else { 0 };
        is_changed
    }
}

#[inline]
fn locate(operation: raw::Operation) -> (usize, usize, u64) {
    let index = operation.address() / GRANULE;
    (index / 64 / WORDS_PER_PAGE, index / 64 % WORDS_PER_PAGE, 1 << (index % 64))
}
