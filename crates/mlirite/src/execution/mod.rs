//! Compiles modules to native code, and calls it.
