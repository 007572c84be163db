//! MLIR's intermediate representation.
//!
//! [`Type`]s, [`Attribute`]s and [`Location`]s belong to the context and never change. Operations and blocks form
//! trees, each owned by one [`Module`], [`Operation`], [`Block`] or [`Region`]. *Handles* ([`Value`], [`OperationRef`],
//! [`BlockRef`], [`RegionRef`]) point into trees. They are `Copy` and borrow only the context, so they can be stored
//! anywhere. Using one whose target is gone panics.

#[macro_use]
mod uniqued;

mod affine;
mod attributes;
mod block;
mod builder;
#[allow(unsafe_code)]
mod bytecode;
mod dominance;
mod effects;
mod handle;
#[allow(unsafe_code)]
mod interop;
mod list;
mod location;
mod module;
mod operation;
mod print;
pub(crate) mod recheck;
mod region;
pub(crate) mod seal;
mod siblings;
mod symbols;
mod text;
mod types;
mod value;
mod walk;

pub use self::{affine::*, attributes::*, types::*};
pub use block::{Block, BlockRef};
pub use builder::Builder;
pub use dominance::Dominance;
pub use effects::{Effect, EffectKind};
pub(crate) use handle::check_index;
pub use list::List;
pub use location::Location;
pub use module::{Module, OwnedModule};
pub use operation::{Mapping, Operation, OperationBuilder, OperationRef, TypedOperation};
pub use print::PrintOptions;
pub use region::{Region, RegionRef};
pub use siblings::Siblings;
pub use symbols::SymbolTable;
pub use uniqued::Subtype;
pub use value::{Use, Value, Values};
pub use walk::Walk;

#[doc(hidden)]
pub use operation::Instance;
pub(crate) use {operation::write_properties, seal::guards};

/// How deeply blocks may nest. MLIR recurses over them, and this many fit in a thread's usual 2 MiB of stack.
pub const NESTING_LIMIT: usize = 300;
