//! IR of a declared dialect prints and parses back.

use crate::{assert_contains, context, refusal};
use mlirite::ir::{Module, PrintOptions};

const PROGRAM: &str = include_str!("program.mlir");

#[test]
fn custom_and_generic_forms_parse_back() {
    let context = context();
    let module = Module::parse(&context, PROGRAM).unwrap();
    assert_eq!(module.to_string().trim(), PROGRAM.trim());
    assert_eq!(module.clone().to_string().trim(), PROGRAM.trim());

    let generic = module.to_text(&PrintOptions { generic: true, ..Default::default() });
    assert_contains(&generic, "<{rounding = #calc<rounding nearest_even>, saturating}> {note = 1 : i64}");
    assert_eq!(Module::parse(&context, &generic).unwrap().to_string().trim(), PROGRAM.trim());
}

#[test]
fn wrong_text_says_what_was_expected_and_where() {
    for (text, message) in [
        ("%0 = calc.negate : i32", "<text>:1:18: error: custom op 'calc.negate' expected a value"),
        ("%0 = calc.add %0 %0", "expected ','"),
        ("%0 = calc.add %0, %0 round up : !calc.fixed<8, 0>", "expected one of down, nearest_even"),
        ("%0 = calc.print(%0, %0) [] : i32", "does not match its values"),
        ("%0 = calc.print() [1.0]", "floating point value not valid"),
        ("%0 = calc.constant \"1\" : !calc.fixed<8, 0>", "attribute 'value' failed to satisfy constraint: Number"),
        ("calc.call @f() : i32", "expected a function type"),
        ("calc.func @f(!calc.fixd<1, 1>)", "expected one of the types of 'calc': fixed, lock, pack, record, token"),
        ("calc.func @f(!calc.fixed<-1, 1>)", "negative integer literal not valid"),
        ("calc.func @f(!calc.fixed<\"8\", 1>)", "parameter 'width' must be"),
        ("calc.func @f(!calc.record<weight = 1.0>)", "needs the parameter 'name'"),
        ("calc.func @f(!calc.record<name = \"a\", name = \"b\">)", "a parameter that has not been given"),
        ("calc.func @f(!calc.record<name = \"\\FF\">)", "parameter 'name' must be"),
        ("\"calc.peek\"() <{what = 1}> : () -> i32", "what"),
    ] {
        assert_contains(refusal(text), message);
    }
}

/// MLIR's parser runs mlirite's code on whatever text it is given.
#[test]
fn text_with_a_word_changed_is_refused_or_parses_back() {
    let (context, mut random) = (context(), fastrand::Rng::with_seed(5));
    let words: Vec<_> = PROGRAM.split_inclusive([' ', '(', '<', ',', '[']).collect();
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut changed = words.clone();
        changed[random.usize(..words.len())] = if random.bool() { "" } else { words[random.usize(..words.len())] };
        if let Ok(module) = Module::parse(&context, &changed.concat()) {
            let printed = module.to_string();
            assert_eq!(Module::parse(&context, &printed).unwrap().to_string(), printed);
            accepted += 1;
        }
    }
    assert!((100..1400).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn deep_text_fits_a_small_stack_or_is_refused() {
    let nested = |depth: usize| {
        let regions = "calc.scope {".repeat(depth) + &"}".repeat(depth);
        let types = format!(
            "func.func private @f({}i1{})",
            "!calc.record<name = \"\", parent = ".repeat(depth),
            ">".repeat(depth)
        );
        [regions, types].map(|text| {
            Module::parse(&context(), &text).map(|module| module.to_string()).map_err(|error| error.to_string())
        })
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || {
        nested(256).into_iter().for_each(|result| assert!(result.unwrap().matches("calc.").count() == 256));
        nested(100_000).into_iter().for_each(|result| assert_contains(result.unwrap_err(), "limit"));
    });
    thread.unwrap().join().unwrap();
}
