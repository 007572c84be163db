//! Sparse encodings, and operations on the elements of sparse tensors.

mod binary;
mod encoding;

pub use self::{binary::*, encoding::*};
