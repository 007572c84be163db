//! The types and attributes that dialects define.
