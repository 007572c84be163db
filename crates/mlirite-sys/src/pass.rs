//! What mlirite needs of `Pass.h`, and the bridge's part for passes.

use crate::*;

unsafe extern "C" {
    pub fn mlirPassManagerDestroy(pass_manager: MlirPassManager);
    pub fn mlirPassManagerGetAsOpPassManager(pass_manager: MlirPassManager) -> MlirOpPassManager;
    pub fn mlirPassManagerRunOnOp(pass_manager: MlirPassManager, op: MlirOperation) -> MlirLogicalResult;
    pub fn mlirOpPassManagerGetNestedUnder(
        pass_manager: MlirOpPassManager,
        operation_name: MlirStringRef,
    ) -> MlirOpPassManager;
    pub fn mlirOpPassManagerAddOwnedPass(pass_manager: MlirOpPassManager, pass: MlirPass);

    pub fn mliriteRegisterPass(create: extern "C" fn() -> MlirPass);
    pub fn mliritePassManagerCreateImplicit(context: MlirContext, anchor: MlirStringRef) -> MlirPassManager;
    pub fn mliritePassManagerObserveFailures(manager: MlirPassManager, callback: MlirStringCallback, data: *mut c_void);
    pub fn mliritePassSetOptions(
        pass: MlirPass,
        options: MlirStringRef,
        callback: MlirStringCallback,
        data: *mut c_void,
    ) -> bool;
    pub fn mliriteOpPassManagerAddNamedPipeline(
        manager: MlirOpPassManager,
        name: MlirStringRef,
        options: MlirStringRef,
        callback: MlirStringCallback,
        data: *mut c_void,
    ) -> bool;
}
