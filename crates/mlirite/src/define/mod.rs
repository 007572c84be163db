//! Your own dialects, generated from a `.td` file by `mlirite-ods`.

mod behaviour;
mod evaluate;
mod hooks;
mod instance;
mod register;
mod structure;
mod syntax;
#[doc(hidden)]
pub mod table;
mod term;

pub use hooks::{Canonicalizations, Fold, InferResults, Verify};
