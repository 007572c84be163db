//! Reads the module that a subcommand works on.

use mlirite::{Context, Result, driver::Input, ir::Module};
use std::path::Path;

/// Reads text or bytecode from a file, or from standard input if the path is `-`.
pub fn load<'c>(path: &Path, context: &'c Context) -> Result<Module<'c>> {
    crate::stage("reading the input");
    #[allow(unsafe_code)]
    // SAFETY: a fault in the reader ends nothing but this command, which then says so.
    let input = unsafe { Input::read(path)?.trust() };
    if let Some(size) = input.bytecode_size() {
        crate::bytecode_stage(size);
    }
    let module = input.parse(context);
    crate::stage("working on the input");
    module
}
