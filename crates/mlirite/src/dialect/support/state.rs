//! The states of a builder's fields.

/// The state of a builder's field that has been set.
#[derive(Debug)]
pub enum Set {}

/// The state of a builder's field that has not been set.
#[derive(Debug)]
pub enum Unset {}

/// The state that a required field needs for `build`. `F` names the field in the compiler's message.
#[diagnostic::on_unimplemented(
    message = "the required field `{F}` is not set",
    label = "the operation is incomplete",
    note = "call its setter before building"
)]
pub trait Provided<F> {}

#[diagnostic::do_not_recommend]
impl<F> Provided<F> for Set {}

/// The state that a field needs for its setter.
#[diagnostic::on_unimplemented(message = "the field `{F}` is already set", label = "this sets it a second time")]
pub trait Vacant<F> {}

#[diagnostic::do_not_recommend]
impl<F> Vacant<F> for Unset {}
