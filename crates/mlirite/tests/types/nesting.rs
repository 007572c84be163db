//! Values that are built inside each other again and again, on a thread with the usual stack.

use mlirite::{Context, Result, ir::*};
use std::{
    panic::{self, AssertUnwindSafe},
    thread,
};

type Wrap = for<'c> fn(Attribute<'c>) -> Result<Attribute<'c>>;

fn as_type(inner: Attribute<'_>) -> Type<'_> {
    inner.cast().unwrap_or(Type::i8(inner.context()))
}

fn as_location(inner: Attribute<'_>) -> Location<'_> {
    inner.cast().unwrap_or(Location::new(inner.context(), "a", 1, 1))
}

fn encoded(inner: Attribute<'_>) -> Result<TensorType<'_>> {
    TensorType::new([1], Type::i8(inner.context()))?.with_encoding(inner)
}

fn divided(inner: Attribute<'_>) -> Result<Attribute<'_>> {
    let context = inner.context();
    let expression = inner.cast().map_or(AffineExpression::dimension(context, 0), |map: AffineMap| map.results()[0]);
    Ok(AffineMap::new(context, 1, 1, expression.floor_div(AffineExpression::symbol(context, 0)))?.into())
}

/// Each way to wrap, and how many times it must work. Some make two or three levels at once.
const WRAPS: &[(usize, Wrap)] = &[
    (256, |inner| Ok(Attribute::new(inner.context(), [inner]))),
    (256, |inner| Ok(*ArrayAttribute::new(inner.context(), [inner, inner.r#type().into()]))),
    (256, |inner| Ok(*DictionaryAttribute::new(inner.context(), [("a", inner)])?)),
    (256, |inner| Ok(*DistinctAttribute::new(inner)?)),
    (256, |inner| Ok(Type::tuple(inner.context(), as_type(inner)).into())),
    (256, |inner| Ok(Type::function(inner.context(), as_type(inner), ()).into())),
    (256, |inner| Ok(Type::memref([1], as_type(inner)).into())),
    (256, |inner| Ok(as_location(inner).named("a").into())),
    (256, |inner| Ok(as_location(inner).called_from(Location::unknown(inner.context())).into())),
    (256, |inner| Ok(Location::unknown(inner.context()).with_metadata(inner).into())),
    (256, divided),
    (128, |inner| Ok((*encoded(inner)?).into())),
    (128, |inner| Ok(*DenseElementsAttribute::splat(encoded(inner)?, 0)?)),
    (128, |inner| Ok(*ResourceAttribute::new(encoded(inner)?, "a", [0i8])?)),
    (128, |inner| Ok(*SparseElementsAttribute::new(encoded(inner)?, [[0]], &[0i8])?)),
    (128, |inner| Ok(*StringAttribute::new(inner.context(), "a").with_type(encoded(inner)?)?)),
    #[cfg(feature = "llvm")]
    (256, |inner| Ok(Type::llvm_array(1, as_type(inner)).into())),
    #[cfg(feature = "llvm")]
    (256, |inner| {
        let name = format!("s{}", fastrand::u64(..));
        Ok((*mlirite::dialect::llvm::StructType::named(inner.context(), &name, as_type(inner))?).into())
    }),
    #[cfg(feature = "llvm")]
    (256, |inner| Ok(*mlirite::dialect::llvm::DISubrangeAttribute::builder(inner.context()).count(inner).build()?)),
];

#[test]
fn the_deepest_values_print_and_verify_and_deeper_ones_are_refused() {
    let check = || {
        for (index, &(wanted, wrap)) in WRAPS.iter().enumerate() {
            let context = &Context::new();
            let (mut value, mut levels) = (Attribute::unit(context), 0);
            let message = loop {
                match panic::catch_unwind(AssertUnwindSafe(|| wrap(value))) {
                    Ok(Ok(outer)) if levels < 100_000 => (value, levels) = (outer, levels + 1),
                    Ok(result) => break result.unwrap_err().to_string(),
                    Err(payload) => break *payload.downcast().unwrap(),
                }
            };
            assert!(levels >= wanted && message.contains(&NESTING_LIMIT.to_string()), "{index}: {levels} {message}");

            // The value goes at the bottom of regions that are as deep as they can be.
            let text = "module {".repeat(NESTING_LIMIT - 2) + &"}".repeat(NESTING_LIMIT - 2);
            let module = Module::parse(context, &text).unwrap();
            let mut innermost = module.body().operations().next().unwrap();
            while let Some(inner) = innermost.region(0).entry().and_then(|block| block.operations().next()) {
                innermost = inner;
            }
            innermost.set_attribute("test.value", value).unwrap();
            module.verify().unwrap();
            assert!(value.to_string().len() > levels && module.to_string().len() > levels);
        }
    };
    thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn an_expression_that_doubles_at_each_step_is_refused() {
    let context = &Context::new();
    let (i, n) = (AffineExpression::dimension(context, 0), AffineExpression::symbol(context, 0));
    crate::panics(|| (0..100).fold(i, |last, _| last.ceil_div(n) + last % n), "limit of 1048576 parts");
}

#[cfg(feature = "llvm")]
#[test]
fn a_type_that_holds_itself_is_shallow() -> Result<()> {
    let context = &Context::new();
    let cyclic = Type::parse(context, r#"!llvm.struct<"a", (struct<"b", (struct<"a">)>)>"#)?;
    assert_eq!(TupleType::new(context, cyclic)?.elements(), [cyclic]);
    Ok(())
}
