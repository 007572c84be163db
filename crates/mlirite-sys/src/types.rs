//! `BuiltinTypes.h`.

use crate::*;

unsafe extern "C" {
    pub fn mlirIntegerTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAInteger(type_: MlirType) -> bool;
    pub fn mlirIntegerTypeGet(ctx: MlirContext, bitwidth: c_uint) -> MlirType;
    pub fn mlirIntegerTypeSignedGet(ctx: MlirContext, bitwidth: c_uint) -> MlirType;
    pub fn mlirIntegerTypeUnsignedGet(ctx: MlirContext, bitwidth: c_uint) -> MlirType;
    pub fn mlirIntegerTypeGetWidth(type_: MlirType) -> c_uint;
    pub fn mlirIntegerTypeIsSignless(type_: MlirType) -> bool;
    pub fn mlirIntegerTypeIsSigned(type_: MlirType) -> bool;
    pub fn mlirIntegerTypeIsUnsigned(type_: MlirType) -> bool;
    pub fn mlirIndexTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAIndex(type_: MlirType) -> bool;
    pub fn mlirIndexTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirTypeIsAFloat(type_: MlirType) -> bool;
    pub fn mlirFloatTypeGetWidth(type_: MlirType) -> c_uint;
    pub fn mlirFloat4E2M1FNTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat4E2M1FN(type_: MlirType) -> bool;
    pub fn mlirFloat4E2M1FNTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat6E2M3FNTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat6E2M3FN(type_: MlirType) -> bool;
    pub fn mlirFloat6E2M3FNTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat6E3M2FNTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat6E3M2FN(type_: MlirType) -> bool;
    pub fn mlirFloat6E3M2FNTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E5M2TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E5M2(type_: MlirType) -> bool;
    pub fn mlirFloat8E5M2TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E4M3TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E4M3(type_: MlirType) -> bool;
    pub fn mlirFloat8E4M3TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E4M3FNTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E4M3FN(type_: MlirType) -> bool;
    pub fn mlirFloat8E4M3FNTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E5M2FNUZTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E5M2FNUZ(type_: MlirType) -> bool;
    pub fn mlirFloat8E5M2FNUZTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E4M3FNUZTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E4M3FNUZ(type_: MlirType) -> bool;
    pub fn mlirFloat8E4M3FNUZTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E4M3B11FNUZTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E4M3B11FNUZ(type_: MlirType) -> bool;
    pub fn mlirFloat8E4M3B11FNUZTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E3M4TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E3M4(type_: MlirType) -> bool;
    pub fn mlirFloat8E3M4TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat8E8M0FNUTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFloat8E8M0FNU(type_: MlirType) -> bool;
    pub fn mlirFloat8E8M0FNUTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirBFloat16TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsABF16(type_: MlirType) -> bool;
    pub fn mlirBF16TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat16TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAF16(type_: MlirType) -> bool;
    pub fn mlirF16TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat32TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAF32(type_: MlirType) -> bool;
    pub fn mlirF32TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloat64TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAF64(type_: MlirType) -> bool;
    pub fn mlirF64TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirFloatTF32TypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsATF32(type_: MlirType) -> bool;
    pub fn mlirTF32TypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirNoneTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsANone(type_: MlirType) -> bool;
    pub fn mlirNoneTypeGet(ctx: MlirContext) -> MlirType;
    pub fn mlirComplexTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAComplex(type_: MlirType) -> bool;
    pub fn mlirComplexTypeGet(element_type: MlirType) -> MlirType;
    pub fn mlirComplexTypeGetElementType(type_: MlirType) -> MlirType;
    pub fn mlirTypeIsAShaped(type_: MlirType) -> bool;
    pub fn mlirShapedTypeGetElementType(type_: MlirType) -> MlirType;
    pub fn mlirShapedTypeHasRank(type_: MlirType) -> bool;
    pub fn mlirShapedTypeGetRank(type_: MlirType) -> i64;
    pub fn mlirShapedTypeHasStaticShape(type_: MlirType) -> bool;
    pub fn mlirShapedTypeIsDynamicDim(type_: MlirType, dim: isize) -> bool;
    pub fn mlirShapedTypeIsStaticDim(type_: MlirType, dim: isize) -> bool;
    pub fn mlirShapedTypeGetDimSize(type_: MlirType, dim: isize) -> i64;
    pub fn mlirShapedTypeIsDynamicSize(size: i64) -> bool;
    pub fn mlirShapedTypeIsStaticSize(size: i64) -> bool;
    pub fn mlirShapedTypeGetDynamicSize() -> i64;
    pub fn mlirShapedTypeIsDynamicStrideOrOffset(val: i64) -> bool;
    pub fn mlirShapedTypeIsStaticStrideOrOffset(val: i64) -> bool;
    pub fn mlirShapedTypeGetDynamicStrideOrOffset() -> i64;
    pub fn mlirVectorTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAVector(type_: MlirType) -> bool;
    pub fn mlirVectorTypeGet(rank: isize, shape: *const i64, element_type: MlirType) -> MlirType;
    pub fn mlirVectorTypeGetChecked(
        loc: MlirLocation,
        rank: isize,
        shape: *const i64,
        element_type: MlirType,
    ) -> MlirType;
    pub fn mlirVectorTypeGetScalable(
        rank: isize,
        shape: *const i64,
        scalable: *const bool,
        element_type: MlirType,
    ) -> MlirType;
    pub fn mlirVectorTypeGetScalableChecked(
        loc: MlirLocation,
        rank: isize,
        shape: *const i64,
        scalable: *const bool,
        element_type: MlirType,
    ) -> MlirType;
    pub fn mlirVectorTypeIsScalable(type_: MlirType) -> bool;
    pub fn mlirVectorTypeIsDimScalable(type_: MlirType, dim: isize) -> bool;
    pub fn mlirTypeIsATensor(type_: MlirType) -> bool;
    pub fn mlirRankedTensorTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsARankedTensor(type_: MlirType) -> bool;
    pub fn mlirUnrankedTensorTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAUnrankedTensor(type_: MlirType) -> bool;
    pub fn mlirRankedTensorTypeGet(
        rank: isize,
        shape: *const i64,
        element_type: MlirType,
        encoding: MlirAttribute,
    ) -> MlirType;
    pub fn mlirRankedTensorTypeGetChecked(
        loc: MlirLocation,
        rank: isize,
        shape: *const i64,
        element_type: MlirType,
        encoding: MlirAttribute,
    ) -> MlirType;
    pub fn mlirRankedTensorTypeGetEncoding(type_: MlirType) -> MlirAttribute;
    pub fn mlirUnrankedTensorTypeGet(element_type: MlirType) -> MlirType;
    pub fn mlirUnrankedTensorTypeGetChecked(loc: MlirLocation, element_type: MlirType) -> MlirType;
    pub fn mlirMemRefTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAMemRef(type_: MlirType) -> bool;
    pub fn mlirUnrankedMemRefTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAUnrankedMemRef(type_: MlirType) -> bool;
    pub fn mlirMemRefTypeGet(
        element_type: MlirType,
        rank: isize,
        shape: *const i64,
        layout: MlirAttribute,
        memory_space: MlirAttribute,
    ) -> MlirType;
    pub fn mlirMemRefTypeGetChecked(
        loc: MlirLocation,
        element_type: MlirType,
        rank: isize,
        shape: *const i64,
        layout: MlirAttribute,
        memory_space: MlirAttribute,
    ) -> MlirType;
    pub fn mlirMemRefTypeContiguousGet(
        element_type: MlirType,
        rank: isize,
        shape: *const i64,
        memory_space: MlirAttribute,
    ) -> MlirType;
    pub fn mlirMemRefTypeContiguousGetChecked(
        loc: MlirLocation,
        element_type: MlirType,
        rank: isize,
        shape: *const i64,
        memory_space: MlirAttribute,
    ) -> MlirType;
    pub fn mlirUnrankedMemRefTypeGet(element_type: MlirType, memory_space: MlirAttribute) -> MlirType;
    pub fn mlirUnrankedMemRefTypeGetChecked(
        loc: MlirLocation,
        element_type: MlirType,
        memory_space: MlirAttribute,
    ) -> MlirType;
    pub fn mlirMemRefTypeGetLayout(type_: MlirType) -> MlirAttribute;
    pub fn mlirMemRefTypeGetAffineMap(type_: MlirType) -> MlirAffineMap;
    pub fn mlirMemRefTypeGetMemorySpace(type_: MlirType) -> MlirAttribute;
    pub fn mlirMemRefTypeGetStridesAndOffset(type_: MlirType, strides: *mut i64, offset: *mut i64)
    -> MlirLogicalResult;
    pub fn mlirUnrankedMemrefGetMemorySpace(type_: MlirType) -> MlirAttribute;
    pub fn mlirTupleTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsATuple(type_: MlirType) -> bool;
    pub fn mlirTupleTypeGet(ctx: MlirContext, num_elements: isize, elements: *const MlirType) -> MlirType;
    pub fn mlirTupleTypeGetNumTypes(type_: MlirType) -> isize;
    pub fn mlirTupleTypeGetType(type_: MlirType, pos: isize) -> MlirType;
    pub fn mlirFunctionTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAFunction(type_: MlirType) -> bool;
    pub fn mlirFunctionTypeGet(
        ctx: MlirContext,
        num_inputs: isize,
        inputs: *const MlirType,
        num_results: isize,
        results: *const MlirType,
    ) -> MlirType;
    pub fn mlirFunctionTypeGetNumInputs(type_: MlirType) -> isize;
    pub fn mlirFunctionTypeGetNumResults(type_: MlirType) -> isize;
    pub fn mlirFunctionTypeGetInput(type_: MlirType, pos: isize) -> MlirType;
    pub fn mlirFunctionTypeGetResult(type_: MlirType, pos: isize) -> MlirType;
    pub fn mlirOpaqueTypeGetTypeID() -> MlirTypeID;
    pub fn mlirTypeIsAOpaque(type_: MlirType) -> bool;
    pub fn mlirOpaqueTypeGet(ctx: MlirContext, dialect_namespace: MlirStringRef, type_data: MlirStringRef) -> MlirType;
    pub fn mlirOpaqueTypeGetDialectNamespace(type_: MlirType) -> MlirStringRef;
    pub fn mlirOpaqueTypeGetData(type_: MlirType) -> MlirStringRef;
    pub fn mliriteTypeGetKindName(type_: MlirType) -> MlirStringRef;
    pub fn mliriteTypeVisitParts(type_: MlirType, visit: MliritePartCallback, data: *mut c_void);
    pub fn mliriteGraphTypeGet(function: MlirType) -> MlirType;
    pub fn mliriteGraphTypeGetSignature(type_: MlirType) -> MlirType;
    pub fn mliriteShapedTypeWithElement(type_: MlirType, element: MlirType) -> MlirType;
}
