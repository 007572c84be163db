//! Rewriting IR with patterns that are written in Rust.
//!
//! A pattern is a closure. It is given one kind of operation and a [`Builder`](crate::Builder) that inserts before it,
//! and [returns](Outcome) what replaces it. It may also edit the IR with any other call: the driver sees every edit.
//! [`Patterns`] applies patterns until none matches, and [`Conversion`] until all operations and types are legal.
//!
//! ```
//! use mlirite::{Context, dialect::arith::{self, MulIOperationRef}, ir::Module, rewrite::Patterns};
//!
//! let context = Context::new();
//! let module = Module::parse(&context, "func.func @f(%x: i32) -> i32 {
//!     %two = arith.constant 2 : i32
//!     %y = arith.muli %x, %two : i32
//!     return %y : i32
//! }")?;
//! let patterns = Patterns::new().with(|product: MulIOperationRef, b| {
//!     (product.rhs().constant() == Some(2)).then(|| arith::addi(b, product.lhs(), product.lhs()))
//! });
//! patterns.apply(&module)?;
//! assert!(module.to_string().contains("arith.addi %arg0, %arg0"));
//! # Ok::<_, mlirite::Error>(())
//! ```

mod blocks;
mod constant;
mod conversion;
mod greedy;
mod outcome;
mod pattern;
mod scope;
#[cfg(any(feature = "pdl", feature = "transform"))]
#[allow(unsafe_code)]
mod scripts;
mod set;
mod tally;
mod worklist;

pub use constant::FromConstant;
pub use conversion::{Adaptor, Conversion, ConvertedType, SourceType};
pub use greedy::{Folded, Patterns};
pub use outcome::Outcome;
pub use pattern::{Pattern, Root};
#[cfg(any(feature = "pdl", feature = "transform"))]
pub use scripts::*;
