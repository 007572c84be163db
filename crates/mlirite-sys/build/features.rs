//! The Cargo features, less the dialects that the installed MLIR lacks.

use crate::Result;
use std::env;

/// Each dialect that came after the oldest supported MLIR, and the version that brought it.
const LATER_DIALECTS: &[(&str, u32)] = &[("shard", 22), ("wasmssa", 22)];

/// The features that take effect with one version of MLIR.
pub struct Features {
    pub version: u32,
}

impl Features {
    /// Fails if a dialect that this version lacks was asked for by name. `all-dialects` means all that it has.
    pub fn new(version: u32) -> Result<Self> {
        match LATER_DIALECTS.iter().find(|&&(name, since)| version < since && is_requested(name)) {
            Some((name, since)) if !is_requested("all-dialects") => {
                Err(format!("mlirite's feature `{name}` needs MLIR {since}, but this is MLIR {version}").into())
            }
            _ => Ok(Self { version }),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        is_requested(name) && !LATER_DIALECTS.iter().any(|&(dialect, since)| dialect == name && self.version < since)
    }

    pub fn has_all(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.has(name))
    }
}

fn is_requested(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase().replace('-', "_"))).is_some()
}
