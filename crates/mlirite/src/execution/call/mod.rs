//! Calls between Rust and compiled code.
//!
//! A function of a few plain numbers is called directly. Any other call goes through a *frame*: Rust writes the
//! arguments into memory, and a small generated *adapter* loads them, calls the function and stores the results there.

mod adapter;
mod buffer;
mod dense;
mod dynamic;
mod frame;
mod function;
mod host;
#[cfg(feature = "ndarray")]
mod ndarray;
mod scalar;
mod sparse;
#[cfg(feature = "sprs")]
mod sprs;
mod traits;
mod view;

pub use adapter::{host_stub, thunk};
pub use buffer::{AnyBuffer, Buffer};
pub use dynamic::DynamicFunction;
pub use function::{Entry, Function};
pub use host::{Binding, Bound, HostArgument, HostFunction, HostResults};
pub use scalar::Scalar;
pub use sparse::{
    Compressed, CompressedBuffer, Csc, CscBuffer, Csr, CsrBuffer, SparseIndex, SparseVector, SparseVectorBuffer,
};
pub use traits::{Argument, Arguments, Output, Results};
pub use view::{View, ViewMut};

use frame::Frame;
use traits::{Fit, Misfit};
