//! Passes and their options.
