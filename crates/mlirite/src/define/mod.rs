//! Dialects that are defined in Rust.
