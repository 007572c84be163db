//! Builtin types.

use crate::{is_type, refused};
use mlirite::{Context, Result, ir::*};

#[test]
fn each_scalar_is_the_one_that_mlir_parses() {
    let context = &Context::new();
    for &format in FloatFormat::ALL {
        is_type(Type::float(context, format), format.name());
        assert_eq!(FloatType::new(context, format).format(), Some(format));
    }
    let named = [Type::i1, Type::i8, Type::i16, Type::i32, Type::i64, Type::i128, Type::index, Type::none];
    let floats = [Type::f16, Type::bf16, Type::f32, Type::f64];
    let names: Vec<_> = named.iter().chain(&floats).map(|make| make(context).to_string()).collect();
    assert_eq!(names.join(" "), "i1 i8 i16 i32 i64 i128 index none f16 bf16 f32 f64");
    for width in [0, 1, 7, 32, 129] {
        is_type(Type::integer(context, width), &format!("i{width}"));
        is_type(Type::signed(context, width), &format!("si{width}"));
        is_type(Type::unsigned(context, width), &format!("ui{width}"));
    }
}

/// There are far more of these than the context remembers, and many differ in one place only.
#[test]
fn remembering_never_confuses_two_types() {
    let (context, mut random) = (&Context::new(), fastrand::Rng::with_seed(1));
    let scalars = [Type::i1(context), Type::f32(context), Type::index(context)];
    let join = |types: &[Type]| types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
    for _ in 0..4000 {
        let shape: Vec<_> = (0..random.usize(..8)).map(|_| random.bool().then(|| random.usize(..3))).collect();
        let sizes: String = shape.iter().map(|size| size.map_or("?x".into(), |size| format!("{size}x"))).collect();
        let element = scalars[random.usize(..3)];
        is_type(Type::tensor(&shape, element), &format!("tensor<{sizes}{element}>"));
        is_type(Type::memref(&shape, element), &format!("memref<{sizes}{element}>"));

        let list: Vec<_> = (0..random.usize(..8)).map(|_| scalars[random.usize(..3)]).collect();
        let (inputs, results) = list.split_at(random.usize(..=list.len()));
        is_type(Type::function(context, inputs, results), &format!("({}) -> ({})", join(inputs), join(results)));
        is_type(Type::tuple(context, &list), &format!("tuple<{}>", join(&list)));
    }
}

#[test]
fn composite_types_give_their_parts_back() -> Result<()> {
    let context = &Context::new();
    let (i8, f32) = (Type::i8(context), Type::f32(context));
    assert_eq!(TupleType::new(context, [i8, f32])?.elements(), [i8, f32]);
    assert_eq!(ComplexType::new(f32)?.element(), f32);
    refused(ComplexType::new(Type::index(context)), "integers or floats");
    let function = FunctionType::new(context, [i8, f32], f32);
    assert_eq!((function.inputs(), function.results()), (vec![i8, f32], vec![f32]));
    assert!(!function.is::<GraphType>());
    if cfg!(not(mlir = "21")) {
        let graph = GraphType::new(context, i8, f32);
        assert_eq!((graph.inputs(), graph.results()), (vec![i8], vec![f32]));
        assert!(graph.is::<GraphType>() && !graph.is::<FunctionType>());
    }

    let vector = VectorType::new([2, 4], f32)?;
    is_type(vector.with_scalable([false, true])?, "vector<2x[4]xf32>");
    assert_eq!(vector.with_scalable([false, true])?.scalable(), [false, true]);
    refused(vector.with_scalable([true]), "has 2 dimensions, not 1");
    is_type(Type::vector([0; 0], f32), "vector<f32>");

    is_type(UnrankedTensorType::new(f32)?, "tensor<*xf32>");
    is_type(UnrankedMemRefType::new(f32)?.with_memory_space(2)?, "memref<*xf32, 2>");
    refused(UnrankedTensorType::new(function), "invalid tensor element type");
    assert_eq!(ShapedType::from(UnrankedTensorType::new(f32)?).shape(), None);
    assert_eq!(TensorType::new([1 << 40, 1 << 40], f32)?.element_count(), None);
    Ok(())
}

#[test]
fn another_element_keeps_everything_else() -> Result<()> {
    let context = &Context::new();
    for text in ["vector<[4]xE>", "tensor<?xE, \"e\">", "tensor<*xE>", "memref<4xE, strided<[2]>, 1>", "memref<*xE, 1>"]
    {
        let shaped = Type::parse(context, &text.replace('E', "f32"))?.cast::<ShapedType>().unwrap();
        is_type(shaped.with_element(Type::i8(context))?, &text.replace('E', "i8"));
        assert!(shaped.with_element(Type::none(context)).is_err());
    }
    Ok(())
}

#[test]
fn memrefs_have_layouts_and_memory_spaces() -> Result<()> {
    let context = &Context::new();
    let plain = MemRefType::new([Some(2), None, Some(8)], Type::f32(context))?;
    assert!(plain.has_identity_layout() && plain.memory_space().is_none());
    assert_eq!(plain.strides_and_offset(), Some((vec![None, Some(8), Some(1)], Some(0))));
    assert_eq!(plain.with_memory_space(0)?, plain);

    let strided = plain.with_memory_space("shared")?.with_strides([None, Some(-8), Some(0)], 5)?;
    is_type(strided, "memref<2x?x8xf32, strided<[?, -8, 0], offset: 5>, \"shared\">");
    assert_eq!(strided.strides_and_offset(), Some((vec![None, Some(-8), Some(0)], Some(5))));
    assert_eq!(strided.layout().cast::<StridedLayoutAttribute>().unwrap().offset(), Some(5));
    assert_eq!(strided.layout_map().evaluate(&[1, 1, 1], &[100]), Some(vec![97]));
    assert!(!strided.has_identity_layout());

    let tiled = plain.with_layout(AffineMap::from_fn(context, |[i, j, k], []| [i, j, k.floor_div(2), k % 2]))?;
    assert_eq!(tiled.strides_and_offset(), None);

    refused(plain.with_strides([1], 0), "strides to match the rank");
    refused(plain.with_strides([1, 1, i64::MIN], 0), "out of range");
    refused(plain.with_layout(AffineMap::identity(context, 2)), "mismatch");
    refused(plain.with_layout(Attribute::unit(context)), "is not a layout");
    refused(plain.with_memory_space(1.5), "unsupported memory space");
    Ok(())
}

#[test]
fn opaque_data_stays_inside_its_brackets() -> Result<()> {
    let context = &Context::new();
    refused(OpaqueType::new(context, "other", "a"), "unregistered dialect");
    context.allow_unregistered_dialects(true);
    assert_eq!(OpaqueType::new(context, "other", "list<\"a>\", 2>")?.data(), b"list<\"a>\", 2>");
    assert_eq!(OpaqueAttribute::new(context, "other", "1")?.dialect(), "other");
    for (dialect, data) in [("other", "a>, i32"), ("other", "a> //"), ("other.name", "a"), ("", "a"), ("builtin", "a")]
    {
        assert!(OpaqueType::new(context, dialect, data).is_err(), "{dialect} {data}");
        assert!(OpaqueAttribute::new(context, dialect, data).is_err(), "{dialect} {data}");
    }
    Ok(())
}

#[cfg(mlir = "21")]
#[test]
#[should_panic = "graph types need MLIR 22"]
fn a_graph_type_names_the_version_that_it_needs() {
    let context = &Context::new();
    GraphType::new(context, Type::i8(context), Type::i8(context));
}
