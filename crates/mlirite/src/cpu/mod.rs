//! Takes tensor, linalg, vector and sparse code to native code for a CPU.
