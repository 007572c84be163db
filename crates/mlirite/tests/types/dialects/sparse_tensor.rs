//! Sparse encodings.

use crate::{is_attribute, refused};
use mlirite::{
    Context, Result,
    dialect::sparse_tensor::{Encoding, Level, LevelFormat},
    ir::{AffineMap, Attribute, TensorType, Type},
};

#[track_caller]
fn is(encoding: Encoding, body: &str) {
    is_attribute(encoding, &format!("#sparse_tensor.encoding<{{map = {body}}}>"));
}

#[test]
fn the_usual_formats_have_short_forms() {
    let context = &Context::new();
    is(Encoding::vector(context), "(i) -> (i : compressed)");
    is(Encoding::csr(context), "(i, j) -> (i : dense, j : compressed)");
    is(Encoding::csc(context), "(i, j) -> (j : dense, i : compressed)");
    is(Encoding::coo(context, 3), "(i, j, k) -> (i : compressed(nonunique), j : singleton(nonunique), k : singleton)");
    assert_eq!(Encoding::csc(context).map().as_projection(), Some(vec![1, 0]));
    assert_eq!(Encoding::of(Type::tensor([1], Type::f32(context))), None);
}

#[test]
fn every_part_reads_back() -> Result<()> {
    let context = &Context::new();
    let [batch, loose, structured] =
        [LevelFormat::Batch, LevelFormat::LooseCompressed, LevelFormat::Structured(2, 4)].map(Level::new);
    let levels = [batch, loose.non_unique(), Level::SINGLETON.non_ordered().soa()];
    let one = Some(Attribute::new(context, 1f32));
    let encoding = Encoding::new(context, &levels)?.with_widths(32, 8)?.with_values(one, None)?;
    assert_eq!((encoding.levels(), encoding.position_width(), encoding.coordinate_width()), (levels.into(), 32, 8));
    assert_eq!((encoding.explicit_value(), encoding.implicit_value()), (one, None));

    let blocks = AffineMap::from_fn(context, |[i, j], []| [i, j.floor_div(4), j % 4]);
    let levels = [Level::DENSE, Level::DENSE, structured];
    assert_eq!(
        (Encoding::mapped(blocks, &levels)?.levels(), Encoding::mapped(blocks, &levels)?.map()),
        (levels.into(), blocks)
    );
    Ok(())
}

#[test]
fn invalid_encodings_are_errors() -> Result<()> {
    let context = &Context::new();
    refused(Encoding::new(context, &[]), "as 0 levels");
    refused(Encoding::csr(context).with_widths(7, 0), "unexpected position bitwidth");
    refused(TensorType::new([4], Type::f32(context))?.with_encoding(Encoding::csr(context)), "dimension-rank mismatch");
    for map in ["(i, j) -> (i floordiv 2, j floordiv 2, j mod 2)", "(i, j) -> (i, i, j)", "(i, j) -> (i + j, i, j)"] {
        refused(Encoding::mapped(AffineMap::parse(context, map)?, &[Level::DENSE; 3]), "does not order or block");
    }
    let slice = "#sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, 1)>) -> (i : compressed)}>";
    refused(Attribute::parse(context, slice)?.cast::<Encoding>().unwrap().with_widths(8, 8), "is a slice");

    // Whatever MLIR's verifier says of these, it must not crash, and what it accepts must be what was asked for.
    let formats = [LevelFormat::Dense, LevelFormat::Batch, LevelFormat::Compressed, LevelFormat::Singleton];
    let formats =
        [&formats[..], &[(0, 0), (2, 4), (4, 2), (255, 255)].map(|(n, m)| LevelFormat::Structured(n, m))].concat();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let mut level = || {
            let format = formats[random.usize(..formats.len())];
            Level { format, is_unique: random.u8(..4) > 0, is_ordered: random.u8(..4) > 0, is_soa: random.u8(..4) == 0 }
        };
        let levels = [level(), level(), level()];
        let levels = &levels[..random.usize(1..4)];
        assert!(Encoding::new(context, levels).ok().is_none_or(|encoding| encoding.levels() == levels));
    }
    Ok(())
}
