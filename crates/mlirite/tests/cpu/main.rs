//! The `cpu` pipeline, from text to results.
#![cfg(feature = "cpu")]
#![allow(
    unsafe_code,
    clippy::undocumented_unsafe_blocks,
    reason = "each test calls only the kernels that it spells out"
)]

mod agreement;
mod chains;
mod crashes;
mod elementwise;
mod indexing;
mod matmul;
mod memory;
mod programs;
mod sparse;
mod support;
