//! Conversions to and from the handles of MLIR's C API.
