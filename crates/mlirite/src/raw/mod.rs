//! The private layer over MLIR's C API, where the crate's calls into MLIR are made.
//!
//! Its functions are not marked `unsafe`, yet they trust their callers, all within this crate, on four points:
//!
//! 1. **Life.** An operation, block, region or value has not been freed. Public handles give one up only through
//!    `live()`, which asks the ledger, and the caller uses it before anything else is freed.
//! 2. **One context.** All arguments belong to one context, which is alive. Borrowed results live as long as it does.
//! 3. **Kind.** A function named for a kind of type or attribute is given that kind, as the typed wrappers ensure.
//! 4. **Range.** An index is in bounds, and any condition that the function's comment states holds.

#[macro_use]
mod forward;

mod affine;
mod attributes;
mod context;
#[cfg(feature = "define")]
pub mod define;
mod ir;
mod layout;
#[cfg(feature = "linalg")]
mod linalg;
#[cfg(feature = "jit")]
pub mod llvm;
pub mod pass;
pub mod print;
pub mod rewrite;
mod symbols;
mod types;

pub use attributes::*;
pub use context::OwnedContext;
pub use ir::Properties;
pub use layout::Place;
pub use print::PrintState;

handles! {
    AffineExpression: MlirAffineExpr,
    AffineMap: MlirAffineMap,
    Attribute: MlirAttribute,
    Block: MlirBlock,
    BlockUse: MliriteBlockOperand,
    Context: MlirContext,
    Dialect: MlirDialect,
    Identifier: MlirIdentifier,
    IntegerSet: MlirIntegerSet,
    Location: MlirLocation,
    Operation: MlirOperation,
    OperationKind: MliriteOperationName,
    Region: MlirRegion,
    Type: MlirType,
    Use: MlirOpOperand,
    Value: MlirValue,
}

/// An entry of a dictionary, laid out as `MlirNamedAttribute`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct NamedAttribute {
    pub name: Identifier,
    pub value: Attribute,
}
