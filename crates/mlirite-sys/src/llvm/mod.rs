//! The part of LLVM's C API that generates, links and loads code. It is documented in the `llvm-c` headers.

mod ir;
mod orc;
mod target;

use std::ffi::{c_char, c_int, c_uint, c_void};
pub use {ir::*, orc::*, target::*};

macro_rules! references {
    ($($name:ident)*) => {$(
        /// An opaque reference, null when absent.
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
        pub struct $name(pub *mut c_void);
    )*};
}

references! {
    LLVMAttributeRef LLVMBasicBlockRef LLVMComdatRef LLVMContextRef LLVMDiagnosticInfoRef LLVMErrorRef
    LLVMMemoryBufferRef LLVMModuleRef LLVMOrcDefinitionGeneratorRef LLVMOrcExecutionSessionRef LLVMOrcJITDylibRef
    LLVMOrcLLJITBuilderRef LLVMOrcLLJITRef LLVMTargetDataRef LLVMTargetMachineRef
    LLVMTargetRef LLVMTypeRef LLVMUseRef LLVMValueRef
}

/// Zero for false. As a result it mostly means failure.
pub type LLVMBool = c_int;

/// Room for a `llvm_blake3_hasher`.
#[repr(C, align(8))]
pub struct Blake3Hasher(pub [u8; 1912]);

unsafe extern "C" {
    pub fn LLVMGetVersion(major: *mut c_uint, minor: *mut c_uint, patch: *mut c_uint);
    pub fn LLVMInstallFatalErrorHandler(handler: unsafe extern "C" fn(*const c_char));
    pub fn LLVMDisposeMessage(message: *mut c_char);
    pub fn LLVMGetErrorMessage(error: LLVMErrorRef) -> *mut c_char;
    pub fn LLVMDisposeErrorMessage(message: *mut c_char);
    pub fn LLVMCreateMemoryBufferWithMemoryRangeCopy(
        data: *const c_char,
        length: usize,
        name: *const c_char,
    ) -> LLVMMemoryBufferRef;
    pub fn LLVMGetBufferStart(buffer: LLVMMemoryBufferRef) -> *const c_char;
    pub fn LLVMGetBufferSize(buffer: LLVMMemoryBufferRef) -> usize;
    pub fn LLVMDisposeMemoryBuffer(buffer: LLVMMemoryBufferRef);
    pub fn llvm_blake3_hasher_init(hasher: *mut Blake3Hasher);
    pub fn llvm_blake3_hasher_update(hasher: *mut Blake3Hasher, input: *const c_void, length: usize);
    pub fn llvm_blake3_hasher_finalize(hasher: *const Blake3Hasher, output: *mut u8, length: usize);
}
