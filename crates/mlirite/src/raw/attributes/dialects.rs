//! The types and attributes of dialects.

#[cfg(feature = "sparse_tensor")]
use crate::raw::AffineMap;
use crate::raw::{Attribute, Context, Type, forward::FromC};
use mlirite_sys::*;
use std::{ffi::c_void, ptr};

/// The text that a dialect prints for one of its types or attributes, in which a mark stands for each part.
#[derive(Default)]
pub struct Outline {
    pub text: Vec<u8>,
    /// The attributes, types and strings, in order and each as an attribute.
    pub parts: Vec<Option<Attribute>>,
}

impl Outline {
    pub const MARK: u8 = 0;

    /// The attribute, or the type that it holds, must be of a dialect that is not the builtin one.
    pub fn of(whole: Attribute) -> Self {
        unsafe extern "C" fn text(piece: MlirStringRef, outline: *mut c_void) {
            // SAFETY: the outline is the one below, and the piece is valid during this call.
            unsafe { (*outline.cast::<Outline>()).text.extend_from_slice(FromC::from_c(piece)) }
        }
        unsafe extern "C" fn part(part: MlirAttribute, outline: *mut c_void) {
            // SAFETY: the outline is the one below.
            let outline = unsafe { &mut *outline.cast::<Outline>() };
            outline.text.push(Outline::MARK);
            outline.parts.push(Attribute::new(part));
        }
        let mut outline = Self::default();
        let data = (&raw mut outline).cast();
        // SAFETY: a dialect prints what it defines, and the outline outlives the call.
        unsafe {
            match whole.is_type() {
                true => mliriteTypeOutline(whole.type_value().c(), text, part, data),
                false => mliriteAttributeOutline(whole.c(), text, part, data),
            }
        }
        outline
    }
}

impl Context {
    /// Makes `#mlirite_part<0>` stand for the first attribute, and so on, in the text that a call parses.
    pub fn with_parts<R>(self, parts: &[Attribute], parse: impl FnOnce() -> R) -> R {
        struct Guard(Context);
        impl Drop for Guard {
            fn drop(&mut self) {
                // SAFETY: the list is empty.
                unsafe { mliriteContextSetParts(self.0.c(), 0, ptr::null()) }
            }
        }
        // SAFETY: the guard takes the list away before it is freed.
        unsafe { mliriteContextSetParts(self.c(), parts.len() as isize, parts.as_ptr().cast()) };
        let _guard = Guard(self);
        parse()
    }
}

impl Attribute {
    /// Returns a number that stands for its C++ class in every context.
    #[inline]
    pub fn class(self) -> usize {
        // SAFETY: every attribute has a class.
        unsafe { mlirAttributeGetTypeID(self.c()) }.ptr.addr()
    }
}

impl Type {
    /// Returns a number that stands for its C++ class in every context.
    #[inline]
    pub fn class(self) -> usize {
        // SAFETY: every type has a class.
        unsafe { mlirTypeGetTypeID(self.c()) }.ptr.addr()
    }
}

#[cfg(feature = "llvm")]
impl Type {
    forward! {
        fn llvm_pointer_address_space(self) -> u32 = mlirLLVMPointerTypeGetAddressSpace(self);
        fn llvm_array_element(self) -> Type = mlirLLVMArrayTypeGetElementType(self);
        fn llvm_function_input_count(self) -> usize = mlirLLVMFunctionTypeGetNumInputs(self);
        fn llvm_function_input(self, index: usize) -> Type = mlirLLVMFunctionTypeGetInput(self, index);
        fn llvm_function_result(self) -> Type = mlirLLVMFunctionTypeGetReturnType(self);
        fn llvm_struct_is_literal(self) -> bool = mlirLLVMStructTypeIsLiteral(self);
        fn llvm_struct_is_packed(self) -> bool = mlirLLVMStructTypeIsPacked(self);
        fn llvm_struct_is_opaque(self) -> bool = mlirLLVMStructTypeIsOpaque(self);
        /// It must not be a literal one.
        fn llvm_struct_name<'c>(self) -> &'c [u8] = mlirLLVMStructTypeGetIdentifier(self);
        fn llvm_struct_field_count(self) -> usize = mlirLLVMStructTypeGetNumElementTypes(self);
        fn llvm_struct_field(self, index: usize) -> Type = mlirLLVMStructTypeGetElementType(self, index);
    }
}

