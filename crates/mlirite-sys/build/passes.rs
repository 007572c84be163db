//! Writes the C++ that registers upstream's passes.

use crate::{Result, installation::Installation};

pub fn source(_: &Installation) -> Result<String> {
    Ok(String::new())
}
