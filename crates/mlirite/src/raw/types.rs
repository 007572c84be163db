//! Builtin types.

use super::{AffineMap, Attribute, Context, Location, Type};

impl Type {
    forward! {
        fn parse(context: Context, text: &[u8]) -> Option<Type> = mlirTypeParseGet(context, text);
        /// Returns the name under which its class is registered, such as `builtin.vector`.
        fn kind_name<'c>(self) -> &'c [u8] = mliriteTypeGetKindName(self);

        fn is_integer(self) -> bool = mlirTypeIsAInteger(self);
        fn signless(context: Context, width: u32) -> Type = mlirIntegerTypeGet(context, width);
        fn signed(context: Context, width: u32) -> Type = mlirIntegerTypeSignedGet(context, width);
        fn unsigned(context: Context, width: u32) -> Type = mlirIntegerTypeUnsignedGet(context, width);
        fn integer_width(self) -> u32 = mlirIntegerTypeGetWidth(self);
        fn integer_is_signed(self) -> bool = mlirIntegerTypeIsSigned(self);
        fn integer_is_unsigned(self) -> bool = mlirIntegerTypeIsUnsigned(self);

        fn is_index(self) -> bool = mlirTypeIsAIndex(self);
        fn index(context: Context) -> Type = mlirIndexTypeGet(context);

        fn is_float(self) -> bool = mlirTypeIsAFloat(self);
        fn float_width(self) -> u32 = mlirFloatTypeGetWidth(self);
        fn bf16(context: Context) -> Type = mlirBF16TypeGet(context);
        fn f16(context: Context) -> Type = mlirF16TypeGet(context);
        fn f32(context: Context) -> Type = mlirF32TypeGet(context);
        fn f64(context: Context) -> Type = mlirF64TypeGet(context);

        fn is_none(self) -> bool = mlirTypeIsANone(self);
        fn none(context: Context) -> Type = mlirNoneTypeGet(context);

        fn is_complex(self) -> bool = mlirTypeIsAComplex(self);
        /// The element must be an integer or a float.
        fn complex(element: Type) -> Type = mlirComplexTypeGet(element);
        fn complex_element(self) -> Type = mlirComplexTypeGetElementType(self);

        fn is_tuple(self) -> bool = mlirTypeIsATuple(self);
        fn tuple(context: Context, elements: &[Type]) -> Type = mlirTupleTypeGet(context, elements.len(), elements);
        fn tuple_length(self) -> usize = mlirTupleTypeGetNumTypes(self);
        fn tuple_element(self, index: usize) -> Type = mlirTupleTypeGetType(self, index);

        fn is_opaque(self) -> bool = mlirTypeIsAOpaque(self);
        fn opaque_dialect<'c>(self) -> &'c [u8] = mlirOpaqueTypeGetDialectNamespace(self);
        fn opaque_data<'c>(self) -> &'c [u8] = mlirOpaqueTypeGetData(self);

        fn is_function(self) -> bool = mlirTypeIsAFunction(self);
        fn function(context: Context, inputs: &[Type], results: &[Type]) -> Type =
            mlirFunctionTypeGet(context, inputs.len(), inputs, results.len(), results);
        fn function_input_count(self) -> usize = mlirFunctionTypeGetNumInputs(self);
        fn function_input(self, index: usize) -> Type = mlirFunctionTypeGetInput(self, index);
        fn function_result_count(self) -> usize = mlirFunctionTypeGetNumResults(self);
        fn function_result(self, index: usize) -> Type = mlirFunctionTypeGetResult(self, index);
        fn function_as_graph(self) -> Type = mliriteGraphTypeGet(self);
        fn graph_as_function(self) -> Type = mliriteGraphTypeGetSignature(self);

        fn is_shaped(self) -> bool = mlirTypeIsAShaped(self);
        fn shaped_element(self) -> Type = mlirShapedTypeGetElementType(self);
        fn shaped_has_rank(self) -> bool = mlirShapedTypeHasRank(self);
        /// It must have a rank.
        fn shaped_rank(self) -> i64 = mlirShapedTypeGetRank(self);
        fn shaped_size(self, dimension: usize) -> i64 = mlirShapedTypeGetDimSize(self, dimension);
        /// The element must be valid in such a type.
        fn shaped_with_element(self, element: Type) -> Type = mliriteShapedTypeWithElement(self, element);

        fn is_vector(self) -> bool = mlirTypeIsAVector(self);
        fn vector(location: Location, shape: &[i64], element: Type) -> Option<Type> =
            mlirVectorTypeGetChecked(location, shape.len(), shape, element);
        /// There must be a flag for each size.
        fn scalable_vector(location: Location, shape: &[i64], scalable: &[bool], element: Type) -> Option<Type> =
            mlirVectorTypeGetScalableChecked(location, shape.len(), shape, scalable, element);
        fn vector_is_scalable(self, dimension: usize) -> bool = mlirVectorTypeIsDimScalable(self, dimension);

        fn is_tensor(self) -> bool = mlirTypeIsATensor(self);
        fn is_ranked_tensor(self) -> bool = mlirTypeIsARankedTensor(self);
        fn tensor(location: Location, shape: &[i64], element: Type, encoding: Option<Attribute>) -> Option<Type> =
            mlirRankedTensorTypeGetChecked(location, shape.len(), shape, element, encoding);
        fn tensor_encoding(self) -> Option<Attribute> = mlirRankedTensorTypeGetEncoding(self);
        fn is_unranked_tensor(self) -> bool = mlirTypeIsAUnrankedTensor(self);
        fn unranked_tensor(location: Location, element: Type) -> Option<Type> =
            mlirUnrankedTensorTypeGetChecked(location, element);

        fn is_memref(self) -> bool = mlirTypeIsAMemRef(self);
        /// The layout must be one.
        fn memref(
            location: Location, shape: &[i64], element: Type, layout: Option<Attribute>, space: Option<Attribute>
        ) -> Option<Type> = mlirMemRefTypeGetChecked(location, element, shape.len(), shape, layout, space);
        fn memref_layout(self) -> Attribute = mlirMemRefTypeGetLayout(self);
        fn memref_map(self) -> AffineMap = mlirMemRefTypeGetAffineMap(self);
        fn memref_space(self) -> Option<Attribute> = mlirMemRefTypeGetMemorySpace(self);
        fn is_unranked_memref(self) -> bool = mlirTypeIsAUnrankedMemRef(self);
        fn unranked_memref(location: Location, element: Type, space: Option<Attribute>) -> Option<Type> =
            mlirUnrankedMemRefTypeGetChecked(location, element, space);
        fn unranked_memref_space(self) -> Option<Attribute> = mlirUnrankedMemrefGetMemorySpace(self);
    }

    /// Returns a memref's strides and offset, if its layout has them.
    pub fn memref_strides(self) -> Option<(Vec<i64>, i64)> {
        let (mut strides, mut offset) = (vec![0; self.shaped_rank() as usize], 0);
        // SAFETY: it is a memref, whose verified layout has one stride for each dimension.
        let found =
            unsafe { mlirite_sys::mlirMemRefTypeGetStridesAndOffset(self.c(), strides.as_mut_ptr(), &mut offset) };
        (found.value != 0).then_some((strides, offset))
    }
}
