//! Sparse encodings.
