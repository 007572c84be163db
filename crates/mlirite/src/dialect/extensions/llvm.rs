//! Types and attributes of the `llvm` dialect that cannot be generated.
