//! Shows errors to the user of a command.

use crate::Error;

/// Writes an error to standard error.
pub fn report(error: &Error) {
    eprintln!("{error}");
}
