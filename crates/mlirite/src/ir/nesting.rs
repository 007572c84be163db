//! Keeps types, attributes and locations shallow enough for MLIR to recurse over.

use super::NESTING_LIMIT;
use crate::{Context, Error, Result};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// How deep each value is that a constructor has built from others, by its address.
///
/// What is missing counts as flat. If it came from text, the limit on text has bounded it.
#[derive(Default)]
struct Heights(RefCell<FxHashMap<usize, usize>>);

#[allow(dead_code, reason = "used with some features only")]
impl Context {
    /// Notes that a value holds others, each given by its address. It fails if the value then nests too deeply.
    pub(crate) fn check_nesting(&self, whole: usize, parts: impl IntoIterator<Item = usize>) -> Result<()> {
        let heights = self.state::<Heights>();
        let tallest = parts.into_iter().filter_map(|part| heights.0.borrow().get(&part).copied()).max();
        let height = tallest.unwrap_or(0) + 1;
        if height > NESTING_LIMIT {
            return Err(Error::new(format!("it would nest more than {NESTING_LIMIT} deep, which is the limit")));
        }
        heights.0.borrow_mut().entry(whole).or_insert(height);
        Ok(())
    }

    /// Does the same for a value that MLIR may have rearranged, and for each part of it that is new.
    pub(crate) fn check_height<T: Copy>(
        &self,
        whole: T,
        address: impl Copy + Fn(T) -> usize,
        parts: impl Copy + Fn(T) -> Option<[T; 2]>,
    ) -> Result<()> {
        let is_known = self.state::<Heights>().0.borrow().contains_key(&address(whole));
        let Some(pair) = parts(whole).filter(|_| !is_known) else { return Ok(()) };
        pair.into_iter().try_for_each(|part| self.check_height(part, address, parts))?;
        self.check_nesting(address(whole), pair.map(address))
    }
}
