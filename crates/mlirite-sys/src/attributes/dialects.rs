//! The types and attributes of dialects.

use crate::*;

/// Receives a part of an outline, which may be null.
pub type MliriteOutlineCallback = unsafe extern "C" fn(MlirAttribute, *mut c_void);

unsafe extern "C" {
    pub fn mliriteContextSetParts(context: MlirContext, count: isize, parts: *const MlirAttribute);
    pub fn mliriteAttributeOutline(
        whole: MlirAttribute,
        text: MlirStringCallback,
        part: MliriteOutlineCallback,
        data: *mut c_void,
    );
    pub fn mliriteTypeOutline(
        whole: MlirType,
        text: MlirStringCallback,
        part: MliriteOutlineCallback,
        data: *mut c_void,
    );
}

// `Dialect/LLVM.h`
unsafe extern "C" {
    pub fn mlirLLVMPointerTypeGetAddressSpace(type_: MlirType) -> c_uint;
    pub fn mlirLLVMArrayTypeGetElementType(type_: MlirType) -> MlirType;
    pub fn mlirLLVMFunctionTypeGetNumInputs(type_: MlirType) -> isize;
    pub fn mlirLLVMFunctionTypeGetInput(type_: MlirType, index: isize) -> MlirType;
    pub fn mlirLLVMFunctionTypeGetReturnType(type_: MlirType) -> MlirType;
    pub fn mlirLLVMStructTypeIsLiteral(type_: MlirType) -> bool;
    pub fn mlirLLVMStructTypeIsPacked(type_: MlirType) -> bool;
    pub fn mlirLLVMStructTypeIsOpaque(type_: MlirType) -> bool;
    pub fn mlirLLVMStructTypeGetIdentifier(type_: MlirType) -> MlirStringRef;
    pub fn mlirLLVMStructTypeGetNumElementTypes(type_: MlirType) -> isize;
    pub fn mlirLLVMStructTypeGetElementType(type_: MlirType, index: isize) -> MlirType;
}

// `Dialect/Quant.h`
unsafe extern "C" {
    pub fn mlirTypeIsAQuantizedType(type_: MlirType) -> bool;
    pub fn mlirTypeIsAAnyQuantizedType(type_: MlirType) -> bool;
    pub fn mlirTypeIsAUniformQuantizedType(type_: MlirType) -> bool;
    pub fn mlirTypeIsACalibratedQuantizedType(type_: MlirType) -> bool;
    pub fn mlirTypeIsAUniformQuantizedPerAxisType(type_: MlirType) -> bool;
    pub fn mlirTypeIsAUniformQuantizedSubChannelType(type_: MlirType) -> bool;
    pub fn mlirQuantizedTypeGetExpressedType(type_: MlirType) -> MlirType;
    pub fn mlirQuantizedTypeIsSigned(type_: MlirType) -> bool;
    pub fn mlirQuantizedTypeGetStorageType(type_: MlirType) -> MlirType;
    pub fn mlirQuantizedTypeGetStorageTypeMin(type_: MlirType) -> i64;
    pub fn mlirQuantizedTypeGetStorageTypeMax(type_: MlirType) -> i64;
    pub fn mlirUniformQuantizedTypeGetScale(type_: MlirType) -> f64;
    pub fn mlirUniformQuantizedTypeGetZeroPoint(type_: MlirType) -> i64;
    pub fn mlirUniformQuantizedPerAxisTypeGetNumDims(type_: MlirType) -> isize;
    pub fn mlirUniformQuantizedPerAxisTypeGetScale(type_: MlirType, index: isize) -> f64;
    pub fn mlirUniformQuantizedPerAxisTypeGetZeroPoint(type_: MlirType, index: isize) -> i64;
    pub fn mlirUniformQuantizedPerAxisTypeGetQuantizedDimension(type_: MlirType) -> i32;
    pub fn mlirUniformQuantizedSubChannelTypeGetNumBlockSizes(type_: MlirType) -> isize;
    pub fn mlirUniformQuantizedSubChannelTypeGetQuantizedDimension(type_: MlirType, index: isize) -> i32;
    pub fn mlirUniformQuantizedSubChannelTypeGetBlockSize(type_: MlirType, index: isize) -> i64;
    pub fn mlirUniformQuantizedSubChannelTypeGetScales(type_: MlirType) -> MlirAttribute;
    pub fn mlirUniformQuantizedSubChannelTypeGetZeroPoints(type_: MlirType) -> MlirAttribute;
    pub fn mlirCalibratedQuantizedTypeGetMin(type_: MlirType) -> f64;
    pub fn mlirCalibratedQuantizedTypeGetMax(type_: MlirType) -> f64;
}

// `Dialect/SparseTensor.h`
unsafe extern "C" {
    pub fn mlirAttributeIsASparseTensorEncodingAttr(attr: MlirAttribute) -> bool;
    pub fn mlirSparseTensorEncodingGetLvlRank(attr: MlirAttribute) -> isize;
    pub fn mlirSparseTensorEncodingAttrGetLvlType(attr: MlirAttribute, level: isize) -> u64;
    pub fn mlirSparseTensorEncodingAttrGetDimToLvl(attr: MlirAttribute) -> MlirAffineMap;
    pub fn mlirSparseTensorEncodingAttrGetPosWidth(attr: MlirAttribute) -> c_int;
    pub fn mlirSparseTensorEncodingAttrGetCrdWidth(attr: MlirAttribute) -> c_int;
    pub fn mlirSparseTensorEncodingAttrGetExplicitVal(attr: MlirAttribute) -> MlirAttribute;
    pub fn mlirSparseTensorEncodingAttrGetImplicitVal(attr: MlirAttribute) -> MlirAttribute;
    pub fn mlirSparseTensorEncodingAttrGetStructuredN(level: u64) -> c_uint;
    pub fn mlirSparseTensorEncodingAttrGetStructuredM(level: u64) -> c_uint;
}
