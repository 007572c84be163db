//! `Pass.h`.

use crate::*;

unsafe extern "C" {
    pub fn mlirPassManagerCreate(ctx: MlirContext) -> MlirPassManager;
    pub fn mlirPassManagerCreateOnOperation(ctx: MlirContext, anchor_op: MlirStringRef) -> MlirPassManager;
    pub fn mlirPassManagerDestroy(pass_manager: MlirPassManager);
    pub fn mlirPassManagerGetAsOpPassManager(pass_manager: MlirPassManager) -> MlirOpPassManager;
    pub fn mlirPassManagerRunOnOp(pass_manager: MlirPassManager, op: MlirOperation) -> MlirLogicalResult;
    pub fn mlirPassManagerEnableIRPrinting(
        pass_manager: MlirPassManager,
        print_before_all: bool,
        print_after_all: bool,
        print_module_scope: bool,
        print_after_only_on_change: bool,
        print_after_only_on_failure: bool,
        flags: MlirOpPrintingFlags,
        tree_printing_path: MlirStringRef,
    );
    pub fn mlirPassManagerEnableVerifier(pass_manager: MlirPassManager, enable: bool);
    pub fn mlirPassManagerEnableTiming(pass_manager: MlirPassManager);
    pub fn mlirPassManagerEnableStatistics(pass_manager: MlirPassManager, display_mode: MlirPassDisplayMode);
    pub fn mlirPassManagerGetNestedUnder(
        pass_manager: MlirPassManager,
        operation_name: MlirStringRef,
    ) -> MlirOpPassManager;
    pub fn mlirOpPassManagerGetNestedUnder(
        pass_manager: MlirOpPassManager,
        operation_name: MlirStringRef,
    ) -> MlirOpPassManager;
    pub fn mlirPassManagerAddOwnedPass(pass_manager: MlirPassManager, pass: MlirPass);
    pub fn mlirOpPassManagerAddOwnedPass(pass_manager: MlirOpPassManager, pass: MlirPass);
    pub fn mlirOpPassManagerAddPipeline(
        pass_manager: MlirOpPassManager,
        pipeline_elements: MlirStringRef,
        callback: MlirStringCallback,
        user_data: *mut c_void,
    ) -> MlirLogicalResult;
    pub fn mlirPrintPassPipeline(pass_manager: MlirOpPassManager, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirParsePassPipeline(
        pass_manager: MlirOpPassManager,
        pipeline: MlirStringRef,
        callback: MlirStringCallback,
        user_data: *mut c_void,
    ) -> MlirLogicalResult;
}
