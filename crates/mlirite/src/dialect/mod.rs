//! A module for each enabled dialect, generated from MLIR's own definitions.
//!
//! For an operation such as `arith.addi`, its dialect's module has:
//!
//! | item | what it is |
//! |---|---|
//! | `addi(builder, lhs, rhs)` | inserts one in a single line, and returns its value |
//! | `AddIOperationBuilder` | sets any field, in any order; `build` compiles only once the required ones are set |
//! | `AddIOperation` | owns one that is in no block |
//! | `AddIOperationRef` | a handle to one, with a getter and a setter for each field |
//!
//! The modules are generated from the MLIR that you have installed. Pages that were built without one, as on docs.rs, lack
//! them and the upstream passes: `cargo doc --open` in your own crate shows all that its features enable.
//!
//! A name that is a Rust keyword gets an underscore, as in `func::return_`.
//!
//! ```
//! use mlirite::{Context, dialect::arith::{self, AddIOperation, IntegerOverflowFlags}, ir::Module};
//!
//! let context = Context::new();
//! let module = Module::new(&context);
//! let b = module.builder();
//! let one = arith::constant(b, 1);
//! let two = AddIOperation::at(b).lhs(one).rhs(one).overflow_flags(IntegerOverflowFlags::NSW).insert(b);
//! assert!(module.to_string().contains("arith.addi %c1_i32, %c1_i32 overflow<nsw> : i32"));
//! ```

#[cfg(not(mlir = "absent"))]
mod extensions;
mod parametric;
#[doc(hidden)]
pub mod support;

pub use support::{Mixed, MixedList, Set, Unset};

macro_rules! dialect_module {
    ($(#[$meta:meta])* $name:ident, $file:literal, $($extension:item)?) => {
        $(#[$meta])*
        // The names and the prose are MLIR's.
        #[allow(non_camel_case_types, rustdoc::all, clippy::all)]
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), $file));
            $(#[allow(unused_imports)] $extension)?
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
