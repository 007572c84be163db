//! ORC, used as a linker that loads objects into this process.

use super::{c_string, check, machine::initialize_targets, new_buffer};
use crate::{Error, Result};
use mlirite_sys::llvm::*;
use std::{
    ffi::c_void,
    mem,
    path::Path,
    ptr,
    sync::{Arc, Mutex, PoisonError},
};

type Errors = Mutex<Vec<String>>;

/// Owns an `LLJIT`, and with it the code that it has loaded.
pub struct Jit {
    raw: LLVMOrcLLJITRef,
    /// The causes of a failed look-up, which ORC reports on the side.
    errors: Arc<Errors>,
}

// SAFETY: ORC guards its session with a lock, and ties it to no thread.
unsafe impl Send for Jit {}
// SAFETY: as above.
unsafe impl Sync for Jit {}

impl Jit {
    pub fn new() -> Result<Self> {
        unsafe extern "C" fn report(errors: *mut c_void, error: LLVMErrorRef) {
            // SAFETY: ORC hands over the error, with the pointer that we set.
            let (errors, result) = unsafe { (&*errors.cast::<Errors>(), check(error)) };
            errors.lock().unwrap_or_else(PoisonError::into_inner).extend(result.err().map(|error| error.to_string()));
        }
        initialize_targets();
        let (mut raw, errors) = (LLVMOrcLLJITRef::default(), Arc::<Errors>::default());
        // SAFETY: a null builder asks for the defaults. The list is dropped after the JIT.
        unsafe {
            check(LLVMOrcCreateLLJIT(&mut raw, LLVMOrcLLJITBuilderRef::default()))?;
            let session = LLVMOrcLLJITGetExecutionSession(raw);
            LLVMOrcExecutionSessionSetErrorReporter(session, report, Arc::as_ptr(&errors).cast_mut().cast());
        }
        Ok(Self { raw, errors })
    }

    /// Tells debuggers of the objects that are added from now on.
    pub fn register_with_debuggers(&self) -> Result<()> {
        // SAFETY: the JIT is alive.
        unsafe { check(LLVMOrcLLJITEnableDebugSupport(self.raw)) }
    }

    /// Makes the symbols of a shared library, or else of the process, available after those of earlier ones.
    ///
    /// Loading a library runs its initialisers, for which the caller vouches.
    pub fn search(&self, library: Option<&Path>) -> Result<()> {
        let path = library.map(|path| c_string(path.as_os_str().as_encoded_bytes())).transpose()?;
        let mut generator = LLVMOrcDefinitionGeneratorRef::default();
        // SAFETY: the filter is optional, and the JIT takes over the generator.
        unsafe {
            let (prefix, filter, data) = (LLVMOrcLLJITGetGlobalPrefix(self.raw), ptr::null(), ptr::null_mut());
            check(match &path {
                Some(path) => LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(
                    &mut generator,
                    path.as_ptr(),
                    prefix,
                    filter,
                    data,
                ),
                None => LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(&mut generator, prefix, filter, data),
            })?;
            LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(self.raw), generator);
        }
        Ok(())
    }

    /// Adds an object, which is linked when one of its symbols is first needed.
    pub fn add(&self, object: &[u8]) -> Result<()> {
        // SAFETY: the JIT takes over the buffer.
        unsafe { check(LLVMOrcLLJITAddObjectFile(self.raw, LLVMOrcLLJITGetMainJITDylib(self.raw), new_buffer(object))) }
    }

    pub fn address(&self, symbol: &str) -> Result<usize> {
        let (symbol, mut address) = (c_string(symbol)?, 0);
        // SAFETY: it writes the address.
        let result = unsafe { check(LLVMOrcLLJITLookup(self.raw, &mut address, symbol.as_ptr())) };
        result.map(|()| address as usize).map_err(|error| {
            let causes = mem::take(&mut *self.errors.lock().unwrap_or_else(PoisonError::into_inner));
            causes.into_iter().next().map_or(error, Error::new)
        })
    }
}

impl Drop for Jit {
    fn drop(&mut self) {
        // SAFETY: we own the JIT. No one is left to hear of an error.
        let _ = unsafe { check(LLVMOrcDisposeLLJIT(self.raw)) };
    }
}
