//! Numbers, symbols and collections.

use crate::{is_attribute, refused};
use mlirite::{Context, Result, ir::*};

#[test]
fn an_integer_fits_exactly_when_mlirs_parser_says_so() {
    let context = &Context::new();
    for width in [1, 2, 8, 63, 64, 65, 127, 128, 129, 192, 300] {
        for signedness in [Signedness::Signless, Signedness::Signed, Signedness::Unsigned] {
            let r#type = IntegerType::new(context, width, signedness).unwrap();
            let powers = [0, 1, 2, 7, 8, 62, 63, 64, 65, 126, 127].map(|exponent| 1u128 << exponent);
            for magnitude in powers.into_iter().flat_map(|power| [power - 1, power, power + 1]).chain([u128::MAX]) {
                let made = IntegerAttribute::new(r#type, magnitude).ok();
                assert_eq!(made.map(Attribute::from), Attribute::parse(context, &format!("{magnitude} : {type}")).ok());
                assert!(made.is_none_or(|made| made.unsigned_value() == Ok(magnitude)));

                let Some(negative) = 0i128.checked_sub_unsigned(magnitude).filter(|&it| it < 0) else { continue };
                let made = IntegerAttribute::new(r#type, negative).ok();
                assert_eq!(made.map(Attribute::from), Attribute::parse(context, &format!("{negative} : {type}")).ok());
                assert!(made.is_none_or(|made| made.value() == Ok(negative) && made.value::<u128>().is_err()));
            }
        }
    }
}

#[test]
fn words_must_fit() -> Result<()> {
    let context = &Context::new();
    let (i0, i65) = (Type::integer(context, 0), Type::integer(context, 65));
    assert_eq!(IntegerAttribute::from_words(i65, &[0, 1, 0, 0])?.value::<i128>()?, -(1 << 64));
    assert_eq!(IntegerAttribute::from_words(i65, &[])?.words(), [0, 0]);
    refused(IntegerAttribute::from_words(i65, &[0, 2]), "66 bits does not fit");
    assert_eq!(IntegerAttribute::new(i0, 0)?.value::<i8>()?, 0);
    refused(IntegerAttribute::new(i0, -1), "does not fit");
    refused(IntegerAttribute::new(Type::integer(context, 200), 1u128 << 127)?.value::<i128>(), "does not fit");
    Ok(())
}

#[test]
fn any_double_gives_a_float_that_prints_and_reads_back_or_an_error() {
    let context = &Context::new();
    let magnitudes = [0.0, 5e-324, 0.3, 1.0, 1e300, f64::INFINITY, f64::NAN];
    for &format in FloatFormat::ALL {
        let r#type = Type::float(context, format);
        assert_eq!(FloatAttribute::new(r#type, 2.0).unwrap().value(), 2.0);
        for value in magnitudes.into_iter().flat_map(|magnitude| [magnitude, -magnitude]) {
            let Ok(float) = FloatAttribute::new(r#type, value) else {
                assert!(format.name().contains("FN"), "{value} as {type}");
                continue;
            };
            is_attribute(float, &float.to_string());
            assert_eq!(FloatAttribute::from_bits(r#type, float.bits()), Ok(float));
        }
    }
}

#[test]
fn floats_keep_their_bits() -> Result<()> {
    let context = &Context::new();
    assert_ne!(Attribute::new(context, 0.0), Attribute::new(context, -0.0));
    assert_eq!(FloatAttribute::from_bits(Type::f32(context), 0x7f80_0001)?.bits(), 0x7f80_0001);
    let third =
        FloatAttribute::from_bits(Type::float(context, FloatFormat::F128), 0x3ffd_5555_5555_5555_5555_5555_5555_5555)?;
    assert_eq!(third.value(), 1.0 / 3.0);
    refused(FloatAttribute::from_bits(Type::f16(context), 1 << 16), "do not fit");
    refused(FloatAttribute::new(Type::float(context, FloatFormat::F4E2M1FN), f64::NAN), "has no value NaN");
    Ok(())
}

#[test]
fn zero_suits_each_type() -> Result<()> {
    let context = &Context::new();
    for (r#type, zero) in [
        ("index", "0 : index"),
        ("f16", "0.0 : f16"),
        ("vector<[2]xi1>", "dense<false> : vector<[2]xi1>"),
        ("tensor<2xcomplex<f32>>", "dense<(0.0, 0.0)> : tensor<2xcomplex<f32>>"),
    ] {
        is_attribute(Attribute::zero(Type::parse(context, r#type)?)?, zero);
    }
    assert!(Attribute::zero(Type::none(context)).is_err());
    Ok(())
}

#[test]
fn symbols_nest() {
    let context = &Context::new();
    let symbol = SymbolAttribute::new(context, "outer").join("a b").join("leaf");
    is_attribute(symbol, "@outer::@\"a b\"::@leaf");
    assert_eq!(symbol.path(), ["outer", "a b", "leaf"]);
    assert_eq!(symbol.name(), "leaf");
}

#[test]
fn collections_give_their_elements_back() -> Result<()> {
    let context = &Context::new();
    let (one, text) = (Attribute::new(context, 1), Attribute::new(context, "a"));
    let array = ArrayAttribute::new(context, [one, text]);
    assert_eq!((array.len(), array.get(1), array.get(2)), (2, Some(text), None));

    let dictionary = DictionaryAttribute::new(context, [("b", one), ("é", one), ("a", text)])?;
    is_attribute(dictionary, "{a = \"a\", b = 1 : i32, \"é\" = 1 : i32}");
    assert_eq!((dictionary.get("é"), dictionary.get("c"), dictionary.len()), (Some(one), None, 3));
    refused(DictionaryAttribute::new(context, [("a", one), ("b", one), ("a", text)]), "`a` twice");
    refused(DictionaryAttribute::new(context, [("", one)]), "empty");

    let flags = Attribute::dense_array(context, &[true, false]);
    is_attribute(flags, "array<i1: true, false>");
    assert_eq!(flags.cast(), Some(&[true, false][..]));
    is_attribute(Attribute::dense_array::<f64>(context, &[]), "array<f64>");

    assert_ne!(DistinctAttribute::new(one)?, DistinctAttribute::new(one)?);
    assert_eq!(DistinctAttribute::new(one)?.referenced(), one);
    is_attribute(StringAttribute::new(context, "a").with_type(Type::i8(context))?, "\"a\" : i8");
    Ok(())
}

#[test]
fn remembering_never_confuses_two_attributes() {
    let (context, mut random) = (&Context::new(), fastrand::Rng::with_seed(2));
    for _ in 0..10_000 {
        let number = random.i64(-3000..3000);
        is_attribute(Attribute::new(context, number), &format!("{number}"));
        is_attribute(Attribute::new(context, number as i32), &format!("{number} : i32"));
        is_attribute(Attribute::new(context, number as f64), &format!("{number}.0"));
        is_attribute(Attribute::new(context, number.to_string()), &format!("\"{number}\""));
        is_attribute(SymbolAttribute::new(context, number.to_string()), &format!("@\"{number}\""));
        is_attribute(Attribute::new(context, [number, 1]), &format!("[{number}, 1]"));
    }
}
