//! Functions.

use crate::{
    Builder,
    dialect::func::{self, FuncOperation, FuncOperationRef},
    ir::{Block, BlockRef, FunctionType, List, Region, SymbolAttribute, Type, Value, Values},
};

/// Inserts a function whose body a closure builds from its arguments. What the closure returns, the function returns.
#[track_caller]
pub fn func<'c, A: List<Type<'c>>, R: List<Value<'c>>>(
    builder: Builder<'c>,
    name: &str,
    inputs: A,
    body: impl FnOnce(Builder<'c>, A::Of<Value<'c>>) -> R,
) -> FuncOperationRef<'c> {
    let block = builder.new_block(inputs);
    let inside = builder.to_end_of(*block);
    let results = func::return_(inside, body(inside, A::arrange(block.arguments()))).operands();
    insert(builder, name, FunctionType::new(builder.context(), block.arguments().types(), results.types()), Some(block))
}

/// Inserts a function with an empty [entry block](FuncOperationRef::entry), to be filled and ended by the caller.
#[track_caller]
pub fn define<'c>(
    builder: Builder<'c>,
    name: &str,
    inputs: impl List<Type<'c>>,
    results: impl List<Type<'c>>,
) -> FuncOperationRef<'c> {
    let signature = FunctionType::new(builder.context(), inputs, results);
    insert(builder, name, signature, Some(builder.new_block(signature.inputs())))
}

/// Inserts the declaration of a function that is defined elsewhere.
#[track_caller]
pub fn declare<'c>(
    builder: Builder<'c>,
    name: &str,
    inputs: impl List<Type<'c>>,
    results: impl List<Type<'c>>,
) -> FuncOperationRef<'c> {
    insert(builder, name, FunctionType::new(builder.context(), inputs, results), None)
}

#[track_caller]
fn insert<'c>(
    builder: Builder<'c>,
    name: &str,
    signature: FunctionType<'c>,
    entry: Option<Block<'c>>,
) -> FuncOperationRef<'c> {
    let function = FuncOperation::at(builder).sym_name(name).function_type(signature);
    match entry {
        Some(entry) => function.body(entry.into()).insert(builder),
        // MLIR allows no public declaration.
        None => function.sym_visibility("private").body(Region::new(builder.context())).insert(builder),
    }
}

impl<'c> FuncOperationRef<'c> {
    /// Returns its inputs and results.
    #[track_caller]
    pub fn signature(self) -> FunctionType<'c> {
        self.function_type().cast().expect("the builder and the parser admit only a function type")
    }

    /// Returns the first block, and panics if it is a declaration.
    #[track_caller]
    pub fn entry(self) -> BlockRef<'c> {
        self.body().entry().expect("the function is a declaration")
    }

    /// Inserts a call to it, and returns the results.
    #[track_caller]
    pub fn call(self, builder: Builder<'c>, arguments: impl List<Value<'c>>) -> Values<'c> {
        let callee = SymbolAttribute::new(self.context(), self.sym_name().as_bytes());
        func::call(builder, callee, arguments, self.signature().results()).results()
    }
}
