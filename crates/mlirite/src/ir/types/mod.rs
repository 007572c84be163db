//! Types.

mod function;
mod scalar;
mod shaped;

pub use self::{function::*, scalar::*, shaped::*};

use super::{Subtype, text};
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

    /// Converts to a kind of type, if it is one.
    #[inline]
    pub fn cast<T: Subtype<Self>>(self) -> Option<T> {
        T::from_base(self)
    }

    /// Tells whether it is of a kind.
    #[inline]
    pub fn is<T: Subtype<Self>>(self) -> bool {
        self.cast::<T>().is_some()
    }
}
