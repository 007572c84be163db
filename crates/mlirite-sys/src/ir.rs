//! `IR.h`, `Support.h`, `Diagnostics.h` and `Interfaces.h`.

use crate::*;

unsafe extern "C" {
    pub fn mlirContextCreate() -> MlirContext;
    pub fn mlirContextCreateWithThreading(threading_enabled: bool) -> MlirContext;
    pub fn mlirContextCreateWithRegistry(registry: MlirDialectRegistry, threading_enabled: bool) -> MlirContext;
    pub fn mlirContextEqual(ctx1: MlirContext, ctx2: MlirContext) -> bool;
    pub fn mlirContextDestroy(context: MlirContext);
    pub fn mlirContextSetAllowUnregisteredDialects(context: MlirContext, allow: bool);
    pub fn mlirContextGetAllowUnregisteredDialects(context: MlirContext) -> bool;
    pub fn mlirContextGetNumRegisteredDialects(context: MlirContext) -> isize;
    pub fn mlirContextAppendDialectRegistry(ctx: MlirContext, registry: MlirDialectRegistry);
    pub fn mlirContextGetNumLoadedDialects(context: MlirContext) -> isize;
    pub fn mlirContextGetOrLoadDialect(context: MlirContext, name: MlirStringRef) -> MlirDialect;
    pub fn mlirContextEnableMultithreading(context: MlirContext, enable: bool);
    pub fn mlirContextLoadAllAvailableDialects(context: MlirContext);
    pub fn mlirContextIsRegisteredOperation(context: MlirContext, name: MlirStringRef) -> bool;
    pub fn mlirContextSetThreadPool(context: MlirContext, thread_pool: MlirLlvmThreadPool);
    pub fn mlirContextGetNumThreads(context: MlirContext) -> c_uint;
    pub fn mlirContextGetThreadPool(context: MlirContext) -> MlirLlvmThreadPool;
    pub fn mlirDialectGetContext(dialect: MlirDialect) -> MlirContext;
    pub fn mlirDialectEqual(dialect1: MlirDialect, dialect2: MlirDialect) -> bool;
    pub fn mlirDialectGetNamespace(dialect: MlirDialect) -> MlirStringRef;
    pub fn mlirDialectHandleGetNamespace(argument0: MlirDialectHandle) -> MlirStringRef;
    pub fn mlirDialectHandleInsertDialect(argument0: MlirDialectHandle, argument1: MlirDialectRegistry);
    pub fn mlirDialectHandleRegisterDialect(argument0: MlirDialectHandle, argument1: MlirContext);
    pub fn mlirDialectHandleLoadDialect(argument0: MlirDialectHandle, argument1: MlirContext) -> MlirDialect;
    pub fn mlirDialectRegistryCreate() -> MlirDialectRegistry;
    pub fn mlirDialectRegistryDestroy(registry: MlirDialectRegistry);
    pub fn mlirLocationGetAttribute(location: MlirLocation) -> MlirAttribute;
    pub fn mlirLocationFromAttribute(attribute: MlirAttribute) -> MlirLocation;
    pub fn mlirLocationFileLineColGet(
        context: MlirContext,
        filename: MlirStringRef,
        line: c_uint,
        col: c_uint,
    ) -> MlirLocation;
    pub fn mlirLocationFileLineColRangeGet(
        context: MlirContext,
        filename: MlirStringRef,
        start_line: c_uint,
        start_col: c_uint,
        end_line: c_uint,
        end_col: c_uint,
    ) -> MlirLocation;
    pub fn mlirLocationFileLineColRangeGetFilename(location: MlirLocation) -> MlirIdentifier;
    pub fn mlirLocationFileLineColRangeGetStartLine(location: MlirLocation) -> c_int;
    pub fn mlirLocationFileLineColRangeGetStartColumn(location: MlirLocation) -> c_int;
    pub fn mlirLocationFileLineColRangeGetEndLine(location: MlirLocation) -> c_int;
    pub fn mlirLocationFileLineColRangeGetEndColumn(location: MlirLocation) -> c_int;
    pub fn mlirLocationFileLineColRangeGetTypeID() -> MlirTypeID;
    pub fn mlirLocationIsAFileLineColRange(location: MlirLocation) -> bool;
    pub fn mlirLocationCallSiteGet(callee: MlirLocation, caller: MlirLocation) -> MlirLocation;
    pub fn mlirLocationCallSiteGetCallee(location: MlirLocation) -> MlirLocation;
    pub fn mlirLocationCallSiteGetCaller(location: MlirLocation) -> MlirLocation;
    pub fn mlirLocationCallSiteGetTypeID() -> MlirTypeID;
    pub fn mlirLocationIsACallSite(location: MlirLocation) -> bool;
    pub fn mlirLocationFusedGet(
        ctx: MlirContext,
        n_locations: isize,
        locations: *const MlirLocation,
        metadata: MlirAttribute,
    ) -> MlirLocation;
    pub fn mlirLocationFusedGetNumLocations(location: MlirLocation) -> c_uint;
    pub fn mlirLocationFusedGetLocations(location: MlirLocation, locations_cptr: *mut MlirLocation);
    pub fn mlirLocationFusedGetMetadata(location: MlirLocation) -> MlirAttribute;
    pub fn mlirLocationFusedGetTypeID() -> MlirTypeID;
    pub fn mlirLocationIsAFused(location: MlirLocation) -> bool;
    pub fn mlirLocationNameGet(context: MlirContext, name: MlirStringRef, child_loc: MlirLocation) -> MlirLocation;
    pub fn mlirLocationNameGetName(location: MlirLocation) -> MlirIdentifier;
    pub fn mlirLocationNameGetChildLoc(location: MlirLocation) -> MlirLocation;
    pub fn mlirLocationNameGetTypeID() -> MlirTypeID;
    pub fn mlirLocationIsAName(location: MlirLocation) -> bool;
    pub fn mlirLocationUnknownGet(context: MlirContext) -> MlirLocation;
    pub fn mlirLocationGetContext(location: MlirLocation) -> MlirContext;
    pub fn mlirLocationEqual(l1: MlirLocation, l2: MlirLocation) -> bool;
    pub fn mlirLocationPrint(location: MlirLocation, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirModuleCreateEmpty(location: MlirLocation) -> MlirModule;
    pub fn mlirModuleCreateParse(context: MlirContext, module: MlirStringRef) -> MlirModule;
    pub fn mlirModuleCreateParseFromFile(context: MlirContext, file_name: MlirStringRef) -> MlirModule;
    pub fn mlirModuleGetContext(module: MlirModule) -> MlirContext;
    pub fn mlirModuleGetBody(module: MlirModule) -> MlirBlock;
    pub fn mlirModuleDestroy(module: MlirModule);
    pub fn mlirModuleGetOperation(module: MlirModule) -> MlirOperation;
    pub fn mlirModuleFromOperation(op: MlirOperation) -> MlirModule;
    pub fn mlirAsmStateCreateForOperation(op: MlirOperation, flags: MlirOpPrintingFlags) -> MlirAsmState;
    pub fn mlirAsmStateCreateForValue(value: MlirValue, flags: MlirOpPrintingFlags) -> MlirAsmState;
    pub fn mlirAsmStateDestroy(state: MlirAsmState);
    pub fn mlirOpPrintingFlagsCreate() -> MlirOpPrintingFlags;
    pub fn mlirOpPrintingFlagsDestroy(flags: MlirOpPrintingFlags);
    pub fn mlirOpPrintingFlagsElideLargeElementsAttrs(flags: MlirOpPrintingFlags, large_element_limit: isize);
    pub fn mlirOpPrintingFlagsElideLargeResourceString(flags: MlirOpPrintingFlags, large_resource_limit: isize);
    pub fn mlirOpPrintingFlagsEnableDebugInfo(flags: MlirOpPrintingFlags, enable: bool, pretty_form: bool);
    pub fn mlirOpPrintingFlagsPrintGenericOpForm(flags: MlirOpPrintingFlags);
    pub fn mlirOpPrintingFlagsPrintNameLocAsPrefix(flags: MlirOpPrintingFlags);
    pub fn mlirOpPrintingFlagsUseLocalScope(flags: MlirOpPrintingFlags);
    pub fn mlirOpPrintingFlagsAssumeVerified(flags: MlirOpPrintingFlags);
    pub fn mlirOpPrintingFlagsSkipRegions(flags: MlirOpPrintingFlags);
    pub fn mlirBytecodeWriterConfigCreate() -> MlirBytecodeWriterConfig;
    pub fn mlirBytecodeWriterConfigDestroy(config: MlirBytecodeWriterConfig);
    pub fn mlirBytecodeWriterConfigDesiredEmitVersion(flags: MlirBytecodeWriterConfig, version: i64);
    pub fn mlirOperationCreateParse(
        context: MlirContext,
        source_str: MlirStringRef,
        source_name: MlirStringRef,
    ) -> MlirOperation;
    pub fn mlirOperationClone(op: MlirOperation) -> MlirOperation;
    pub fn mlirOperationDestroy(op: MlirOperation);
    pub fn mlirOperationRemoveFromParent(op: MlirOperation);
    pub fn mlirOperationEqual(op: MlirOperation, other: MlirOperation) -> bool;
    pub fn mlirOperationGetContext(op: MlirOperation) -> MlirContext;
    pub fn mlirOperationGetLocation(op: MlirOperation) -> MlirLocation;
    pub fn mlirOperationSetLocation(op: MlirOperation, loc: MlirLocation);
    pub fn mlirOperationGetTypeID(op: MlirOperation) -> MlirTypeID;
    pub fn mlirOperationGetName(op: MlirOperation) -> MlirIdentifier;
    pub fn mlirOperationGetBlock(op: MlirOperation) -> MlirBlock;
    pub fn mlirOperationGetParentOperation(op: MlirOperation) -> MlirOperation;
    pub fn mlirOperationGetNumRegions(op: MlirOperation) -> isize;
    pub fn mlirOperationGetRegion(op: MlirOperation, pos: isize) -> MlirRegion;
    pub fn mlirOperationGetNextInBlock(op: MlirOperation) -> MlirOperation;
    pub fn mlirOperationGetNumOperands(op: MlirOperation) -> isize;
    pub fn mlirOperationGetOperand(op: MlirOperation, pos: isize) -> MlirValue;
    pub fn mlirOperationSetOperand(op: MlirOperation, pos: isize, new_value: MlirValue);
    pub fn mlirOperationSetOperands(op: MlirOperation, n_operands: isize, operands: *const MlirValue);
    pub fn mlirOperationGetNumResults(op: MlirOperation) -> isize;
    pub fn mlirOperationGetResult(op: MlirOperation, pos: isize) -> MlirValue;
    pub fn mlirOperationGetNumSuccessors(op: MlirOperation) -> isize;
    pub fn mlirOperationGetSuccessor(op: MlirOperation, pos: isize) -> MlirBlock;
    pub fn mlirOperationSetSuccessor(op: MlirOperation, pos: isize, block: MlirBlock);
    pub fn mlirOperationHasInherentAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool;
    pub fn mlirOperationGetInherentAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute;
    pub fn mlirOperationSetInherentAttributeByName(op: MlirOperation, name: MlirStringRef, attr: MlirAttribute);
    pub fn mlirOperationGetNumDiscardableAttributes(op: MlirOperation) -> isize;
    pub fn mlirOperationGetDiscardableAttribute(op: MlirOperation, pos: isize) -> MlirNamedAttribute;
    pub fn mlirOperationGetDiscardableAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute;
    pub fn mlirOperationSetDiscardableAttributeByName(op: MlirOperation, name: MlirStringRef, attr: MlirAttribute);
    pub fn mlirOperationRemoveDiscardableAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool;
    pub fn mlirOperationGetNumAttributes(op: MlirOperation) -> isize;
    pub fn mlirOperationGetAttribute(op: MlirOperation, pos: isize) -> MlirNamedAttribute;
    pub fn mlirOperationGetAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute;
    pub fn mlirOperationSetAttributeByName(op: MlirOperation, name: MlirStringRef, attr: MlirAttribute);
    pub fn mlirOperationRemoveAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool;
    pub fn mlirOperationPrint(op: MlirOperation, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirOperationPrintWithFlags(
        op: MlirOperation,
        flags: MlirOpPrintingFlags,
        callback: MlirStringCallback,
        user_data: *mut c_void,
    );
    #[cfg_attr(mlir = "21", link_name = "mliriteOperationPrintWithState")]
    pub fn mlirOperationPrintWithState(
        op: MlirOperation,
        state: MlirAsmState,
        callback: MlirStringCallback,
        user_data: *mut c_void,
    );
    pub fn mlirOperationWriteBytecode(op: MlirOperation, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirOperationWriteBytecodeWithConfig(
        op: MlirOperation,
        config: MlirBytecodeWriterConfig,
        callback: MlirStringCallback,
        user_data: *mut c_void,
    ) -> MlirLogicalResult;
    pub fn mlirOperationVerify(op: MlirOperation) -> bool;
    pub fn mlirOperationMoveAfter(op: MlirOperation, other: MlirOperation);
    pub fn mlirOperationMoveBefore(op: MlirOperation, other: MlirOperation);
    pub fn mlirOperationIsBeforeInBlock(op: MlirOperation, other: MlirOperation) -> bool;
    pub fn mlirRegionCreate() -> MlirRegion;
    pub fn mlirRegionDestroy(region: MlirRegion);
    pub fn mlirRegionEqual(region: MlirRegion, other: MlirRegion) -> bool;
    pub fn mlirRegionGetFirstBlock(region: MlirRegion) -> MlirBlock;
    pub fn mlirRegionAppendOwnedBlock(region: MlirRegion, block: MlirBlock);
    pub fn mlirRegionInsertOwnedBlock(region: MlirRegion, pos: isize, block: MlirBlock);
    pub fn mlirRegionInsertOwnedBlockAfter(region: MlirRegion, reference: MlirBlock, block: MlirBlock);
    pub fn mlirRegionInsertOwnedBlockBefore(region: MlirRegion, reference: MlirBlock, block: MlirBlock);
    pub fn mlirOperationGetFirstRegion(op: MlirOperation) -> MlirRegion;
    pub fn mlirRegionGetNextInOperation(region: MlirRegion) -> MlirRegion;
    pub fn mlirRegionTakeBody(target: MlirRegion, source: MlirRegion);
    pub fn mlirBlockCreate(n_args: isize, args: *const MlirType, locs: *const MlirLocation) -> MlirBlock;
    pub fn mlirBlockDestroy(block: MlirBlock);
    pub fn mlirBlockDetach(block: MlirBlock);
    pub fn mlirBlockEqual(block: MlirBlock, other: MlirBlock) -> bool;
    pub fn mlirBlockGetParentOperation(argument0: MlirBlock) -> MlirOperation;
    pub fn mlirBlockGetParentRegion(block: MlirBlock) -> MlirRegion;
    pub fn mlirBlockGetNextInRegion(block: MlirBlock) -> MlirBlock;
    pub fn mlirBlockGetFirstOperation(block: MlirBlock) -> MlirOperation;
    pub fn mlirBlockGetTerminator(block: MlirBlock) -> MlirOperation;
    pub fn mlirBlockAppendOwnedOperation(block: MlirBlock, operation: MlirOperation);
    pub fn mlirBlockInsertOwnedOperation(block: MlirBlock, pos: isize, operation: MlirOperation);
    pub fn mlirBlockInsertOwnedOperationAfter(block: MlirBlock, reference: MlirOperation, operation: MlirOperation);
    pub fn mlirBlockInsertOwnedOperationBefore(block: MlirBlock, reference: MlirOperation, operation: MlirOperation);
    pub fn mlirBlockGetNumArguments(block: MlirBlock) -> isize;
    pub fn mlirBlockAddArgument(block: MlirBlock, type_: MlirType, loc: MlirLocation) -> MlirValue;
    pub fn mlirBlockEraseArgument(block: MlirBlock, index: c_uint);
    pub fn mlirBlockInsertArgument(block: MlirBlock, pos: isize, type_: MlirType, loc: MlirLocation) -> MlirValue;
    pub fn mlirBlockGetArgument(block: MlirBlock, pos: isize) -> MlirValue;
    pub fn mlirBlockPrint(block: MlirBlock, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirBlockGetNumSuccessors(block: MlirBlock) -> isize;
    pub fn mlirBlockGetSuccessor(block: MlirBlock, pos: isize) -> MlirBlock;
    pub fn mlirBlockGetNumPredecessors(block: MlirBlock) -> isize;
    pub fn mlirBlockGetPredecessor(block: MlirBlock, pos: isize) -> MlirBlock;
    pub fn mlirValueEqual(value1: MlirValue, value2: MlirValue) -> bool;
    pub fn mlirValueIsABlockArgument(value: MlirValue) -> bool;
    pub fn mlirValueIsAOpResult(value: MlirValue) -> bool;
    pub fn mlirBlockArgumentGetOwner(value: MlirValue) -> MlirBlock;
    pub fn mlirBlockArgumentGetArgNumber(value: MlirValue) -> isize;
    pub fn mlirBlockArgumentSetType(value: MlirValue, type_: MlirType);
    pub fn mlirOpResultGetOwner(value: MlirValue) -> MlirOperation;
    pub fn mlirOpResultGetResultNumber(value: MlirValue) -> isize;
    pub fn mlirValueGetType(value: MlirValue) -> MlirType;
    pub fn mlirValueSetType(value: MlirValue, type_: MlirType);
    pub fn mlirValuePrint(value: MlirValue, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirValuePrintAsOperand(
        value: MlirValue,
        state: MlirAsmState,
        callback: MlirStringCallback,
        user_data: *mut c_void,
    );
    pub fn mlirValueGetFirstUse(value: MlirValue) -> MlirOpOperand;
    pub fn mlirValueReplaceAllUsesOfWith(of: MlirValue, with: MlirValue);
    pub fn mlirValueReplaceAllUsesExcept(
        of: MlirValue,
        with: MlirValue,
        num_exceptions: isize,
        exceptions: *mut MlirOperation,
    );
    pub fn mlirValueGetLocation(v: MlirValue) -> MlirLocation;
    pub fn mlirValueGetContext(v: MlirValue) -> MlirContext;
    pub fn mlirOpOperandIsNull(op_operand: MlirOpOperand) -> bool;
    pub fn mlirOpOperandGetValue(op_operand: MlirOpOperand) -> MlirValue;
    pub fn mlirOpOperandGetOwner(op_operand: MlirOpOperand) -> MlirOperation;
    pub fn mlirOpOperandGetOperandNumber(op_operand: MlirOpOperand) -> c_uint;
    pub fn mlirOpOperandGetNextUse(op_operand: MlirOpOperand) -> MlirOpOperand;
    pub fn mlirTypeParseGet(context: MlirContext, type_: MlirStringRef) -> MlirType;
    pub fn mlirTypeGetContext(type_: MlirType) -> MlirContext;
    pub fn mlirTypeGetTypeID(type_: MlirType) -> MlirTypeID;
    pub fn mlirTypeGetDialect(type_: MlirType) -> MlirDialect;
    pub fn mlirTypeEqual(t1: MlirType, t2: MlirType) -> bool;
    pub fn mlirTypePrint(type_: MlirType, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirAttributeParseGet(context: MlirContext, attr: MlirStringRef) -> MlirAttribute;
    pub fn mlirAttributeGetContext(attribute: MlirAttribute) -> MlirContext;
    pub fn mlirAttributeGetType(attribute: MlirAttribute) -> MlirType;
    pub fn mlirAttributeGetTypeID(attribute: MlirAttribute) -> MlirTypeID;
    pub fn mlirAttributeGetDialect(attribute: MlirAttribute) -> MlirDialect;
    pub fn mlirAttributeEqual(a1: MlirAttribute, a2: MlirAttribute) -> bool;
    pub fn mlirAttributePrint(attr: MlirAttribute, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirNamedAttributeGet(name: MlirIdentifier, attr: MlirAttribute) -> MlirNamedAttribute;
    pub fn mlirIdentifierGet(context: MlirContext, str: MlirStringRef) -> MlirIdentifier;
    pub fn mlirIdentifierGetContext(argument0: MlirIdentifier) -> MlirContext;
    pub fn mlirIdentifierEqual(ident: MlirIdentifier, other: MlirIdentifier) -> bool;
    pub fn mlirIdentifierStr(ident: MlirIdentifier) -> MlirStringRef;
    pub fn mlirStringRefCreateFromCString(str: *const c_char) -> MlirStringRef;
    pub fn mlirStringRefEqual(string: MlirStringRef, other: MlirStringRef) -> bool;
    pub fn mlirLlvmThreadPoolCreate() -> MlirLlvmThreadPool;
    pub fn mlirLlvmThreadPoolDestroy(pool: MlirLlvmThreadPool);
    pub fn mlirTypeIDCreate(ptr: *const c_void) -> MlirTypeID;
    pub fn mlirTypeIDEqual(type_id1: MlirTypeID, type_id2: MlirTypeID) -> bool;
    pub fn mlirTypeIDHashValue(type_id: MlirTypeID) -> usize;
    pub fn mlirTypeIDAllocatorCreate() -> MlirTypeIDAllocator;
    pub fn mlirTypeIDAllocatorDestroy(allocator: MlirTypeIDAllocator);
    pub fn mlirTypeIDAllocatorAllocateTypeID(allocator: MlirTypeIDAllocator) -> MlirTypeID;
    pub fn mlirDiagnosticPrint(diagnostic: MlirDiagnostic, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirDiagnosticGetLocation(diagnostic: MlirDiagnostic) -> MlirLocation;
    pub fn mlirDiagnosticGetSeverity(diagnostic: MlirDiagnostic) -> MlirDiagnosticSeverity;
    pub fn mlirDiagnosticGetNumNotes(diagnostic: MlirDiagnostic) -> isize;
    pub fn mlirDiagnosticGetNote(diagnostic: MlirDiagnostic, pos: isize) -> MlirDiagnostic;
    pub fn mlirContextAttachDiagnosticHandler(
        context: MlirContext,
        handler: MlirDiagnosticHandler,
        user_data: *mut c_void,
        delete_user_data: MlirDeleter,
    ) -> MlirDiagnosticHandlerID;
    pub fn mlirContextDetachDiagnosticHandler(context: MlirContext, id: MlirDiagnosticHandlerID);
    pub fn mlirEmitError(location: MlirLocation, message: *const c_char);
    pub fn mlirOperationImplementsInterface(operation: MlirOperation, interface_type_id: MlirTypeID) -> bool;
    pub fn mlirOperationImplementsInterfaceStatic(
        operation_name: MlirStringRef,
        context: MlirContext,
        interface_type_id: MlirTypeID,
    ) -> bool;
    pub fn mlirInferTypeOpInterfaceTypeID() -> MlirTypeID;
    pub fn mlirInferTypeOpInterfaceInferReturnTypes(
        op_name: MlirStringRef,
        context: MlirContext,
        location: MlirLocation,
        n_operands: isize,
        operands: *mut MlirValue,
        attributes: MlirAttribute,
        properties: *mut c_void,
        n_regions: isize,
        regions: *mut MlirRegion,
        callback: MlirTypesCallback,
        user_data: *mut c_void,
    ) -> MlirLogicalResult;
}
