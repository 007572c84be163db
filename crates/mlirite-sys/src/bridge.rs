//! The core of the C++ bridge.

use crate::*;

unsafe extern "C" {
    pub fn mliriteRegisterDialects(registry: MlirDialectRegistry);
    pub fn mliriteContextSetPrintOperationOnDiagnostic(context: MlirContext, enable: bool);
    pub fn mliriteParseIntoBlock(
        context: MlirContext,
        source: MlirStringRef,
        name: MlirStringRef,
        block: MlirBlock,
    ) -> bool;
    pub fn mliriteOperationNameGet(context: MlirContext, name: MlirStringRef) -> MliriteOperationName;
    pub fn mliriteOperationNameCheckAttribute(
        name: MliriteOperationName,
        key: MlirIdentifier,
        value: MlirAttribute,
        location: MlirLocation,
    ) -> bool;
    pub fn mliriteOperationCreate(
        name: MliriteOperationName,
        location: MlirLocation,
        result_count: isize,
        results: *const MlirType,
        operand_count: isize,
        operands: *const MlirValue,
        successor_count: isize,
        successors: *const MlirBlock,
        region_count: isize,
        dictionary: MlirAttribute,
        properties: *mut c_void,
    ) -> MlirOperation;
    pub fn mliriteOperationInferResults(
        operation: MlirOperation,
        receive: unsafe extern "C" fn(isize, *const MlirType, *mut c_void),
        data: *mut c_void,
    );
    pub fn mliriteOperationSetInherentAttribute(operation: MlirOperation, key: MlirIdentifier, value: MlirAttribute);
    pub fn mliriteOperationGetPropertiesStorage(operation: MlirOperation) -> *mut c_void;
    pub fn mliriteOperationGetProperties(operation: MlirOperation) -> MlirAttribute;
    pub fn mliriteOperationSetProperties(operation: MlirOperation, properties: MlirAttribute) -> bool;
    pub fn mliriteOperationGetDiscardableDictionary(operation: MlirOperation) -> MlirAttribute;
    pub fn mliriteOperationGetPrevious(operation: MlirOperation) -> MlirOperation;
    pub fn mliriteOperationMightBeTerminator(operation: MlirOperation) -> bool;
    pub fn mliriteOperationHasSameTypes(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsCommutative(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsConstantLike(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsIsolatedFromAbove(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsSymbolTable(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsTerminator(operation: MlirOperation) -> bool;
    pub fn mliriteBlockGetLastOperation(block: MlirBlock) -> MlirOperation;
    pub fn mliriteBlockGetPrevious(block: MlirBlock) -> MlirBlock;
    pub fn mliriteBlockDropAllReferences(block: MlirBlock);
    pub fn mliriteBlockGetFirstUse(block: MlirBlock) -> MliriteBlockOperand;
    pub fn mliriteBlockOperandGetNextUse(use_: MliriteBlockOperand) -> MliriteBlockOperand;
    pub fn mliriteBlockOperandGetOwner(use_: MliriteBlockOperand) -> MlirOperation;
    pub fn mliriteRegionGetLastBlock(region: MlirRegion) -> MlirBlock;
    pub fn mliriteRegionGetIndex(region: MlirRegion) -> c_uint;
    pub fn mliriteValueGetDefiningOperation(value: MlirValue) -> MlirOperation;
    #[cfg(feature = "linalg")]
    pub fn mliriteLinalgFillBody(operation: MlirOperation, name: MlirStringRef, block: MlirBlock) -> bool;
    pub fn mliriteSymbolVisitUsers(
        symbol: MlirOperation,
        table: MlirOperation,
        visit: unsafe extern "C" fn(MlirOperation, *mut c_void),
        data: *mut c_void,
    ) -> bool;
    pub fn mliriteSymbolReplaceUses(symbol: MlirOperation, name: MlirIdentifier, table: MlirOperation) -> bool;
    pub fn mliriteBlockCreate(count: isize, types: *const MlirType, locations: *const MlirLocation) -> MlirBlock;
}
