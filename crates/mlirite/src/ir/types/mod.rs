//! Types.

mod composite;
mod depth;
mod float;
mod memo;
mod memref;
mod scalar;
mod shaped;

pub use self::{composite::*, float::*, memref::*, scalar::*, shaped::*};

pub(crate) use memo::{Constructor, Few, Memo};

use super::{Location, Subtype, text};
use crate::{Context, Result, raw};

uniqued! {
    /// A type of any kind. [`cast`](Self::cast) gives the kind's own methods.
    ///
    /// Its constructors panic on a type that MLIR refuses. Those of each kind return the error instead.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{TensorType, Type}};
    /// let context = Context::new();
    /// let matrix = Type::tensor([None, Some(4)], Type::f32(&context));
    /// assert_eq!(matrix.to_string(), "tensor<?x4xf32>");
    /// assert_eq!(matrix.cast::<TensorType>().unwrap().shape(), [None, Some(4)]);
    /// ```
    Type
}

impl<'c> Type<'c> {
    /// Parses a type.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        let text = text::prepare(text, "<type>")?;
        context.capture("cannot parse the type", || Some(Self::wrap(context, raw::Type::parse(context.raw(), text)?)))
    }

    base_methods! {
        /// Converts to a kind of type, if it is one.
        Type, types
    }

    /// Makes a type with one of MLIR's constructors that verify their arguments.
    pub(crate) fn checked(
        context: &'c Context,
        create: impl FnOnce(raw::Location) -> Option<raw::Type>,
    ) -> Result<Self> {
        Self::nested(context, context.capture("", || create(Location::unknown(context).raw))?)
    }

    /// Returns a type that the context keeps in a place of its own.
    #[inline(always)]
    fn scalar(context: &'c Context, place: usize, make: impl FnOnce(raw::Context) -> raw::Type) -> Self {
        let slot = &context.memo().scalars[place];
        if let Some(raw) = slot.get() {
            return Self { raw, context };
        }
        std::hint::cold_path();
        let raw = make(context.raw());
        slot.set(Some(raw));
        Self { raw, context }
    }
}
