//! Writes a file whole or not at all.

use crate::{Error, Result};
use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

/// Replaces a file in one step. The path `-` is standard output, where a reader that has gone away is no error.
///
/// The file keeps its permissions, a link is followed, and a device or a pipe is written to as it is.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    let outcome = if path == Path::new("-") {
        io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
    } else {
        write_file(path, bytes)
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write `{}`: {error}", path.display())))
        }
        _ => Ok(()),
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        Ok(old) => (path.canonicalize()?, Some(old.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error),
    };
    // Unlike tempfile's own, this file has the permissions of any other new one.
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}