#[cfg(feature = "quant")]
impl Type {
    forward! {
        fn is_quantized(self) -> bool = mlirTypeIsAQuantizedType(self);
        fn quantized_expressed(self) -> Option<Type> = mlirQuantizedTypeGetExpressedType(self);
        fn quantized_storage(self) -> Option<Type> = mlirQuantizedTypeGetStorageType(self);
        fn quantized_is_signed(self) -> bool = mlirQuantizedTypeIsSigned(self);
        fn quantized_minimum(self) -> i64 = mlirQuantizedTypeGetStorageTypeMin(self);
        fn quantized_maximum(self) -> i64 = mlirQuantizedTypeGetStorageTypeMax(self);
        fn is_any_quantized(self) -> bool = mlirTypeIsAAnyQuantizedType(self);

        fn is_uniform(self) -> bool = mlirTypeIsAUniformQuantizedType(self);
        fn uniform_scale(self) -> f64 = mlirUniformQuantizedTypeGetScale(self);
        fn uniform_zero_point(self) -> i64 = mlirUniformQuantizedTypeGetZeroPoint(self);

        fn is_per_axis(self) -> bool = mlirTypeIsAUniformQuantizedPerAxisType(self);
        fn per_axis_dimension(self) -> i32 = mlirUniformQuantizedPerAxisTypeGetQuantizedDimension(self);
        fn per_axis_count(self) -> usize = mlirUniformQuantizedPerAxisTypeGetNumDims(self);
        fn per_axis_scale(self, index: usize) -> f64 = mlirUniformQuantizedPerAxisTypeGetScale(self, index);
        fn per_axis_zero_point(self, index: usize) -> i64 = mlirUniformQuantizedPerAxisTypeGetZeroPoint(self, index);

        fn is_sub_channel(self) -> bool = mlirTypeIsAUniformQuantizedSubChannelType(self);
        fn sub_channel_count(self) -> usize = mlirUniformQuantizedSubChannelTypeGetNumBlockSizes(self);
        fn sub_channel_dimension(self, index: usize) -> i32 =
            mlirUniformQuantizedSubChannelTypeGetQuantizedDimension(self, index);
        fn sub_channel_block_size(self, index: usize) -> i64 = mlirUniformQuantizedSubChannelTypeGetBlockSize(self, index);
        fn sub_channel_scales(self) -> Attribute = mlirUniformQuantizedSubChannelTypeGetScales(self);
        fn sub_channel_zero_points(self) -> Attribute = mlirUniformQuantizedSubChannelTypeGetZeroPoints(self);

        fn is_calibrated(self) -> bool = mlirTypeIsACalibratedQuantizedType(self);
        fn calibrated_minimum(self) -> f64 = mlirCalibratedQuantizedTypeGetMin(self);
        fn calibrated_maximum(self) -> f64 = mlirCalibratedQuantizedTypeGetMax(self);
    }
}

#[cfg(feature = "sparse_tensor")]
impl Attribute {
    forward! {
        fn is_encoding(self) -> bool = mlirAttributeIsASparseTensorEncodingAttr(self);
        fn encoding_level_count(self) -> usize = mlirSparseTensorEncodingGetLvlRank(self);
        fn encoding_level(self, index: usize) -> u64 = mlirSparseTensorEncodingAttrGetLvlType(self, index);
        fn encoding_map(self) -> AffineMap = mlirSparseTensorEncodingAttrGetDimToLvl(self);
        fn encoding_position_width(self) -> i32 = mlirSparseTensorEncodingAttrGetPosWidth(self);
        fn encoding_coordinate_width(self) -> i32 = mlirSparseTensorEncodingAttrGetCrdWidth(self);
        fn encoding_explicit_value(self) -> Option<Attribute> = mlirSparseTensorEncodingAttrGetExplicitVal(self);
        fn encoding_implicit_value(self) -> Option<Attribute> = mlirSparseTensorEncodingAttrGetImplicitVal(self);
        fn level_structured_stored(level: u64) -> u32 = mlirSparseTensorEncodingAttrGetStructuredN(level);
        fn level_structured_block(level: u64) -> u32 = mlirSparseTensorEncodingAttrGetStructuredM(level);
    }
}
