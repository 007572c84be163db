//! Honest mistakes and ordinary uses that crash other bindings, or give wrong results there.

use crate::{is_attribute, panics, refused};
use mlirite::{Context, Result, ir::*};

#[test]
fn types_that_mlir_forbids_are_errors() {
    let context = &Context::new();
    let f32 = Type::f32(context);
    refused(IntegerType::new(context, 1 << 24, Signedness::Signless), "at most 16777215 bits");
    assert_eq!(Type::integer(context, (1 << 24) - 1).to_string(), "i16777215");
    refused(VectorType::new([0], f32), "positive constant sizes");
    refused(VectorType::new([None], f32), "positive constant sizes");
    refused(VectorType::new([-1i64 as usize], f32), "too large");
    refused(MemRefType::new([4], Type::tensor([4], f32)), "invalid memref element type");
    panics(|| Type::memref([4], Type::tensor([4], f32)), "invalid memref element type");
}

#[test]
fn dense_data_must_suit_its_type() -> Result<()> {
    let context = &Context::new();
    let matrix = Type::tensor([8, 8], Type::i32(context));
    refused(DenseElementsAttribute::new(matrix, &[1, 2]), "needs 64 values, but got 2");
    refused(DenseElementsAttribute::new(matrix, &[1]), "needs 64 values, but got 1");
    refused(DenseElementsAttribute::new(matrix, &[0i64; 64]), "are not `i64`s");
    refused(DenseElementsAttribute::new(matrix, &[0i64; 32]), "are not `i64`s");
    refused(DenseElementsAttribute::new(matrix, &[0f32; 64]), "are not `f32`s");
    refused(DenseElementsAttribute::new(matrix, &[7i32; 64])?.values::<i64>(), "are not `i64`s");
    Ok(())
}

#[test]
fn numbers_must_suit_their_type() {
    let context = &Context::new();
    // What the context remembers of one kind must not answer for the other.
    let _ = (Attribute::float(Type::f32(context), 0.0), Attribute::integer(Type::i32(context), 0));
    refused(IntegerAttribute::new(Type::f32(context), 0), "`f32` is not an integer type");
    refused(FloatAttribute::new(Type::i32(context), 0.0), "`i32` is not a float type");
    refused(IntegerAttribute::new(Type::i8(context), 300), "300 does not fit in `i8`");
}

#[test]
fn wide_integers_are_exact() -> Result<()> {
    let context = &Context::new();
    let words = [u64::MAX - 18, u64::MAX, u64::MAX, u64::MAX >> 1];
    let prime = IntegerAttribute::from_words(Type::integer(context, 256), &words)?;
    is_attribute(prime, "57896044618658097711785492504343953926634992332820282019728792003956564819949 : i256");
    assert_eq!(prime.words(), words);
    refused(prime.value::<i64>(), "does not fit in `i64`");
    refused(prime.value::<u128>(), "does not fit in `u128`");

    let minus_one = IntegerAttribute::new(Type::i128(context), -1)?;
    is_attribute(minus_one, "-1 : i128");
    assert_eq!((minus_one.value::<i128>()?, minus_one.value::<i8>()?), (-1, -1));
    Ok(())
}

#[test]
fn strings_are_exact_bytes() -> Result<()> {
    let context = &Context::new();
    for bytes in [&b""[..], b"end\0", b"\0", b"\xff", b"\"\\\n"] {
        let string = StringAttribute::new(context, bytes);
        assert_eq!(string.as_bytes(), bytes);
        is_attribute(string, &string.to_string());
        assert_eq!(SymbolAttribute::new(context, bytes).name().as_bytes(), bytes);
    }
    assert_eq!(StringAttribute::new(context, b"\xff").to_str(), None);
    Ok(())
}

#[test]
fn dynamic_dimensions_need_no_magic_number() {
    let context = &Context::new();
    let matrix = Type::tensor([None, Some(4)], Type::f32(context));
    assert_eq!(matrix.to_string(), "tensor<?x4xf32>");
    let matrix = matrix.cast::<TensorType>().unwrap();
    assert_eq!((matrix.shape(), matrix.static_shape(), matrix.element_count()), (vec![None, Some(4)], None, None));
}

#[test]
fn two_contexts_do_not_mix() {
    let (ours, other) = (&Context::new(), &Context::new());
    let (r#type, attribute) = (Type::i32(other), Attribute::new(other, 1));
    let (tensor, memref) =
        (TensorType::new([1], Type::i32(ours)).unwrap(), MemRefType::new([1], Type::i32(ours)).unwrap());
    let (i, j) = (AffineExpression::dimension(ours, 0), AffineExpression::dimension(other, 0));
    let mixtures: [&dyn Fn(); 16] = [
        &|| _ = Type::tuple(ours, r#type),
        &|| _ = Type::function(ours, (), r#type),
        &|| _ = tensor.with_encoding(attribute),
        &|| _ = ShapedType::from(tensor).with_element(r#type),
        &|| _ = memref.with_memory_space(attribute),
        &|| _ = memref.with_layout(AffineMap::identity(other, 1)),
        &|| _ = Attribute::new(ours, [attribute]),
        &|| _ = Attribute::new(ours, r#type),
        &|| _ = DictionaryAttribute::new(ours, [("a", attribute)]),
        &|| _ = StringAttribute::new(ours, "a").with_type(r#type),
        &|| _ = Attribute::splat(tensor, attribute),
        &|| _ = i + j,
        &|| _ = i.substitute(&[j], &[]),
        &|| _ = AffineMap::new(ours, 1, 0, j),
        &|| _ = Location::unknown(ours).called_from(Location::unknown(other)),
        &|| _ = Location::unknown(ours).with_metadata(attribute),
    ];
    mixtures.iter().for_each(|mixture| panics(mixture, "another context"));
}
