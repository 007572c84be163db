//! Rewrite patterns and dialect conversion.
