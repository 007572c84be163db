//! Passes and pipelines.
