//! The bridge for folding.
