//! Writes a type for each upstream pass.

use crate::Result;
use mlirite_ods::Tablegen;
use std::path::Path;

pub fn generate(_: &Tablegen, _: &Path, _: &Path) -> Result<()> {
    Ok(())
}
