//! `Core.h`, the readers and writers, `Linker.h`, and MLIR's translation.

use super::*;
use crate::{MlirContext, MlirOperation};

/// Receives a diagnostic.
pub type LLVMDiagnosticHandler = unsafe extern "C" fn(LLVMDiagnosticInfoRef, *mut c_void);

unsafe extern "C" {
    pub fn mliriteContextRegisterTranslations(context: MlirContext);
    pub fn mlirTranslateModuleToLLVMIR(module: MlirOperation, context: LLVMContextRef) -> LLVMModuleRef;

    pub fn LLVMContextCreate() -> LLVMContextRef;
    pub fn LLVMContextDispose(context: LLVMContextRef);
    pub fn LLVMContextSetDiagnosticHandler(context: LLVMContextRef, handler: LLVMDiagnosticHandler, data: *mut c_void);
    pub fn LLVMGetDiagInfoDescription(diagnostic: LLVMDiagnosticInfoRef) -> *mut c_char;
    pub fn LLVMGetDiagInfoSeverity(diagnostic: LLVMDiagnosticInfoRef) -> c_int;

    pub fn LLVMDisposeModule(module: LLVMModuleRef);
    pub fn LLVMSetTarget(module: LLVMModuleRef, triple: *const c_char);
    pub fn LLVMGetModuleInlineAsm(module: LLVMModuleRef, length: *mut usize) -> *const c_char;
    pub fn LLVMPrintModuleToString(module: LLVMModuleRef) -> *mut c_char;
    pub fn LLVMParseIRInContext(
        context: LLVMContextRef,
        text: LLVMMemoryBufferRef,
        module: *mut LLVMModuleRef,
        message: *mut *mut c_char,
    ) -> LLVMBool;
    pub fn LLVMWriteBitcodeToMemoryBuffer(module: LLVMModuleRef) -> LLVMMemoryBufferRef;
    pub fn LLVMGetBitcodeModuleInContext2(
        context: LLVMContextRef,
        bitcode: LLVMMemoryBufferRef,
        module: *mut LLVMModuleRef,
    ) -> LLVMBool;
    pub fn LLVMLinkModules2(destination: LLVMModuleRef, source: LLVMModuleRef) -> LLVMBool;

    pub fn LLVMGetFirstFunction(module: LLVMModuleRef) -> LLVMValueRef;
    pub fn LLVMGetNextFunction(function: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMGetNamedFunctionWithLength(module: LLVMModuleRef, name: *const c_char, length: usize) -> LLVMValueRef;
    pub fn LLVMGetFirstGlobal(module: LLVMModuleRef) -> LLVMValueRef;
    pub fn LLVMGetNextGlobal(variable: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMGetNamedGlobalWithLength(module: LLVMModuleRef, name: *const c_char, length: usize) -> LLVMValueRef;
    pub fn LLVMGetFirstGlobalAlias(module: LLVMModuleRef) -> LLVMValueRef;
    pub fn LLVMGetFirstGlobalIFunc(module: LLVMModuleRef) -> LLVMValueRef;

    pub fn LLVMGetValueName2(value: LLVMValueRef, length: *mut usize) -> *const c_char;
    pub fn LLVMSetValueName2(value: LLVMValueRef, name: *const c_char, length: usize);
    pub fn LLVMIsDeclaration(global: LLVMValueRef) -> LLVMBool;
    pub fn LLVMIsGlobalConstant(variable: LLVMValueRef) -> LLVMBool;
    pub fn LLVMSetInitializer(variable: LLVMValueRef, value: LLVMValueRef);
    pub fn mliriteFunctionDeleteBody(function: LLVMValueRef);
    pub fn LLVMGetLinkage(global: LLVMValueRef) -> c_int;
    pub fn LLVMSetLinkage(global: LLVMValueRef, linkage: c_int);
    pub fn LLVMSetVisibility(global: LLVMValueRef, visibility: c_int);
    pub fn LLVMGetComdat(global: LLVMValueRef) -> LLVMComdatRef;
    pub fn LLVMGlobalGetValueType(global: LLVMValueRef) -> LLVMTypeRef;
    pub fn LLVMGetFunctionCallConv(function: LLVMValueRef) -> c_uint;
    pub fn LLVMGetEnumAttributeKindForName(name: *const c_char, length: usize) -> c_uint;
    pub fn LLVMCreateEnumAttribute(context: LLVMContextRef, kind: c_uint, value: u64) -> LLVMAttributeRef;
    pub fn LLVMAddAttributeAtIndex(function: LLVMValueRef, index: c_uint, attribute: LLVMAttributeRef);
    pub fn LLVMAddCallSiteAttribute(call: LLVMValueRef, index: c_uint, attribute: LLVMAttributeRef);
    pub fn LLVMGetEnumAttributeAtIndex(function: LLVMValueRef, index: c_uint, kind: c_uint) -> LLVMAttributeRef;

    pub fn LLVMGetFirstUse(value: LLVMValueRef) -> LLVMUseRef;
    pub fn LLVMGetNextUse(use_: LLVMUseRef) -> LLVMUseRef;
    pub fn LLVMGetUser(use_: LLVMUseRef) -> LLVMValueRef;
    pub fn LLVMIsAInstruction(value: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMIsACallInst(value: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMGetCalledValue(call: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMIsAFunction(value: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMIsAGlobalValue(value: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMGetFirstBasicBlock(function: LLVMValueRef) -> LLVMBasicBlockRef;
    pub fn LLVMGetNextBasicBlock(block: LLVMBasicBlockRef) -> LLVMBasicBlockRef;
    pub fn LLVMGetBasicBlockParent(block: LLVMBasicBlockRef) -> LLVMValueRef;
    pub fn LLVMGetFirstInstruction(block: LLVMBasicBlockRef) -> LLVMValueRef;
    pub fn LLVMGetNextInstruction(instruction: LLVMValueRef) -> LLVMValueRef;
    pub fn LLVMGetInstructionParent(instruction: LLVMValueRef) -> LLVMBasicBlockRef;
    pub fn LLVMGetInstructionOpcode(instruction: LLVMValueRef) -> c_int;

    pub fn LLVMTypeOf(value: LLVMValueRef) -> LLVMTypeRef;
    pub fn LLVMGetTypeKind(type_: LLVMTypeRef) -> c_int;
    pub fn LLVMGetTypeContext(type_: LLVMTypeRef) -> LLVMContextRef;
    pub fn LLVMGetElementType(type_: LLVMTypeRef) -> LLVMTypeRef;
    pub fn LLVMGetArrayLength2(type_: LLVMTypeRef) -> u64;
    pub fn LLVMPrintTypeToString(type_: LLVMTypeRef) -> *mut c_char;
}
