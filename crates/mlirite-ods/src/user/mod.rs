//! Users' own dialects.
