//! Copying an operation.

use super::{Operation, OperationRef};
use crate::{
    forest::Node,
    ir::{BlockRef, Value},
};
use rustc_hash::FxHashMap;

/// What stands for each value and block in a copy.
///
/// ```
/// # use mlirite::{Context, dialect::arith, ir::{Mapping, Module}};
/// # let context = Context::new();
/// # let module = Module::new(&context);
/// # let b = module.builder();
/// let (one, two) = (arith::constant(b, 1), arith::constant(b, 2));
/// let sum = arith::addi(b, one, one);
/// let mut mapping = Mapping::new();
/// mapping.insert(one, two);
/// let copy = b.insert(sum.defining_operation().unwrap().copy_with(&mut mapping));
/// assert_eq!((copy.operand(0), mapping.value(sum)), (two, copy.result(0)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mapping<'c> {
    values: FxHashMap<Value<'c>, Value<'c>>,
    blocks: FxHashMap<BlockRef<'c>, BlockRef<'c>>,
}

impl<'c> Mapping<'c> {
    /// Creates a mapping in which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a value stand for another.
    pub fn insert(&mut self, original: Value<'c>, replacement: Value<'c>) {
        self.values.insert(original, replacement);
    }

    /// Makes a block stand for another.
    pub fn insert_block(&mut self, original: BlockRef<'c>, replacement: BlockRef<'c>) {
        self.blocks.insert(original, replacement);
    }

    /// Returns what stands for a value.
    pub fn value(&self, original: Value<'c>) -> Value<'c> {
        self.values.get(&original).copied().unwrap_or(original)
    }

    /// Returns what stands for a block.
    pub fn block(&self, original: BlockRef<'c>) -> BlockRef<'c> {
        self.blocks.get(&original).copied().unwrap_or(original)
    }
}

impl<'c> Extend<(Value<'c>, Value<'c>)> for Mapping<'c> {
    fn extend<I: IntoIterator<Item = (Value<'c>, Value<'c>)>>(&mut self, pairs: I) {
        self.values.extend(pairs);
    }
}

impl<'c> OperationRef<'c> {
    /// Copies the operation with all that it holds. The copy uses the same outside values.
    #[track_caller]
    pub fn deep_copy(self) -> Operation<'c> {
        Operation::own(self.context(), self.live().deep_copy())
    }

    /// Copies it to use what a mapping says, and adds all that it defines to the mapping.
    #[track_caller]
    pub fn copy_with(self, mapping: &mut Mapping<'c>) -> Operation<'c> {
        let (context, copy) = (self.context(), self.deep_copy());
        copy.walk(|operation| {
            for (index, operand) in operation.operands().enumerate() {
                operation.set_operand(index, mapping.value(operand));
            }
            for (index, successor) in operation.successors().into_iter().enumerate() {
                operation.set_successor(index, mapping.block(successor));
            }
        });
        let [originals, copies] = [self, *copy].map(|root| {
            let mut nodes = Vec::new();
            Node::Operation(root.live()).for_each(|node| nodes.push(node));
            nodes
        });
        for pair in originals.into_iter().zip(copies) {
            let [originals, copies] = match pair {
                (Node::Operation(original), Node::Operation(copy)) => {
                    [original, copy].map(|operation| Self::wrap(context, operation).results())
                }
                (Node::Block(original), Node::Block(copy)) => {
                    let blocks = [original, copy].map(|block| BlockRef::wrap(context, block));
                    mapping.insert_block(blocks[0], blocks[1]);
                    blocks.map(BlockRef::arguments)
                }
                _ => unreachable!("a copy has the shape of its original"),
            };
            mapping.extend(originals.zip(copies));
        }
        copy
    }
}
