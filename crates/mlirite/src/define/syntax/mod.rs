//! Prints and parses a defined dialect's operations, types and attributes by their formats. MLIR calls this.

mod operation;
mod parse;
mod print;
