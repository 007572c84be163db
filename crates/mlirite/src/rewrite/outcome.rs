//! What a pattern returns.

use crate::{
    Result,
    ir::{OperationRef, TypedOperation, Value, Values},
};
use std::slice;

/// What a pattern may return.
///
/// | it returns | the driver |
/// |---|---|
/// | a value, a list of values, or an operation for its results | replaces the matched operation with them |
/// | `()` | keeps whatever edits the pattern made; if it made none, it did not match |
/// | `None` | tries the next pattern; this one must not have changed anything |
/// | `Err` | stops, and returns the error |
///
/// `Some` and `Ok` may wrap any of these.
#[diagnostic::on_unimplemented(
    message = "a pattern cannot return `{Self}`",
    note = "it may return values, an operation or `()`, also inside an `Option` or a `mlirite::Result`"
)]
pub trait Outcome<'c> {
    #[doc(hidden)]
    fn into_verdict(self) -> Result<Verdict<'c>>;
}

#[doc(hidden)]
pub enum Verdict<'c> {
    Declined,
    Done,
    One(Value<'c>),
    Many(Vec<Value<'c>>),
}

impl<'c> Verdict<'c> {
    /// Returns what replaces the operation, if anything does.
    pub(super) fn replacement(&self) -> Option<&[Value<'c>]> {
        match self {
            Self::Declined | Self::Done => None,
            Self::One(value) => Some(slice::from_ref(value)),
            Self::Many(values) => Some(values),
        }
    }
}

macro_rules! outcomes {
    ($([$($generics:tt)*] $outcome:ty, |$this:pat_param| $verdict:expr;)*) => {$(
        impl<'c, $($generics)*> Outcome<'c> for $outcome {
            #[inline]
            fn into_verdict(self) -> Result<Verdict<'c>> {
                let $this = self;
                $verdict
            }
        }
    )*};
}

outcomes! {
    [] (), |()| Ok(Verdict::Done);
    [] Value<'c>, |value| Ok(Verdict::One(value));
    [] Vec<Value<'c>>, |values| Ok(Verdict::Many(values));
    [const N: usize] [Value<'c>; N], |values| Vec::from(values).into_verdict();
    [] Values<'c>, |values| values.to_vec().into_verdict();
    [] OperationRef<'c>, |operation| operation.results().into_verdict();
    [T: TypedOperation<'c>] T, |operation| OperationRef::into_verdict(*operation);
    [T: Outcome<'c>] Option<T>, |outcome| outcome.map_or(Ok(Verdict::Declined), T::into_verdict);
    [T: Outcome<'c>] Result<T>, |outcome| outcome?.into_verdict();
}
