//! Each kind of type and attribute, cast to each wrapper.

use mlirite::{Context, ir::*};

/// Returns the names of the wrappers to which a value casts.
macro_rules! casts {
    ($value:expr; $($wrapper:ty),*) => {
        [$((stringify!($wrapper), $value.is::<$wrapper>())),*].iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>().join(" ")
    };
}

#[test]
fn types_cast_only_to_their_own_kind() {
    let context = &Context::new();
    context.allow_unregistered_dialects(true);
    for (text, expected) in [
        ("i1", "IntegerType"),
        ("ui300", "IntegerType"),
        ("index", "IndexType"),
        ("f8E5M2", "FloatType"),
        ("none", "NoneType"),
        ("complex<f32>", "ComplexType"),
        ("tuple<>", "TupleType"),
        ("() -> ()", "FunctionType"),
        ("!other.thing", "OpaqueType"),
        ("vector<[4]xf32>", "ShapedType VectorType"),
        ("tensor<f32>", "ShapedType TensorType"),
        ("tensor<*xf32>", "ShapedType UnrankedTensorType"),
        ("memref<?xf32>", "ShapedType MemRefType"),
        ("memref<*xf32>", "ShapedType UnrankedMemRefType"),
    ] {
        let found = casts!(Type::parse(context, text).unwrap();
            IntegerType, IndexType, FloatType, NoneType, ComplexType, TupleType, FunctionType, OpaqueType, ShapedType,
            VectorType, TensorType, UnrankedTensorType, MemRefType, UnrankedMemRefType);
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn attributes_cast_only_to_their_own_kind() {
    let context = &Context::new();
    context.allow_unregistered_dialects(true);
    for (text, expected) in [
        ("unit", "UnitAttribute"),
        ("true", "bool IntegerAttribute"),
        ("1 : ui1", "IntegerAttribute"),
        ("1 : index", "IntegerAttribute"),
        ("1.0", "FloatAttribute"),
        ("\"a\"", "StringAttribute"),
        ("@a::@b", "SymbolAttribute"),
        ("i32", "Type"),
        ("[1, \"a\"]", "ArrayAttribute"),
        ("{a}", "DictionaryAttribute"),
        ("array<i1: true>", "&[bool]"),
        ("array<i8: 1>", "&[i8]"),
        ("array<i16>", "&[i16]"),
        ("array<i32: 1>", "&[i32]"),
        ("array<i64: 1>", "&[i64]"),
        ("array<f32: 1.0>", "&[f32]"),
        ("array<f64: 1.0>", "&[f64]"),
        ("array<ui32: 1>", ""),
        ("dense<1> : tensor<1xi64>", "DenseElementsAttribute"),
        ("dense<\"a\"> : tensor<1x!other.text>", "DenseElementsAttribute"),
        ("dense_resource<absent> : tensor<1xi64>", "ResourceAttribute"),
        ("sparse<0, 1> : tensor<1xi64>", "SparseElementsAttribute"),
        ("affine_map<() -> ()>", "AffineMap"),
        ("affine_set<() : ()>", "IntegerSet"),
        ("strided<[1]>", "StridedLayoutAttribute"),
        ("loc(unknown)", "Location"),
        ("distinct[0]<>", "DistinctAttribute"),
        ("#other.thing", "OpaqueAttribute"),
    ] {
        let found = casts!(Attribute::parse(context, text).unwrap();
            UnitAttribute, bool, IntegerAttribute, FloatAttribute, StringAttribute, SymbolAttribute, Type, ArrayAttribute,
            DictionaryAttribute, &[bool], &[i8], &[i16], &[i32], &[i64], &[f32], &[f64], DenseElementsAttribute,
            ResourceAttribute, SparseElementsAttribute, AffineMap, IntegerSet, StridedLayoutAttribute, Location,
            DistinctAttribute, OpaqueAttribute);
        assert_eq!(found, expected, "{text}");
    }
}
