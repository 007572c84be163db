//! Checks each enabled dialect's table against that dialect's own parser and printer.

use super::{Parameter, Spelling, definitions, read, write};
use crate::{
    Context,
    definition::Storage,
    ir::{Attribute, IntegerAttribute, StringAttribute, Target, Type, case_attribute},
};

/// Returns values for a parameter that any verifier accepts, or none if there may be no such values.
fn samples<'c>(context: &'c Context, parameter: &Parameter) -> Vec<Attribute<'c>> {
    match (parameter.spelling, parameter.storage) {
        (Spelling::Bool, _) => vec![Attribute::new(context, true), Attribute::new(context, false)],
        (Spelling::Case | Spelling::Flags, Storage::Enumeration(enumeration, _)) => {
            let cases = enumeration.cases.iter().map(|&(number, _)| number);
            let all = enumeration.separator.map(|_| cases.clone().fold(0, |all, flag| all | flag));
            let target = Target::new(context, parameter.storage);
            cases.chain(all).map(|number| case_attribute(target, number).unwrap()).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn those_with_only_cases_and_booleans_read_back_as_they_were_made() {
    let (context, mut failures) = (&Context::new(), Vec::new());
    for definition in definitions() {
        let samples: Vec<_> = definition.parameters.iter().map(|parameter| samples(context, parameter)).collect();
        if samples.iter().any(Vec::is_empty) {
            continue;
        }
        for round in 0..samples.iter().map(Vec::len).max().unwrap_or(1) {
            let values: Vec<_> = samples.iter().map(|choices| Some(choices[round % choices.len()])).collect();
            let found = write::create(context, definition, &values).and_then(|made| {
                assert!(definition.describes(made));
                let found = read::parameters(definition, made)?.into_iter().zip(definition.parameters);
                Ok(found.map(|(value, parameter)| value.or_else(|| read::default(context, parameter))).collect())
            });
            if found.as_ref() != Ok(&values) {
                failures.push(format!("{} {values:?}: {found:?}", definition.class.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Returns a value of the right Rust kind, which MLIR may well refuse.
fn arbitrary<'c>(
    spelling: Spelling,
    parameter: &Parameter,
    pool: &[Attribute<'c>],
    random: &mut fastrand::Rng,
) -> Option<Attribute<'c>> {
    let context = pool[0].context();
    let mut from_pool = |is_wanted: fn(Attribute) -> bool| {
        random.choice(pool.iter().copied().filter(|&value| is_wanted(value)).collect::<Vec<_>>())
    };
    match spelling {
        Spelling::Attribute => from_pool(|_| true),
        Spelling::Integer => from_pool(|value| value.is::<IntegerAttribute>()),
        Spelling::Keyword | Spelling::String => from_pool(|value| value.is::<StringAttribute>()),
        Spelling::OwnType | Spelling::ScalarType | Spelling::Type => from_pool(|value| value.is::<Type>()),
        Spelling::Bool | Spelling::Case | Spelling::Flags => random.choice(samples(context, parameter)),
        Spelling::List(_) | Spelling::Sizes => {
            let element = if let Spelling::List(&element) = spelling { element } else { Spelling::Integer };
            let elements: Vec<_> =
                (0..random.usize(..3)).filter_map(|_| arbitrary(element, parameter, pool, random)).collect();
            Some(Attribute::new(context, elements))
        }
    }
}

#[test]
fn arbitrary_parameters_give_an_error_or_something_that_reads_back() {
    let (context, mut random) = (&Context::new(), fastrand::Rng::with_seed(1));
    let texts = r#"0; 1; -1; 16; 4294967296; 1 : i1; 2 : i32; 1.0; ""; "a"; "a\22>"; "DW_TAG_member"; "DW_LANG_C"; @a; @a::@b; unit;
        []; [1]; {}; {a}; array<i32>; array<i32: 0>; array<i32: 1, 2>; array<i64: 0>; array<i64: 9>; distinct[0]<>;
        i0; i1; i32; f16; index; none; () -> (); vector<4xf32>; tensor<?xi8>; memref<4xf32>; memref<*xf32>"#;
    let mut pool: Vec<_> = texts.split(';').map(|text| Attribute::parse(context, text.trim()).unwrap()).collect();
    let (plain, mut made_count) = (pool.len(), 0);
    // The second pass has what the first one made, for the parameters that want a class of the dialect.
    for definition in definitions().chain(definitions()) {
        let related = pool[plain..].iter().filter(|value| value.to_string()[1..].starts_with(definition.dialect));
        let (choices, start): (Vec<_>, _) = (pool[..plain].iter().chain(related).copied().collect(), pool.len());
        for _ in 0..100 {
            let mut value = |parameter: &Parameter| {
                let is_left_out = random.usize(..=definition.parameters.len()) > 2 || random.u8(..8) == 0;
                arbitrary(parameter.spelling, parameter, &choices, &mut random).filter(|_| !is_left_out)
            };
            let values: Vec<_> = definition.parameters.iter().map(&mut value).collect();
            let Ok(made) = write::create(context, definition, &values) else { continue };
            let again = read::parameters(definition, made).and_then(|found| write::create(context, definition, &found));
            assert_eq!(again, Ok(made));
            assert!(definition.describes(made));
            made_count += 1;
            pool.extend((pool.len() == start).then_some(made));
        }
    }
    assert!(made_count >= definitions().count());
}
