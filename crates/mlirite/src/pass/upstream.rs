//! The generated type of each enabled upstream pass.

// The prose comes from MLIR's definitions, which are not written for rustdoc.
#![allow(rustdoc::all, clippy::doc_lazy_continuation, clippy::doc_overindented_list_items)]

use super::{
    PassManager,
    definition::{Anchor, Arity, Definition, Kind, OptionDefinition},
    inner,
    invocation::Invocation,
    step::Action,
};
use crate::raw::{
    self,
    pass::{Source, symbols},
};
use std::fmt;

// With `inline`, only the passes that a program uses are compiled to machine code.
macro_rules! pass_type {
    ($(#[$meta:meta])* $name:ident($definition:ident) { $($setters:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name(Invocation);

        impl $name {
            /// Creates the pass with MLIR's default options.
            #[inline]
            pub fn new() -> Self {
                Self(Invocation::new(&$definition))
            }

            $($setters)*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        impl From<$name> for PassManager<'_> {
            #[inline]
            fn from(pass: $name) -> Self {
                Self::single(Action::Native(pass.0))
            }
        }
    };
}

macro_rules! choice_type {
    ($name:ident { $($(#[$meta:meta])* $variant:ident = $word:literal,)* }) => {
        /// The values of an option of an upstream pass.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        pub enum $name {
            $($(#[$meta])* $variant,)*
        }

        impl fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(match self { $(Self::$variant => $word,)* })
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/passes.rs"));

/// Lets MLIR itself find every enabled pass by name, as `inline` and `transform.apply_registered_pass` do.
pub(crate) fn register_upstream() {
    raw::pass::register(ENABLED.iter().map(|definition| definition.source));
}
