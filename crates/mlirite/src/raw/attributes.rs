//! Builtin attributes.

mod dialects;
mod elements;
mod location;
mod parts;

pub use {dialects::Outline, elements::*, parts::Part};

use super::{AffineMap, Attribute, Context, Identifier, IntegerSet, NamedAttribute, Type};
use mlirite_sys::{MlirIdentifier, mliriteFloatAttrGetWords, mliriteIntegerAttrGetWords};

impl Attribute {
    forward! {
        fn parse(context: Context, text: &[u8]) -> Option<Attribute> = mlirAttributeParseGet(context, text);
        /// Returns `none` for an attribute that has no type.
        fn get_type(self) -> Type = mlirAttributeGetType(self);
        /// Returns the name under which its class is registered, such as `builtin.array`.
        fn kind_name<'c>(self) -> &'c [u8] = mliriteAttributeGetKindName(self);

        fn is_unit(self) -> bool = mlirAttributeIsAUnit(self);
        fn unit(context: Context) -> Attribute = mlirUnitAttrGet(context);

        fn is_bool(self) -> bool = mlirAttributeIsABool(self);
        fn bool(context: Context, value: bool) -> Attribute = mlirBoolAttrGet(context, value);
        fn bool_value(self) -> bool = mlirBoolAttrGetValue(self);

        fn is_integer(self) -> bool = mlirAttributeIsAInteger(self);
        /// The width must be the type's, and there must be a word. Bits beyond the width are dropped.
        fn integer(r#type: Type, width: u32, words: &[u64]) -> Attribute =
            mliriteIntegerAttrGet(r#type, width, words.len(), words);

        fn is_float(self) -> bool = mlirAttributeIsAFloat(self);
        /// The format must have such a value, if it is negative or not finite.
        fn float(context: Context, r#type: Type, value: f64) -> Attribute = mlirFloatAttrDoubleGet(context, r#type, value);
        fn float_from_words(r#type: Type, words: &[u64]) -> Attribute = mliriteFloatAttrGet(r#type, words.len(), words);
        fn float_value(self) -> f64 = mlirFloatAttrGetValueDouble(self);

        fn is_string(self) -> bool = mlirAttributeIsAString(self);
        fn string(context: Context, bytes: &[u8]) -> Attribute = mlirStringAttrGet(context, bytes);
        fn typed_string(r#type: Type, bytes: &[u8]) -> Attribute = mlirStringAttrTypedGet(r#type, bytes);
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

        fn is_integer_set(self) -> bool = mlirAttributeIsAIntegerSet(self);
        fn of_integer_set(set: IntegerSet) -> Attribute = mlirIntegerSetAttrGet(set);
        fn integer_set_value(self) -> IntegerSet = mlirIntegerSetAttrGetValue(self);

        fn is_layout(self) -> bool = mliriteAttributeIsAMemRefLayout(self);
        fn is_strided(self) -> bool = mlirAttributeIsAStridedLayout(self);
        fn strided(context: Context, strides: &[i64], offset: i64) -> Attribute =
            mlirStridedLayoutAttrGet(context, offset, strides.len(), strides);
        fn strided_offset(self) -> i64 = mlirStridedLayoutAttrGetOffset(self);
        fn strided_rank(self) -> usize = mlirStridedLayoutAttrGetNumStrides(self);
        fn strided_stride(self, index: usize) -> i64 = mlirStridedLayoutAttrGetStride(self, index);

        fn is_opaque(self) -> bool = mlirAttributeIsAOpaque(self);
        fn opaque_dialect<'c>(self) -> &'c [u8] = mlirOpaqueAttrGetDialectNamespace(self);
        fn opaque_data<'c>(self) -> &'c [u8] = mlirOpaqueAttrGetData(self);

        fn distinct(referenced: Attribute) -> Attribute = mlirDisctinctAttrCreate(referenced);
        fn distinct_referenced(self) -> Attribute = mliriteDistinctGetReferenced(self);
    }

    pub fn is_distinct(self) -> bool {
        self.kind_name() == b"builtin.distinct"
    }

    /// Views a string as a name, which MLIR stores as one.
    pub fn string_as_identifier(self) -> Identifier {
        Identifier::new(MlirIdentifier { ptr: self.c().ptr }).expect("an attribute is not null")
    }

    /// Copies an integer's bits. There must be a word for each 64 bits of its type, or part of that.
    pub fn integer_words(self, words: &mut [u64]) {
        // SAFETY: the caller gives enough room.
        unsafe { mliriteIntegerAttrGetWords(self.c(), words.as_mut_ptr()) }
    }

    pub fn float_bits(self) -> u128 {
        assert!(self.get_type().float_width() <= 128, "no float is wider than 128 bits");
        let mut words = [0; 2];
        // SAFETY: there is room for 128 bits.
        unsafe { mliriteFloatAttrGetWords(self.c(), words.as_mut_ptr()) };
        u128::from(words[1]) << 64 | u128::from(words[0])
    }
}
