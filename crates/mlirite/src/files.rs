//! Writes a file whole or not at all.

use crate::Error;
use std::{
    fs::{self, OpenOptions},
    hash::{BuildHasher, RandomState},
    io::{self, ErrorKind, Write},
    os::unix::fs::OpenOptionsExt,
    path::Path,
};

pub fn failure(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::new(format!("cannot {action} `{}`: {error}", path.display()))
}

/// Replaces a file in one step. A link is followed, and a device or a pipe is written to as it is.
///
/// The file keeps its permissions, unless it is to be executable.
pub fn replace(path: &Path, contents: &[u8], is_executable: bool) -> io::Result<()> {
    let (path, permissions) = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fs::write(path, contents),
        Ok(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        Ok(old) => (path.canonicalize()?, (!is_executable).then(|| old.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => (path.into(), None),
        Err(error) => return Err(error),
    };
    let (draft, mode) = (path.with_file_name(unique_name()), if is_executable { 0o777 } else { 0o666 });
    let mut file = OpenOptions::new().write(true).create_new(true).mode(mode).open(&draft)?;
    permissions
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .and_then(|()| file.write_all(contents))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Returns a name for a temporary file. The `tempfile` crate would add seconds to every user's first build.
pub fn unique_name() -> String {
    format!(".mlirite-{:016x}", RandomState::new().hash_one(std::process::id()))
}
