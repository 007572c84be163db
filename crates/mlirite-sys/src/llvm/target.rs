//! `Target.h` and `TargetMachine.h`.

use super::*;

/// Receives the name of a feature, and whether it is on.
pub type MliriteFeatureCallback = unsafe extern "C" fn(*const c_char, bool, *mut c_void);

unsafe extern "C" {
    pub fn mliriteInitializeHostTarget();
    #[cfg(feature = "all-targets")]
    pub fn mliriteInitializeAllTargets();
    pub fn mliriteTargetHasProcessor(target: LLVMTargetRef, triple: *const c_char, cpu: *const c_char) -> bool;
    pub fn mliriteTargetListFeatures(
        target: LLVMTargetRef,
        triple: *const c_char,
        cpu: *const c_char,
        features: *const c_char,
        receive: MliriteFeatureCallback,
        data: *mut c_void,
    );

    pub fn LLVMGetDefaultTargetTriple() -> *mut c_char;
    pub fn LLVMNormalizeTargetTriple(triple: *const c_char) -> *mut c_char;
    pub fn LLVMGetHostCPUName() -> *mut c_char;
    pub fn LLVMGetHostCPUFeatures() -> *mut c_char;
    pub fn LLVMGetTargetFromTriple(
        triple: *const c_char,
        target: *mut LLVMTargetRef,
        message: *mut *mut c_char,
    ) -> LLVMBool;
    pub fn LLVMCreateTargetMachine(
        target: LLVMTargetRef,
        triple: *const c_char,
        cpu: *const c_char,
        features: *const c_char,
        level: c_int,
        relocation: c_int,
        code_model: c_int,
    ) -> LLVMTargetMachineRef;
    pub fn LLVMDisposeTargetMachine(machine: LLVMTargetMachineRef);
    pub fn LLVMCreateTargetDataLayout(machine: LLVMTargetMachineRef) -> LLVMTargetDataRef;
    pub fn LLVMCopyStringRepOfTargetData(layout: LLVMTargetDataRef) -> *mut c_char;
    pub fn LLVMPointerSize(layout: LLVMTargetDataRef) -> c_uint;
    pub fn LLVMDisposeTargetData(layout: LLVMTargetDataRef);
    pub fn LLVMGetModuleDataLayout(module: LLVMModuleRef) -> LLVMTargetDataRef;
    pub fn LLVMABISizeOfType(layout: LLVMTargetDataRef, type_: LLVMTypeRef) -> u64;
    pub fn LLVMTargetMachineEmitToMemoryBuffer(
        machine: LLVMTargetMachineRef,
        module: LLVMModuleRef,
        file_type: c_int,
        message: *mut *mut c_char,
        output: *mut LLVMMemoryBufferRef,
    ) -> LLVMBool;

    pub fn mliriteModuleOptimize(module: LLVMModuleRef, level: c_uint, machine: LLVMTargetMachineRef) -> LLVMErrorRef;
}
