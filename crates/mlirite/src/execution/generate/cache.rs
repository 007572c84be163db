//! The compile cache: one file for each artifact, named by a digest of all that affects the code.

use super::Artifact;
use crate::{
    Result,
    execution::{Compiler, Format, runtime},
    files,
    ir::Module,
    raw::llvm,
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The place of one artifact. The file is a checksum of the key and the contents, and then the contents.
pub struct Entry<'a> {
    directory: &'a Path,
    key: [u8; 32],
}

impl<'a> Entry<'a> {
    pub fn new(
        directory: &'a Path,
        compiler: &Compiler,
        module: &Module,
        format: Option<Format>,
        lowering: &str,
    ) -> Result<Self> {
        let Compiler { target, optimization, threads, line_tables, bindings, .. } = compiler;
        let versions = (env!("CARGO_PKG_VERSION"), llvm::version());
        let settings = format!("{:?}", (versions, target, optimization, threads, line_tables, bindings.keys(), format));
        let source = module.to_bytecode()?;
        let parts = [settings.as_bytes(), lowering.as_bytes(), &source];
        Ok(Self { directory, key: llvm::digest(parts.into_iter().chain(runtime::SOURCES.map(str::as_bytes))) })
    }

    /// Returns nothing if the entry is missing or damaged.
    pub fn read(&self) -> Option<Artifact> {
        let file = fs::read(self.path()).ok()?;
        let (checksum, contents) = file.split_first_chunk()?;
        (*checksum == self.checksum(contents)).then(|| Artifact::decode(contents))?
    }

    pub fn write(&self, artifact: &Artifact) -> Result<()> {
        fs::create_dir_all(self.directory).map_err(files::failure("create the cache", self.directory))?;
        let (path, contents) = (self.path(), artifact.encode());
        let file = [&self.checksum(&contents), contents.as_slice()].concat();
        files::replace(&path, &file, false).map_err(files::failure("write", &path))
    }

    fn checksum(&self, contents: &[u8]) -> [u8; 32] {
        llvm::digest([&self.key, contents])
    }

    fn path(&self) -> PathBuf {
        self.directory.join(hexadecimal(&self.key))
    }
}

pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
