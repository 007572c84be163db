//! `BuiltinAttributes.h`.

mod dialects;

pub use dialects::*;

use crate::*;

/// Receives an attribute, or else a type. The other is null.
pub type MliritePartCallback = unsafe extern "C" fn(MlirAttribute, MlirType, *mut c_void);
/// Frees a resource. It gets the user's data, and the resource's address, length and alignment.
pub type MlirResourceDeleter = unsafe extern "C" fn(*mut c_void, *const c_void, usize, usize);

unsafe extern "C" {
    pub fn mlirAttributeGetNull() -> MlirAttribute;
    pub fn mlirAttributeIsALocation(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsAAffineMap(attr: MlirAttribute) -> bool;
    pub fn mlirAffineMapAttrGet(map: MlirAffineMap) -> MlirAttribute;
    pub fn mlirAffineMapAttrGetValue(attr: MlirAttribute) -> MlirAffineMap;
    pub fn mlirAffineMapAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAArray(attr: MlirAttribute) -> bool;
    pub fn mlirArrayAttrGet(ctx: MlirContext, num_elements: isize, elements: *const MlirAttribute) -> MlirAttribute;
    pub fn mlirArrayAttrGetNumElements(attr: MlirAttribute) -> isize;
    pub fn mlirArrayAttrGetElement(attr: MlirAttribute, pos: isize) -> MlirAttribute;
    pub fn mlirArrayAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsADictionary(attr: MlirAttribute) -> bool;
    pub fn mlirDictionaryAttrGet(
        ctx: MlirContext,
        num_elements: isize,
        elements: *const MlirNamedAttribute,
    ) -> MlirAttribute;
    pub fn mlirDictionaryAttrGetNumElements(attr: MlirAttribute) -> isize;
    pub fn mlirDictionaryAttrGetElement(attr: MlirAttribute, pos: isize) -> MlirNamedAttribute;
    pub fn mlirDictionaryAttrGetElementByName(attr: MlirAttribute, name: MlirStringRef) -> MlirAttribute;
    pub fn mlirDictionaryAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAFloat(attr: MlirAttribute) -> bool;
    pub fn mlirFloatAttrDoubleGet(ctx: MlirContext, type_: MlirType, value: f64) -> MlirAttribute;
    pub fn mlirFloatAttrDoubleGetChecked(loc: MlirLocation, type_: MlirType, value: f64) -> MlirAttribute;
    pub fn mlirFloatAttrGetValueDouble(attr: MlirAttribute) -> f64;
    pub fn mlirFloatAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAInteger(attr: MlirAttribute) -> bool;
    pub fn mlirIntegerAttrGet(type_: MlirType, value: i64) -> MlirAttribute;
    pub fn mlirIntegerAttrGetValueInt(attr: MlirAttribute) -> i64;
    pub fn mlirIntegerAttrGetValueSInt(attr: MlirAttribute) -> i64;
    pub fn mlirIntegerAttrGetValueUInt(attr: MlirAttribute) -> u64;
    pub fn mlirIntegerAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsABool(attr: MlirAttribute) -> bool;
    pub fn mlirBoolAttrGet(ctx: MlirContext, value: c_int) -> MlirAttribute;
    pub fn mlirBoolAttrGetValue(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsAIntegerSet(attr: MlirAttribute) -> bool;
    pub fn mlirIntegerSetAttrGet(set: MlirIntegerSet) -> MlirAttribute;
    pub fn mlirIntegerSetAttrGetValue(attr: MlirAttribute) -> MlirIntegerSet;
    pub fn mlirIntegerSetAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAOpaque(attr: MlirAttribute) -> bool;
    pub fn mlirOpaqueAttrGet(
        ctx: MlirContext,
        dialect_namespace: MlirStringRef,
        data_length: isize,
        data: *const c_char,
        type_: MlirType,
    ) -> MlirAttribute;
    pub fn mlirOpaqueAttrGetDialectNamespace(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirOpaqueAttrGetData(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirOpaqueAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAString(attr: MlirAttribute) -> bool;
    pub fn mlirStringAttrGet(ctx: MlirContext, str: MlirStringRef) -> MlirAttribute;
    pub fn mlirStringAttrTypedGet(type_: MlirType, str: MlirStringRef) -> MlirAttribute;
    pub fn mlirStringAttrGetValue(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirStringAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsASymbolRef(attr: MlirAttribute) -> bool;
    pub fn mlirSymbolRefAttrGet(
        ctx: MlirContext,
        symbol: MlirStringRef,
        num_references: isize,
        references: *const MlirAttribute,
    ) -> MlirAttribute;
    pub fn mlirSymbolRefAttrGetRootReference(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirSymbolRefAttrGetLeafReference(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirSymbolRefAttrGetNumNestedReferences(attr: MlirAttribute) -> isize;
    pub fn mlirSymbolRefAttrGetNestedReference(attr: MlirAttribute, pos: isize) -> MlirAttribute;
    pub fn mlirSymbolRefAttrGetTypeID() -> MlirTypeID;
    pub fn mlirDisctinctAttrCreate(referenced_attr: MlirAttribute) -> MlirAttribute;
    pub fn mlirAttributeIsAFlatSymbolRef(attr: MlirAttribute) -> bool;
    pub fn mlirFlatSymbolRefAttrGet(ctx: MlirContext, symbol: MlirStringRef) -> MlirAttribute;
    pub fn mlirFlatSymbolRefAttrGetValue(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirAttributeIsAType(attr: MlirAttribute) -> bool;
    pub fn mlirTypeAttrGet(type_: MlirType) -> MlirAttribute;
    pub fn mlirTypeAttrGetValue(attr: MlirAttribute) -> MlirType;
    pub fn mlirTypeAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAUnit(attr: MlirAttribute) -> bool;
    pub fn mlirUnitAttrGet(ctx: MlirContext) -> MlirAttribute;
    pub fn mlirUnitAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAElements(attr: MlirAttribute) -> bool;
    pub fn mlirElementsAttrGetValue(attr: MlirAttribute, rank: isize, idxs: *mut u64) -> MlirAttribute;
    pub fn mlirElementsAttrIsValidIndex(attr: MlirAttribute, rank: isize, idxs: *mut u64) -> bool;
    pub fn mlirElementsAttrGetNumElements(attr: MlirAttribute) -> i64;
    pub fn mlirDenseArrayAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsADenseBoolArray(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseI8Array(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseI16Array(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseI32Array(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseI64Array(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseF32Array(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseF64Array(attr: MlirAttribute) -> bool;
    pub fn mlirDenseBoolArrayGet(ctx: MlirContext, size: isize, values: *const c_int) -> MlirAttribute;
    pub fn mlirDenseI8ArrayGet(ctx: MlirContext, size: isize, values: *const i8) -> MlirAttribute;
    pub fn mlirDenseI16ArrayGet(ctx: MlirContext, size: isize, values: *const i16) -> MlirAttribute;
    pub fn mlirDenseI32ArrayGet(ctx: MlirContext, size: isize, values: *const i32) -> MlirAttribute;
    pub fn mlirDenseI64ArrayGet(ctx: MlirContext, size: isize, values: *const i64) -> MlirAttribute;
    pub fn mlirDenseF32ArrayGet(ctx: MlirContext, size: isize, values: *const f32) -> MlirAttribute;
    pub fn mlirDenseF64ArrayGet(ctx: MlirContext, size: isize, values: *const f64) -> MlirAttribute;
    pub fn mlirDenseArrayGetNumElements(attr: MlirAttribute) -> isize;
    pub fn mlirDenseBoolArrayGetElement(attr: MlirAttribute, pos: isize) -> bool;
    pub fn mlirDenseI8ArrayGetElement(attr: MlirAttribute, pos: isize) -> i8;
    pub fn mlirDenseI16ArrayGetElement(attr: MlirAttribute, pos: isize) -> i16;
    pub fn mlirDenseI32ArrayGetElement(attr: MlirAttribute, pos: isize) -> i32;
    pub fn mlirDenseI64ArrayGetElement(attr: MlirAttribute, pos: isize) -> i64;
    pub fn mlirDenseF32ArrayGetElement(attr: MlirAttribute, pos: isize) -> f32;
    pub fn mlirDenseF64ArrayGetElement(attr: MlirAttribute, pos: isize) -> f64;
    pub fn mlirAttributeIsADenseElements(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseIntElements(attr: MlirAttribute) -> bool;
    pub fn mlirAttributeIsADenseFPElements(attr: MlirAttribute) -> bool;
    pub fn mlirDenseIntOrFPElementsAttrGetTypeID() -> MlirTypeID;
    pub fn mlirDenseElementsAttrGet(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const MlirAttribute,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrRawBufferGet(
        shaped_type: MlirType,
        raw_buffer_size: usize,
        raw_buffer: *const c_void,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrSplatGet(shaped_type: MlirType, element: MlirAttribute) -> MlirAttribute;
    pub fn mlirDenseElementsAttrBoolSplatGet(shaped_type: MlirType, element: bool) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt8SplatGet(shaped_type: MlirType, element: u8) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt8SplatGet(shaped_type: MlirType, element: i8) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt32SplatGet(shaped_type: MlirType, element: u32) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt32SplatGet(shaped_type: MlirType, element: i32) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt64SplatGet(shaped_type: MlirType, element: u64) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt64SplatGet(shaped_type: MlirType, element: i64) -> MlirAttribute;
    pub fn mlirDenseElementsAttrFloatSplatGet(shaped_type: MlirType, element: f32) -> MlirAttribute;
    pub fn mlirDenseElementsAttrDoubleSplatGet(shaped_type: MlirType, element: f64) -> MlirAttribute;
    pub fn mlirDenseElementsAttrBoolGet(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const c_int,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt8Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const u8,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt8Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const i8,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt16Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const u16,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt16Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const i16,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt32Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const u32,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt32Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const i32,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrUInt64Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const u64,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrInt64Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const i64,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrFloatGet(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const f32,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrDoubleGet(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const f64,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrBFloat16Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const u16,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrFloat16Get(
        shaped_type: MlirType,
        num_elements: isize,
        elements: *const u16,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrStringGet(
        shaped_type: MlirType,
        num_elements: isize,
        strs: *mut MlirStringRef,
    ) -> MlirAttribute;
    pub fn mlirDenseElementsAttrReshapeGet(attr: MlirAttribute, shaped_type: MlirType) -> MlirAttribute;
    pub fn mlirDenseElementsAttrIsSplat(attr: MlirAttribute) -> bool;
    pub fn mlirDenseElementsAttrGetSplatValue(attr: MlirAttribute) -> MlirAttribute;
    pub fn mlirDenseElementsAttrGetBoolSplatValue(attr: MlirAttribute) -> c_int;
    pub fn mlirDenseElementsAttrGetInt8SplatValue(attr: MlirAttribute) -> i8;
    pub fn mlirDenseElementsAttrGetUInt8SplatValue(attr: MlirAttribute) -> u8;
    pub fn mlirDenseElementsAttrGetInt32SplatValue(attr: MlirAttribute) -> i32;
    pub fn mlirDenseElementsAttrGetUInt32SplatValue(attr: MlirAttribute) -> u32;
    pub fn mlirDenseElementsAttrGetInt64SplatValue(attr: MlirAttribute) -> i64;
    pub fn mlirDenseElementsAttrGetUInt64SplatValue(attr: MlirAttribute) -> u64;
    pub fn mlirDenseElementsAttrGetFloatSplatValue(attr: MlirAttribute) -> f32;
    pub fn mlirDenseElementsAttrGetDoubleSplatValue(attr: MlirAttribute) -> f64;
    pub fn mlirDenseElementsAttrGetStringSplatValue(attr: MlirAttribute) -> MlirStringRef;
    pub fn mlirDenseElementsAttrGetBoolValue(attr: MlirAttribute, pos: isize) -> bool;
    pub fn mlirDenseElementsAttrGetInt8Value(attr: MlirAttribute, pos: isize) -> i8;
    pub fn mlirDenseElementsAttrGetUInt8Value(attr: MlirAttribute, pos: isize) -> u8;
    pub fn mlirDenseElementsAttrGetInt16Value(attr: MlirAttribute, pos: isize) -> i16;
    pub fn mlirDenseElementsAttrGetUInt16Value(attr: MlirAttribute, pos: isize) -> u16;
    pub fn mlirDenseElementsAttrGetInt32Value(attr: MlirAttribute, pos: isize) -> i32;
    pub fn mlirDenseElementsAttrGetUInt32Value(attr: MlirAttribute, pos: isize) -> u32;
    pub fn mlirDenseElementsAttrGetInt64Value(attr: MlirAttribute, pos: isize) -> i64;
    pub fn mlirDenseElementsAttrGetUInt64Value(attr: MlirAttribute, pos: isize) -> u64;
    pub fn mlirDenseElementsAttrGetIndexValue(attr: MlirAttribute, pos: isize) -> u64;
    pub fn mlirDenseElementsAttrGetFloatValue(attr: MlirAttribute, pos: isize) -> f32;
    pub fn mlirDenseElementsAttrGetDoubleValue(attr: MlirAttribute, pos: isize) -> f64;
    pub fn mlirDenseElementsAttrGetStringValue(attr: MlirAttribute, pos: isize) -> MlirStringRef;
    pub fn mlirDenseElementsAttrGetRawData(attr: MlirAttribute) -> *const c_void;
    pub fn mlirAttributeIsADenseResourceElements(attr: MlirAttribute) -> bool;
    pub fn mlirUnmanagedDenseBoolResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const c_int,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseUInt8ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const u8,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseInt8ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const i8,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseUInt16ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const u16,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseInt16ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const i16,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseUInt32ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const u32,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseInt32ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const i32,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseUInt64ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const u64,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseInt64ResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const i64,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseFloatResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const f32,
    ) -> MlirAttribute;
    pub fn mlirUnmanagedDenseDoubleResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        num_elements: isize,
        elements: *const f64,
    ) -> MlirAttribute;
    pub fn mlirDenseBoolResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> bool;
    pub fn mlirDenseInt8ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> i8;
    pub fn mlirDenseUInt8ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> u8;
    pub fn mlirDenseInt16ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> i16;
    pub fn mlirDenseUInt16ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> u16;
    pub fn mlirDenseInt32ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> i32;
    pub fn mlirDenseUInt32ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> u32;
    pub fn mlirDenseInt64ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> i64;
    pub fn mlirDenseUInt64ResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> u64;
    pub fn mlirDenseFloatResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> f32;
    pub fn mlirDenseDoubleResourceElementsAttrGetValue(attr: MlirAttribute, pos: isize) -> f64;
    pub fn mlirAttributeIsASparseElements(attr: MlirAttribute) -> bool;
    pub fn mlirSparseElementsAttribute(
        shaped_type: MlirType,
        dense_indices: MlirAttribute,
        dense_values: MlirAttribute,
    ) -> MlirAttribute;
    pub fn mlirSparseElementsAttrGetIndices(attr: MlirAttribute) -> MlirAttribute;
    pub fn mlirSparseElementsAttrGetValues(attr: MlirAttribute) -> MlirAttribute;
    pub fn mlirSparseElementsAttrGetTypeID() -> MlirTypeID;
    pub fn mlirAttributeIsAStridedLayout(attr: MlirAttribute) -> bool;
    pub fn mlirStridedLayoutAttrGet(
        ctx: MlirContext,
        offset: i64,
        num_strides: isize,
        strides: *const i64,
    ) -> MlirAttribute;
    pub fn mlirStridedLayoutAttrGetOffset(attr: MlirAttribute) -> i64;
    pub fn mlirStridedLayoutAttrGetNumStrides(attr: MlirAttribute) -> isize;
    pub fn mlirStridedLayoutAttrGetStride(attr: MlirAttribute, pos: isize) -> i64;
    pub fn mlirStridedLayoutAttrGetTypeID() -> MlirTypeID;
    pub fn mlirUnmanagedDenseResourceElementsAttrGet(
        shaped_type: MlirType,
        name: MlirStringRef,
        data: *mut c_void,
        length: usize,
        alignment: usize,
        is_mutable: bool,
        deleter: MlirResourceDeleter,
        user_data: *mut c_void,
    ) -> MlirAttribute;
    pub fn mliriteAttributeGetKindName(attribute: MlirAttribute) -> MlirStringRef;
    pub fn mliriteAttributeVisitParts(attribute: MlirAttribute, visit: MliritePartCallback, data: *mut c_void);
    pub fn mliriteAttributeIsAMemRefLayout(attribute: MlirAttribute) -> bool;
    pub fn mliriteIntegerAttrGet(type_: MlirType, width: c_uint, count: isize, words: *const u64) -> MlirAttribute;
    pub fn mliriteIntegerAttrGetWords(attribute: MlirAttribute, words: *mut u64);
    pub fn mliriteFloatAttrGet(type_: MlirType, count: isize, words: *const u64) -> MlirAttribute;
    pub fn mliriteFloatAttrGetWords(attribute: MlirAttribute, words: *mut u64);
    pub fn mliriteDenseArrayGet(element: MlirType, count: isize, bytes: MlirStringRef) -> MlirAttribute;
    pub fn mliriteDenseArrayGetData(attribute: MlirAttribute) -> MlirStringRef;
    pub fn mliriteDenseElementsGetData(attribute: MlirAttribute) -> MlirStringRef;
    pub fn mliriteDenseElementsGetElement(attribute: MlirAttribute, index: isize) -> MlirAttribute;
    pub fn mliriteResourceGetData(attribute: MlirAttribute) -> MlirStringRef;
    pub fn mliriteResourceGetAlignment(attribute: MlirAttribute) -> usize;
    pub fn mliriteResourceGetName(attribute: MlirAttribute) -> MlirStringRef;
    pub fn mliriteDistinctGetReferenced(attribute: MlirAttribute) -> MlirAttribute;
    pub fn mliriteLocationFileGet(file: MlirAttribute, line: c_uint, column: c_uint) -> MlirLocation;
    pub fn mliriteLocationLineGet(file: MlirAttribute, line: c_uint, start: c_uint, end: c_uint) -> MlirLocation;
    pub fn mliriteLocationNameGet(name: MlirAttribute, child: MlirLocation) -> MlirLocation;
}
