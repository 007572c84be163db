//! Compiles modules to native code, and calls that code with checked types.
//!
//! A [`Compiler`] lowers a module, optimises it on all cores, and either loads it into an [`Engine`] or emits a
//! [`Format`] for later use. Compiling and looking up are safe. Only the call is `unsafe`, since nothing checks what
//! the program itself does.
//!
//! ```
//! # #[cfg(all(feature = "arith", feature = "func"))] {
//! use mlirite::{Context, execution::Compiler, ir::Module};
//!
//! let context = Context::new();
//! let module = Module::parse(&context, "func.func @add(%a: i32, %b: i32) -> i32 {
//!     %sum = arith.addi %a, %b : i32
//!     return %sum : i32
//! }")?;
//! let engine = Compiler::new().jit(&module)?;
//! let add = engine.function::<(i32, i32), i32>("add")?;
//! assert_eq!(unsafe { add.call((40, 2)) }?, 42);
//! # }
//! # Ok::<_, mlirite::Error>(())
//! ```

mod call;
mod compiler;
mod engine;
mod generate;
mod lowering;
#[cfg(not(mlir = "absent"))]
mod message;
mod runtime;
mod signature;
mod target;

pub use call::{
    AnyBuffer, Argument, Arguments, Buffer, Compressed, CompressedBuffer, Csc, CscBuffer, Csr, CsrBuffer,
    DynamicFunction, Function, HostArgument, HostFunction, HostResults, Output, Results, Scalar, SparseIndex,
    SparseVector, SparseVectorBuffer, View, ViewMut,
};
pub use compiler::{Compiler, Format, Optimization};
pub use engine::Engine;
pub use lowering::{Lowering, Standard};
pub use signature::ElementType;
pub use target::Target;
#[cfg(feature = "cpu")]
pub(crate) use {lowering::avoid_crashes, message::located_message};
