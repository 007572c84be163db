//! Writing files so that a failure leaves nothing behind.

use crate::{Error, Result};
use std::{
    fs::{self, DirBuilder, OpenOptions},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

pub fn failure(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::new(format!("cannot {action} `{}`: {error}", path.display()))
}

/// Replaces a file in one step. A link is followed, and a device or a pipe is written to.
pub fn replace(path: &Path, contents: &[u8], is_executable: bool) -> Result<()> {
    let write = || {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, contents);
        }
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let draft = destination.with_file_name(unique_name());
        let mode = if is_executable { 0o777 } else { 0o666 };
        let mut file = OpenOptions::new().write(true).create_new(true).mode(mode).open(&draft)?;
        let result = file.write_all(contents).and_then(|()| fs::rename(&draft, destination));
        result.inspect_err(|_| drop(fs::remove_file(&draft)))
    };
    write().map_err(failure("write", path))
}

/// A private directory that is removed with all that it holds.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        let path = std::env::temp_dir().join(unique_name());
        DirBuilder::new().mode(0o700).create(&path).map_err(failure("create", &path))?;
        Ok(Self(path))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn unique_name() -> String {
    format!(".mlirite-{:016x}", RandomState::new().hash_one(std::process::id()))
}
