//! Builtin attributes.

use super::{AffineMap, Attribute, Context, NamedAttribute, Type};
use std::slice;

impl Attribute {
    forward! {
        fn parse(context: Context, text: &[u8]) -> Option<Attribute> = mlirAttributeParseGet(context, text);
        /// Returns `none` for an attribute that has no type.
        fn get_type(self) -> Type = mlirAttributeGetType(self);

        fn is_unit(self) -> bool = mlirAttributeIsAUnit(self);
        fn unit(context: Context) -> Attribute = mlirUnitAttrGet(context);

        fn is_bool(self) -> bool = mlirAttributeIsABool(self);
        fn bool(context: Context, value: bool) -> Attribute = mlirBoolAttrGet(context, value);
        fn bool_value(self) -> bool = mlirBoolAttrGetValue(self);

        fn is_integer(self) -> bool = mlirAttributeIsAInteger(self);
        /// The type is `index` or an integer of at most 64 bits, to which the value is truncated.
        fn integer(r#type: Type, value: i64) -> Attribute = mlirIntegerAttrGet(r#type, value);
        fn integer_signed(self) -> i64 = mlirIntegerAttrGetValueSInt(self);
        fn integer_unsigned(self) -> u64 = mlirIntegerAttrGetValueUInt(self);

        fn is_float(self) -> bool = mlirAttributeIsAFloat(self);
        fn float(context: Context, r#type: Type, value: f64) -> Attribute = mlirFloatAttrDoubleGet(context, r#type, value);
        fn float_value(self) -> f64 = mlirFloatAttrGetValueDouble(self);

        fn is_string(self) -> bool = mlirAttributeIsAString(self);
        fn string(context: Context, bytes: &[u8]) -> Attribute = mlirStringAttrGet(context, bytes);
        fn string_bytes<'c>(self) -> &'c [u8] = mlirStringAttrGetValue(self);

        fn is_symbol(self) -> bool = mlirAttributeIsASymbolRef(self);
        /// The nested ones must be flat references.
        fn symbol(context: Context, root: &[u8], nested: &[Attribute]) -> Attribute =
            mlirSymbolRefAttrGet(context, root, nested.len(), nested);
        fn symbol_root<'c>(self) -> &'c [u8] = mlirSymbolRefAttrGetRootReference(self);
        fn symbol_nested_count(self) -> usize = mlirSymbolRefAttrGetNumNestedReferences(self);
        fn symbol_nested(self, index: usize) -> Attribute = mlirSymbolRefAttrGetNestedReference(self, index);

        fn is_type(self) -> bool = mlirAttributeIsAType(self);
        fn of_type(r#type: Type) -> Attribute = mlirTypeAttrGet(r#type);
        fn type_value(self) -> Type = mlirTypeAttrGetValue(self);

        fn is_affine_map(self) -> bool = mlirAttributeIsAAffineMap(self);
        fn of_affine_map(map: AffineMap) -> Attribute = mlirAffineMapAttrGet(map);
        fn affine_map_value(self) -> AffineMap = mlirAffineMapAttrGetValue(self);

        fn is_array(self) -> bool = mlirAttributeIsAArray(self);
        fn array(context: Context, elements: &[Attribute]) -> Attribute = mlirArrayAttrGet(context, elements.len(), elements);
        fn array_length(self) -> usize = mlirArrayAttrGetNumElements(self);
        fn array_element(self, index: usize) -> Attribute = mlirArrayAttrGetElement(self, index);

        fn is_dictionary(self) -> bool = mlirAttributeIsADictionary(self);
        /// The names must differ.
        fn dictionary(context: Context, entries: &[NamedAttribute]) -> Attribute =
            mlirDictionaryAttrGet(context, entries.len(), entries);
        fn dictionary_length(self) -> usize = mlirDictionaryAttrGetNumElements(self);
        fn dictionary_entry(self, index: usize) -> NamedAttribute = mlirDictionaryAttrGetElement(self, index);
        fn dictionary_find(self, name: &str) -> Option<Attribute> = mlirDictionaryAttrGetElementByName(self, name);

        fn dense_array_bytes<'c>(self) -> &'c [u8] = mliriteDenseArrayGetData(self);
    }
}

/// A number that a dense array can hold.
pub trait DenseArrayElement: Copy + 'static {
    /// Creates a dense array.
    fn dense_array(context: Context, elements: &[Self]) -> Attribute;
    /// Returns the elements, if the attribute is a dense array of this type.
    fn dense_array_elements<'c>(attribute: Attribute) -> Option<&'c [Self]>;
}

macro_rules! dense_array_elements {
    ($($element:ty: $is:ident, $get:ident, $c:ty;)*) => {$(
        impl DenseArrayElement for $element {
            fn dense_array(context: Context, elements: &[Self]) -> Attribute {
                let elements: Vec<$c> = elements.iter().map(|&element| element.into()).collect();
                // SAFETY: MLIR copies that many elements.
                let array = unsafe { mlirite_sys::$get(context.c(), elements.len() as isize, elements.as_ptr()) };
                Attribute::new(array).expect("any elements make an array")
            }

            fn dense_array_elements<'c>(attribute: Attribute) -> Option<&'c [Self]> {
                // SAFETY: the test comes first. The context keeps the elements aligned, and a Boolean as a byte of 0 or 1.
                unsafe {
                    let bytes = mlirite_sys::$is(attribute.c()).then(|| attribute.dense_array_bytes())?;
                    let length = bytes.len() / size_of::<Self>();
                    Some(if length == 0 { &[] } else { slice::from_raw_parts(bytes.as_ptr().cast(), length) })
                }
            }
        }
    )*};
}

dense_array_elements! {
    bool: mlirAttributeIsADenseBoolArray, mlirDenseBoolArrayGet, i32;
    i8: mlirAttributeIsADenseI8Array, mlirDenseI8ArrayGet, i8;
    i16: mlirAttributeIsADenseI16Array, mlirDenseI16ArrayGet, i16;
    i32: mlirAttributeIsADenseI32Array, mlirDenseI32ArrayGet, i32;
    i64: mlirAttributeIsADenseI64Array, mlirDenseI64ArrayGet, i64;
    f32: mlirAttributeIsADenseF32Array, mlirDenseF32ArrayGet, f32;
    f64: mlirAttributeIsADenseF64Array, mlirDenseF64ArrayGet, f64;
}
