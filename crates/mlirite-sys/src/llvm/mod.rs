//! LLVM's C API.
