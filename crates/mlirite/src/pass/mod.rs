//! Passes, and pipelines of them.
//!
//! A [`PassManager`] holds any mix of MLIR's passes, pipeline text and passes written in Rust. Each upstream pass whose
//! dialects' features are on is a type here, named as it is in text: `symbol-dce` is `SymbolDce`.
//!
//! ```
//! use mlirite::{Context, ir::Module, pass::{self, Canonicalize, PassManager}};
//!
//! let context = Context::new();
//! let mut module = Module::parse(&context, "module @unused attributes {sym_visibility = \"private\"} {}")?;
//! PassManager::new()
//!     .add(Canonicalize::new().max_iterations(3))
//!     .add_text("cse,symbol-dce")?
//!     .add(pass::from_fn(|operation| Ok(println!("{operation}"))))
//!     .run(&mut module)?;
//! # Ok::<_, mlirite::Error>(())
//! ```

mod canonicalizer;
mod custom;
pub(crate) mod definition;
mod inner;
mod invocation;
mod lowering;
mod manager;
mod registry;
mod run;
mod step;
mod text;
mod trace;
#[allow(unsafe_code)]
mod trust;
mod upstream;

pub use custom::{Pass, from_fn, on_module};
pub use lowering::lowering_for;
pub use manager::PassManager;
pub use registry::{Options, Registry};
pub use trace::{Record, Trace};
pub use upstream::*;
