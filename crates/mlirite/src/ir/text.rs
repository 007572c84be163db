//! Readies text for MLIR's parser.

use crate::Result;

/// Returns the text as the parser may be given it.
pub(super) fn prepare<'t>(text: &'t str, _name: &str) -> Result<&'t [u8]> {
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes())
}
