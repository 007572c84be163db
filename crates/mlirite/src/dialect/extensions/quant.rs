//! Quantized types.
