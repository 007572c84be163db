//! mlirite's handles and owners, each kind under one name.

use super::model::Lists;
use mlirite::{
    Context,
    ir::{Block, BlockRef, Module, Operation, OperationRef, Value},
};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Handle<'c> {
    Operation(OperationRef<'c>),
    Block(BlockRef<'c>),
    Value(Value<'c>),
}

impl<'c> Handle<'c> {
    pub fn operation(self) -> Option<OperationRef<'c>> {
        if let Self::Operation(operation) = self { Some(operation) } else { None }
    }

    pub fn block(self) -> Option<BlockRef<'c>> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    pub fn value(self) -> Option<Value<'c>> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub fn context(self) -> &'c Context {
        match self {
            Self::Operation(operation) => operation.context(),
            Self::Block(block) => block.context(),
            Self::Value(value) => value.context(),
        }
    }

    pub fn is_alive(self) -> bool {
        match self {
            Self::Operation(operation) => operation.is_alive(),
            Self::Block(block) => block.is_alive(),
            Self::Value(value) => value.is_alive(),
        }
    }

    /// Reads the lists that the model keeps for a node.
    pub fn neighbours(self) -> Lists<Self> {
        match self {
            Self::Operation(operation) => {
                let mut lists = vec![
                    Vec::from_iter(operation.block().map(Self::Block)),
                    operation.results().map(Self::Value).collect(),
                    operation.operands().map(Self::Value).collect(),
                    operation.successors().into_iter().map(Self::Block).collect(),
                ];
                lists.extend(operation.regions().map(|region| region.blocks().map(Self::Block).collect()));
                lists
            }
            Self::Block(block) => vec![
                Vec::from_iter(block.parent_operation().map(Self::Operation)),
                block.arguments().map(Self::Value).collect(),
                Vec::new(),
                Vec::new(),
                block.operations().map(Self::Operation).collect(),
            ],
            Self::Value(value) => {
                let definer = value.defining_operation().map(Self::Operation).or(value.block().map(Self::Block));
                vec![Vec::from_iter(definer), Vec::new(), Vec::new(), Vec::new()]
            }
        }
    }
}

/// A module is an operation, until a pass needs it as one.
pub enum Owner<'c> {
    Operation(Operation<'c>),
    Block(Block<'c>),
}

impl<'c> Owner<'c> {
    pub fn handle(&self) -> Handle<'c> {
        match self {
            Self::Operation(operation) => Handle::Operation(**operation),
            Self::Block(block) => Handle::Block(**block),
        }
    }
}

impl<'c> From<Module<'c>> for Owner<'c> {
    fn from(module: Module<'c>) -> Self {
        Self::Operation(module.into_operation())
    }
}
