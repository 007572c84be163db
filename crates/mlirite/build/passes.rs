//! Writes `passes.rs`, with a type for each enabled pass, and `pass_symbols.rs`, which declares their C functions.

use crate::{Result, has_feature};
use mlirite_ods::passes::{self, Pass};
use std::{fs, path::Path};

pub fn write(all: Vec<Pass>, output: &Path) -> Result<()> {
    let (enabled, disabled): (Vec<_>, Vec<_>) = all.into_iter().partition(|pass| pass.is_enabled(&has_feature));
    fs::write(output.join("pass_symbols.rs"), passes::emit::symbols(&enabled))?;
    Ok(fs::write(output.join("passes.rs"), passes::emit::types(&enabled, &disabled))?)
}
