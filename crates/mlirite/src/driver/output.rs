//! Writes a file whole or not at all.

use crate::{Error, Result};
use std::{
    io::{self, Write},
    path::Path,
};

/// Replaces a file in one step. The path `-` is standard output, where a reader that has gone away is no error.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if path == Path::new("-") {
            return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        }
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    match write() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write `{}`: {error}", path.display())))
        }
        _ => Ok(()),
    }
}
