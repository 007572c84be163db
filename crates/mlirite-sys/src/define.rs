//! The part of the bridge that defines dialects at run time, which `bridge/define.cpp` describes.

use crate::*;

/// A C++ object that is only passed back to the bridge.
pub type MliriteObject = *mut c_void;

/// What mlirite knows of a dialect, an operation, a type or an attribute.
pub type MliriteDefinition = *const c_void;

/// Some of an operation's operands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MliriteOperandGroup {
    pub start: u32,
    pub length: u32,
    /// The group's place in `operandSegmentSizes`.
    pub segment: u32,
}

/// A value's name in text that is being parsed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MliriteUnresolvedOperand {
    pub position: *const c_char,
    pub name: MlirStringRef,
    pub number: u32,
}

/// The functions that MLIR calls, on any of its threads.
#[repr(C)]
pub struct MliriteHooks {
    pub violated_constraint: unsafe extern "C" fn(MliriteDefinition, MlirStringRef, MlirAttribute) -> MlirStringRef,
    pub verify: unsafe extern "C" fn(MliriteDefinition, MlirOperation) -> bool,
    pub verify_regions: unsafe extern "C" fn(MliriteDefinition, MlirOperation) -> bool,
    pub verify_symbol_uses: unsafe extern "C" fn(MliriteDefinition, MlirOperation, MliriteObject) -> bool,
    pub constant_value: unsafe extern "C" fn(MliriteDefinition, MlirOperation) -> MlirAttribute,
    pub list_effects: unsafe extern "C" fn(MliriteDefinition, MlirOperation, MliriteObject),
    pub forwarded_operands: unsafe extern "C" fn(MliriteDefinition, MlirOperation, u32) -> MliriteOperandGroup,
    pub is_inlinable: unsafe extern "C" fn(MliriteDefinition, MlirOperation, MlirOperation) -> bool,
    pub parse_operation: unsafe extern "C" fn(MliriteDefinition, MlirDialect, MliriteObject, MliriteObject) -> bool,
    pub print_operation: unsafe extern "C" fn(MliriteDefinition, MlirDialect, MliriteObject, MlirOperation),
    pub materialize_constant:
        unsafe extern "C" fn(MliriteDefinition, MlirAttribute, MlirType, MlirLocation) -> MlirOperation,
    pub parse_instance:
        unsafe extern "C" fn(MliriteDefinition, MlirDialect, MliriteObject, bool, MlirType) -> MlirAttribute,
    pub print_instance: unsafe extern "C" fn(MliriteDefinition, MlirDialect, MliriteObject, MlirAttribute),
}

