//! Constants with many elements.

use crate::{is_attribute, refused};
use mlirite::{Context, Result, ir::*};
use std::{borrow::Cow, fmt::Debug};

/// Checks values of each length against MLIR's own reading of them.
fn round_trip<T: Element + Debug + PartialEq>(element: &str, mut value: impl FnMut() -> T) -> Result<()> {
    let context = &Context::new();
    for length in (0..20).chain([64, 65]) {
        let r#type = Type::tensor([length], Type::parse(context, element)?);
        for values in [(0..length).map(|_| value()).collect(), vec![value(); length]] {
            let dense = DenseElementsAttribute::new(r#type, &values)?;
            let text = if length == 0 { String::new() } else { format!("{values:?}") };
            is_attribute(dense, &format!("dense<{text}> : {type}"));
            assert_eq!(dense.values::<T>()?, values);
            assert_eq!(DenseElementsAttribute::from_elements(r#type, dense.iter())?, dense);
            assert_eq!(DenseElementsAttribute::from_bytes(r#type, &dense.bytes()?)?, dense);
            assert_eq!(dense.get(length), None);
        }
    }
    Ok(())
}

#[test]
fn slices_of_each_type_read_back() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(3);
    round_trip("i1", || random.bool())?;
    round_trip("i1", || true)?;
    round_trip("i8", || random.i8(..))?;
    round_trip("ui8", || random.u8(..))?;
    round_trip("si16", || random.i16(..))?;
    round_trip("i32", || random.u32(..))?;
    round_trip("i64", || random.i64(..))?;
    round_trip("i128", || random.i128(..))?;
    round_trip("index", || random.isize(..))?;
    round_trip("f32", || f32::from(random.i16(..)) / 4.0)?;
    round_trip("f64", || f64::from(random.i32(..)) / 4.0)
}

#[cfg(feature = "half")]
#[test]
fn half_floats_read_back() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(4);
    round_trip("f16", || half::f16::from(random.i8(..)))?;
    round_trip("bf16", || half::bf16::from(random.i8(..)))?;
    let context = &Context::new();
    is_attribute(Attribute::new(context, half::bf16::ONE), "1.0 : bf16");
    refused(DenseElementsAttribute::new(Type::tensor([1], Type::bf16(context)), &[half::f16::ONE]), "are not");
    Ok(())
}

#[test]
fn signs_must_agree_and_values_are_borrowed() -> Result<()> {
    let context = &Context::new();
    refused(DenseElementsAttribute::new(Type::tensor([1], Type::unsigned(context, 8)), &[-1i8]), "are not `i8`s");
    let dense: DenseElementsAttribute = Attribute::tensor(context, [2, 2], &[1f32, 2.0, 3.0, 4.0]).cast().unwrap();
    assert!(matches!(dense.values::<f32>()?, Cow::Borrowed([1.0, 2.0, 3.0, 4.0])));
    is_attribute(dense.reshape(Type::vector([4], Type::f32(context)))?, "dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>");
    refused(dense.reshape(Type::vector([5], Type::f32(context))), "cannot hold");
    refused(dense.reshape(Type::vector([4], Type::i32(context))), "cannot hold");
    Ok(())
}

#[test]
fn splats_take_no_room() -> Result<()> {
    let context = &Context::new();
    let huge = DenseElementsAttribute::splat(Type::tensor([1 << 31, 1 << 31], Type::f64(context)), 1.5)?;
    assert_eq!((huge.len(), huge.splat_value()), (1 << 62, Some(Attribute::new(context, 1.5))));
    refused(huge.values::<f64>(), "no room");

    let empty = Attribute::parse(context, "dense<7> : tensor<0xi32>")?.cast::<DenseElementsAttribute>().unwrap();
    assert!(empty.values::<i32>()?.is_empty() && empty.splat_value().is_none());
    is_attribute(Attribute::splat(empty.r#type(), 7), "dense<> : tensor<0xi32>");

    let bytes = Type::vector([2], Type::i8(context));
    refused(DenseElementsAttribute::splat(bytes, 300), "does not fit");
    refused(DenseElementsAttribute::splat(bytes, 1.0), "not a float type");
    refused(DenseElementsAttribute::splat(bytes, Attribute::new(context, 1)), "is not an element");
    Ok(())
}

#[test]
fn unusual_elements_work_or_are_refused() -> Result<()> {
    let context = &Context::new();
    context.allow_unregistered_dialects(true);
    let parse = |text| Type::parse(context, text).unwrap();
    let nibbles = DenseElementsAttribute::from_elements(parse("tensor<2xi4>"), [-1, 3])?;
    assert_eq!(*nibbles.bytes()?, [15, 3]);
    refused(DenseElementsAttribute::from_bytes(nibbles.r#type(), &[16, 3]), "more bits");
    refused(DenseElementsAttribute::from_bytes(nibbles.r#type(), &[1]), "needs 2");

    let complex = DenseElementsAttribute::new(parse("tensor<2xcomplex<f32>>"), &[1f32, 2.0, 3.0, 4.0])?;
    is_attribute(complex, "dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>");
    assert_eq!(DenseElementsAttribute::from_elements(complex.r#type(), complex.iter())?, complex);

    let words = ["a", "b"].map(|word| StringAttribute::new(context, word));
    let strings = DenseElementsAttribute::from_elements(parse("tensor<2x!other.text>"), words)?;
    assert_eq!(strings.get(1).and_then(Attribute::cast::<StringAttribute>).unwrap(), "b");
    is_attribute(
        strings.reshape(parse("tensor<1x2x!other.text>"))?,
        r#"dense<[["a", "b"]]> : tensor<1x2x!other.text>"#,
    );
    refused(strings.bytes(), "not numbers");

    for text in ["i32", "tensor<?xi32>", "tensor<*xi32>", "tensor<2xi0>", "tensor<2xcomplex<i1>>"] {
        refused(DenseElementsAttribute::splat(parse(text), 0), "a constant cannot have the type");
    }
    Ok(())
}

#[test]
fn resources_are_not_copied() -> Result<()> {
    let context = &Context::new();
    let (r#type, values) = (Type::tensor([3], Type::f32(context)), vec![1f32, 2.0, 3.0]);
    let address = values.as_ptr();
    let first = ResourceAttribute::new(r#type, "weights", values)?;
    assert_eq!(first.values::<f32>()?.as_ptr(), address);
    refused(first.values::<i32>(), "are not `i32`s");
    refused(ResourceAttribute::new(r#type, "short", [1f32]), "needs 3 values");

    let second = ResourceAttribute::from_bytes(r#type, "weights", first.bytes(), 64)?;
    assert_ne!(first.name(), second.name());
    assert_eq!((second.values::<f32>()?, second.alignment()), (first.values()?, Some(64)));
    assert_eq!(second.bytes().as_ptr().addr() % 64, 0);
    refused(ResourceAttribute::from_bytes(r#type, "odd", &[], 3), "power of two");

    let absent =
        Attribute::parse(context, "dense_resource<absent> : tensor<3xf32>")?.cast::<ResourceAttribute>().unwrap();
    refused(absent.values::<f32>(), "missing");
    let flags = ResourceAttribute::from_bytes(Type::tensor([1], Type::i1(context)), "flags", &[2], 1)?;
    refused(flags.values::<bool>(), "does not suit");
    Ok(())
}

#[test]
fn sparse_constants_check_their_coordinates() -> Result<()> {
    let context = &Context::new();
    let matrix = Type::tensor([3, 4], Type::i32(context));
    let sparse = SparseElementsAttribute::new(matrix, [[0, 1], [2, 3]], &[7, 8])?;
    is_attribute(sparse, "sparse<[[0, 1], [2, 3]], [7, 8]> : tensor<3x4xi32>");
    assert_eq!(
        (&*sparse.coordinates().values::<i64>()?, &*sparse.values().values::<i32>()?),
        (&[0, 1, 2, 3][..], &[7, 8][..])
    );
    is_attribute(SparseElementsAttribute::new::<i32>(matrix, [[0; 2]; 0], &[])?, "sparse<> : tensor<3x4xi32>");
    refused(SparseElementsAttribute::new(matrix, [[3, 0]], &[7]), "no element at [3, 0]");
    refused(SparseElementsAttribute::new(matrix, [[0]], &[7]), "no element at [0]");
    refused(SparseElementsAttribute::new(matrix, [[0, 0]], &[7, 8]), "needs 1 values");
    Ok(())
}

#[cfg(feature = "arith")]
#[test]
fn constants_become_operations() -> Result<()> {
    use mlirite::dialect::arith;
    let context = &Context::new();
    let module = Module::new(context);
    let matrix = arith::constant(module.builder(), Attribute::tensor(context, [2, 1], &[1f32, 2.0]));
    arith::constant(module.builder(), Attribute::splat(matrix.r#type(), 0.5));
    arith::constant(module.builder(), ResourceAttribute::new(matrix.r#type(), "weights", [1f32, 2.0])?);
    module.verify()?;
    assert!(module.to_string().contains("weights: \"0x040000000000803F00000040\""), "{module}");
    Ok(())
}
