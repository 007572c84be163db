//! The layer over LLVM's C API: modules, target machines and the JIT linker.

mod fatal;
mod global;
mod jit;
mod machine;
mod module;

pub use fatal::Worker;
pub use global::{Global, Linkage};
pub use jit::Jit;
pub use machine::{Backend, Machine, host_processor, host_triple, normalize_triple};
pub use module::{Context, Module};

use crate::{Error, Result};
use mlirite_sys::llvm::*;
use std::{
    ffi::{CStr, CString, c_char},
    slice,
};

/// Returns the version of the linked LLVM.
pub fn version() -> [u32; 3] {
    let [mut major, mut minor, mut patch] = [0; 3];
    // SAFETY: it writes three numbers.
    unsafe { LLVMGetVersion(&mut major, &mut minor, &mut patch) };
    [major, minor, patch]
}

/// Hashes a list of byte strings with BLAKE3, so that no two lists share a digest.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> [u8; 32] {
    let (mut hasher, mut digest) = (Blake3Hasher([0; _]), [0; 32]);
    // SAFETY: the hasher has the size of LLVM's, and each pointer comes with its length.
    unsafe {
        llvm_blake3_hasher_init(&mut hasher);
        for part in parts {
            for bytes in [&part.len().to_le_bytes(), part] {
                llvm_blake3_hasher_update(&mut hasher, bytes.as_ptr().cast(), bytes.len());
            }
        }
        llvm_blake3_hasher_finalize(&hasher, digest.as_mut_ptr(), digest.len());
    }
    digest
}

fn c_string(text: impl AsRef<[u8]>) -> Result<CString> {
    let text = text.as_ref();
    CString::new(text).map_err(|_| Error::new(format!("`{}` holds a NUL", text.escape_ascii())))
}

/// Copies and frees a message that LLVM allocated.
unsafe fn take_message(message: *mut c_char) -> String {
    // SAFETY: the caller hands over a string that ends in NUL.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}

/// Consumes an error, which is null for success.
unsafe fn check(error: LLVMErrorRef) -> Result<()> {
    if error.0.is_null() {
        return Ok(());
    }
    // SAFETY: the caller hands over the error, which getting its message frees.
    unsafe {
        let message = LLVMGetErrorMessage(error);
        let error = Error::new(CStr::from_ptr(message).to_string_lossy());
        LLVMDisposeErrorMessage(message);
        Err(error)
    }
}

/// Copies bytes into a buffer, which the caller must hand to LLVM.
fn new_buffer(bytes: &[u8]) -> LLVMMemoryBufferRef {
    // SAFETY: the pointer comes with its length.
    unsafe { LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.as_ptr().cast(), bytes.len(), c"mlirite".as_ptr()) }
}

/// Copies and frees a buffer.
unsafe fn take_buffer(buffer: LLVMMemoryBufferRef) -> Vec<u8> {
    // SAFETY: the caller hands over the buffer.
    unsafe {
        let bytes = slice::from_raw_parts(LLVMGetBufferStart(buffer).cast(), LLVMGetBufferSize(buffer)).to_vec();
        LLVMDisposeMemoryBuffer(buffer);
        bytes
    }
}
