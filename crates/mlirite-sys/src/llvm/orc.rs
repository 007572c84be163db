//! `Orc.h` and `LLJIT.h`.

use super::*;

/// Receives an error that no call is there to return, and owns it.
pub type LLVMOrcErrorReporterFunction = unsafe extern "C" fn(*mut c_void, LLVMErrorRef);

unsafe extern "C" {
    pub fn LLVMOrcCreateLLJIT(jit: *mut LLVMOrcLLJITRef, builder: LLVMOrcLLJITBuilderRef) -> LLVMErrorRef;
    pub fn LLVMOrcDisposeLLJIT(jit: LLVMOrcLLJITRef) -> LLVMErrorRef;
    #[cfg_attr(mlir = "21", link_name = "mliriteJitEnableDebugSupport")]
    pub fn LLVMOrcLLJITEnableDebugSupport(jit: LLVMOrcLLJITRef) -> LLVMErrorRef;
    pub fn LLVMOrcLLJITGetExecutionSession(jit: LLVMOrcLLJITRef) -> LLVMOrcExecutionSessionRef;
    pub fn LLVMOrcLLJITGetMainJITDylib(jit: LLVMOrcLLJITRef) -> LLVMOrcJITDylibRef;
    pub fn LLVMOrcLLJITGetGlobalPrefix(jit: LLVMOrcLLJITRef) -> c_char;
    pub fn LLVMOrcLLJITAddObjectFile(
        jit: LLVMOrcLLJITRef,
        library: LLVMOrcJITDylibRef,
        object: LLVMMemoryBufferRef,
    ) -> LLVMErrorRef;
    pub fn LLVMOrcLLJITLookup(jit: LLVMOrcLLJITRef, address: *mut u64, name: *const c_char) -> LLVMErrorRef;
    pub fn LLVMOrcExecutionSessionSetErrorReporter(
        session: LLVMOrcExecutionSessionRef,
        reporter: LLVMOrcErrorReporterFunction,
        data: *mut c_void,
    );
    pub fn LLVMOrcJITDylibAddGenerator(library: LLVMOrcJITDylibRef, generator: LLVMOrcDefinitionGeneratorRef);
    pub fn LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(
        generator: *mut LLVMOrcDefinitionGeneratorRef,
        path: *const c_char,
        global_prefix: c_char,
        filter: *const c_void,
        filter_data: *mut c_void,
    ) -> LLVMErrorRef;
    pub fn LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(
        generator: *mut LLVMOrcDefinitionGeneratorRef,
        global_prefix: c_char,
        filter: *const c_void,
        filter_data: *mut c_void,
    ) -> LLVMErrorRef;
}
