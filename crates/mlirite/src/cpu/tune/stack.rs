//! Scratch buffers on the stack.

use crate::{
    Builder,
    dialect::memref::AllocaOperation,
    ir::{BlockRef, Type, Value},
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The buffers that functions have. One kernel runs at a time in each, so a frame does not grow with their number.
#[derive(Default)]
pub struct Stack<'c>(RefCell<FxHashMap<BlockRef<'c>, Vec<Value<'c>>>>);

impl<'c> Stack<'c> {
    /// Returns a different buffer of a frame for each memref type, aligned to a cache line.
    pub fn buffers(&self, frame: BlockRef<'c>, types: impl IntoIterator<Item = Type<'c>>) -> Vec<Value<'c>> {
        let (mut frames, mut taken, b) = (self.0.borrow_mut(), Vec::new(), Builder::at_start(frame));
        let all = frames.entry(frame).or_default();
        for r#type in types {
            let is_free = |it: &Value<'c>| it.r#type() == r#type && !taken.contains(it);
            let buffer = all.iter().copied().find(is_free).unwrap_or_else(|| {
                let new = AllocaOperation::at(b).dynamic_sizes(()).symbol_operands(()).memref(r#type);
                *all.push_mut(new.alignment(64).insert(b))
            });
            taken.push(buffer);
        }
        taken
    }
}
