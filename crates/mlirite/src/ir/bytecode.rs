//! MLIR's binary format.

use super::Module;
use crate::{Context, Error, Result};

impl<'c> Module<'c> {
    /// Verifies the module and returns it as bytecode.
    pub fn to_bytecode(&self) -> Result<Vec<u8>> {
        self.verify()?;
        self.context().capture("cannot write the module as bytecode", || self.live().bytecode())
    }

    /// Tells whether a file's bytes begin as bytecode does.
    pub fn is_bytecode(bytes: &[u8]) -> bool {
        bytes.starts_with(b"ML\xefR")
    }

    /// Reads and verifies bytecode. The name is for diagnostics.
    ///
    /// # Safety
    ///
    /// MLIR must have written these bytes. Its reader can crash or hang on damaged ones, and nothing limits their nesting.
    ///
    /// ```
    /// # use mlirite::{Context, ir::Module};
    /// # let context = Context::new();
    /// let module = Module::parse(&context, "func.func private @f()")?;
    /// let bytes = module.to_bytecode()?;
    /// // SAFETY: the bytes have just been written.
    /// let copy = unsafe { Module::from_bytecode(&context, &bytes, "f.mlirbc")? };
    /// assert_eq!(copy.to_string(), module.to_string());
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    pub unsafe fn from_bytecode(context: &'c Context, bytes: &[u8], name: &str) -> Result<Self> {
        if !Self::is_bytecode(bytes) {
            return Err(Error::new(format!("`{name}` is not MLIR bytecode")));
        }
        Self::read(context, bytes, name)
    }
}
