//! Sparse encodings, and operations on the elements of sparse tensors.

mod binary;
mod encoding;

#[allow(unused_imports)]
pub use self::{binary::*, encoding::*};
