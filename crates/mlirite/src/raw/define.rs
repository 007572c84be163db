//! Dialects that are defined at run time.
