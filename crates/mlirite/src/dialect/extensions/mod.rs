//! What each dialect's module has beyond its generated items: mostly functions that build regions from closures.
//!
//! They call the generated builders, and never build an operation in a second way.

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "quant")]
pub mod quant;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "sparse_tensor")]
pub mod sparse_tensor;