unsafe extern "C" {
    pub fn mliriteDialectDefine(
        context: MlirContext,
        name: MlirStringRef,
        hooks: *const MliriteHooks,
        definition: MliriteDefinition,
    ) -> MlirDialect;
    pub fn mliriteDialectAddConstant(dialect: MlirDialect, constant: MlirAttribute);
    pub fn mliriteDialectGetConstant(dialect: MlirDialect, index: usize) -> MlirAttribute;
    pub fn mliriteDialectAddParametric(
        dialect: MlirDialect,
        name: MlirStringRef,
        definition: MliriteDefinition,
        is_type: bool,
        self_type: isize,
        is_memref_element: bool,
    );
    pub fn mliriteDialectAddOperation(
        dialect: MlirDialect,
        name: MlirStringRef,
        definition: MliriteDefinition,
        has_syntax: bool,
        attribute_count: isize,
        attributes: *const MlirStringRef,
        defaults: *const MlirAttribute,
        trait_count: isize,
        traits: *const MlirStringRef,
    );
    pub fn mliriteInstanceGet(
        dialect: MlirDialect,
        kind: usize,
        count: isize,
        parameters: *const MlirAttribute,
    ) -> MlirAttribute;
    pub fn mliriteInstanceGetDefinition(instance: MlirAttribute) -> MliriteDefinition;
    pub fn mliriteInstanceGetParameter(instance: MlirAttribute, index: usize) -> MlirAttribute;
    pub fn mliriteAttributeIsTyped(attribute: MlirAttribute) -> bool;
    pub fn mliriteDenseArrayGetElementType(array: MlirAttribute) -> MlirType;
    pub fn mliriteTypeIsMemRefElement(type_: MlirType) -> bool;
    pub fn mliriteEmitError(location: MlirLocation, message: MlirStringRef);
    pub fn mliriteEffectsAdd(
        effects: MliriteObject,
        effect: u8,
        operation: MlirOperation,
        operand: isize,
        result: isize,
    );
    pub fn mliriteSymbolTablesLookUp(
        tables: MliriteObject,
        user: MlirOperation,
        symbol: MlirAttribute,
    ) -> MlirOperation;
    pub fn mliriteOperationGetCallableType(operation: MlirOperation) -> MlirType;
    pub fn mliriteOperationLeavesLikeReturn(operation: MlirOperation) -> bool;

    pub fn mliriteParserPosition(parser: MliriteObject) -> *const c_char;
    pub fn mliriteParserFail(parser: MliriteObject, position: *const c_char, message: MlirStringRef);
    pub fn mliriteParseLiteral(parser: MliriteObject, literal: MlirStringRef) -> bool;
    pub fn mliriteParseString(parser: MliriteObject) -> MlirAttribute;
    pub fn mliriteParseSymbolName(parser: MliriteObject) -> MlirAttribute;
    pub fn mliriteParseType(parser: MliriteObject, result: *mut MlirType) -> i8;
    pub fn mliriteParseAttribute(
        parser: MliriteObject,
        type_: MlirType,
        is_optional: bool,
        result: *mut MlirAttribute,
    ) -> i8;
    pub fn mliriteParseOperand(parser: MliriteObject, result: *mut MliriteUnresolvedOperand) -> i8;
    pub fn mliriteParseSuccessor(parser: MliriteObject, result: *mut MlirBlock) -> i8;
    pub fn mliriteParseRegion(parser: MliriteObject, state: MliriteObject, index: usize) -> i8;
    pub fn mliriteParseAttributeDictionary(parser: MliriteObject, state: MliriteObject, has_keyword: bool) -> bool;
    pub fn mliriteParseFunction(parser: MliriteObject, state: MliriteObject) -> bool;
    pub fn mliriteStateAddOperand(
        parser: MliriteObject,
        state: MliriteObject,
        operand: MliriteUnresolvedOperand,
        type_: MlirType,
    ) -> bool;
    pub fn mliriteStateAddResult(state: MliriteObject, type_: MlirType);
    pub fn mliriteStateAddSuccessor(state: MliriteObject, block: MlirBlock);
    pub fn mliriteStateAddAttribute(state: MliriteObject, name: MlirStringRef, value: MlirAttribute);
    pub fn mliriteStateGetAttribute(state: MliriteObject, name: MlirStringRef) -> MlirAttribute;
    pub fn mliriteStateGetLocation(state: MliriteObject) -> MlirLocation;
    pub fn mliriteStateAddRegion(state: MliriteObject) -> MlirRegion;
    pub fn mliriteStateRemoveLastRegion(state: MliriteObject);

    pub fn mliritePrintText(printer: MliriteObject, text: MlirStringRef);
    pub fn mliritePrintNewline(printer: MliriteObject);
    pub fn mliritePrintKeywordOrString(printer: MliriteObject, text: MlirStringRef);
    pub fn mliritePrintSymbolName(printer: MliriteObject, name: MlirStringRef);
    pub fn mliritePrintType(printer: MliriteObject, type_: MlirType);
    pub fn mliritePrintAttribute(printer: MliriteObject, attribute: MlirAttribute, with_type: bool);
    pub fn mliritePrintOperand(printer: MliriteObject, value: MlirValue);
    pub fn mliritePrintSuccessor(printer: MliriteObject, block: MlirBlock);
    pub fn mliritePrintRegion(
        printer: MliriteObject,
        region: MlirRegion,
        with_terminators: bool,
        with_empty_block: bool,
    );
    pub fn mliritePrintAttributeDictionary(
        printer: MliriteObject,
        operation: MlirOperation,
        has_keyword: bool,
        count: isize,
        elided: *const MlirStringRef,
    );
    pub fn mliritePrintFunction(printer: MliriteObject, operation: MlirOperation);
}
