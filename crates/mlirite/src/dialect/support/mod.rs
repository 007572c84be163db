//! All that generated code calls. It names nothing else, so that no item of a dialect can clash with what it needs.

mod case;
mod create;
mod derive;
mod draft;
mod fields;
mod infer;
mod macros;
mod mixed;
mod parts;
mod runs;
mod state;

pub(crate) use parts::Parts;
pub use {
    crate::{
        __enumeration as enumeration, __flags as flags, __view as view, Builder, Context, Result,
        definition::{DialectDefinition, EnumerationDefinition, OperationDefinition},
        ir::{
            AffineMap, Attribute, BlockRef, Enumeration, Instance, IntoAttribute, List, Location, Operation,
            OperationRef, Region, RegionRef, StringAttribute, SymbolAttribute, Type, TypedOperation, Value, Values,
            kind, write_case,
        },
    },
    case::AnyCase,
    draft::Draft,
    fields::{Fields, fields},
    mixed::{Mixed, MixedList},
    state::{Provided, Set, Unset, Vacant},
    std::{marker::PhantomData, option::Option, vec::Vec},
};

/// What the table of a dialect's operations is written with.
pub mod table {
    pub use crate::definition::{Arity, Derivation, Field, Role, Signedness, Storage, operation};
}
