//! Your own dialects, declared in Rust with [`dialect!`] or generated from a `.td` file by `mlirite-ods`.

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

include!(concat!(env!("OUT_DIR"), "/declare.rs"));

/// Declares a dialect, as a module with the builders, accessors and enumerations that MLIR's own dialects have.
///
/// The manual's page on defining dialects lists all that it may hold.
///
/// ```
/// use mlirite::{Context, define::dialect, dialect::arith, ir::Module};
///
/// dialect! {
///     mod bits {
///         /// Counts the bits that are set.
///         #[traits(Pure, SameOperandsAndResultType)]
///         #[format = "$input attr-dict `:` type($input)"]
///         fn count(input: Value<Integer>) -> Value<Integer>;
///     }
/// }
///
/// let context = Context::new();
/// let module = Module::new(&context);
/// bits::count(module.builder(), arith::constant(module.builder(), 7));
/// assert!(module.to_string().contains("bits.count %c7_i32 : i32"));
/// ```
///
/// A mistake in it is a compile error, as is leaving out the code that it promises:
///
/// ```compile_fail,E0277
/// mlirite::define::dialect! { mod bits { #[verify] fn count(input: Value); } }
/// ```
///
/// So is code that it does not ask for, which would never run:
///
/// ```compile_fail,E0080
/// mlirite::define::dialect! { mod bits { fn count(input: Value); } }
///
/// impl<'c> mlirite::define::Verify<'c> for bits::CountOperationRef<'c> {
///     fn verify(self) -> mlirite::Result<()> { Ok(()) }
/// }
/// # fn main() {}
/// ```
#[doc(inline)]
pub use __dialect as dialect;
