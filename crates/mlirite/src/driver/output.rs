//! Where a tool's output goes.

use crate::{Result, files};
use std::{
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
        files::replace(path, bytes, false)
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(files::failure("write", path)(error)),
        _ => Ok(()),
    }
}
