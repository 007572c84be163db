//! The bridge for dialects that are defined at run time.
