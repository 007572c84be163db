//! Text as editors save it, and text that nests deeply.

use crate::{
    assert_fails,
    nested::{SHAPES, mutated, on_a_usual_stack, printed},
};
use mlirite::{
    Context,
    ir::{Attribute, NESTING_LIMIT, Type},
};

const TOO_DEEP: &str = "more than 300 deep, which is the limit";
const CLEAN: &str = "// A comment.\nfunc.func @f() {\n  return\n}\n";

#[test]
fn what_editors_add_changes_nothing() {
    for text in [format!("\u{feff}{CLEAN}"), CLEAN.replace('\n', "\r\n"), CLEAN.trim_end().into()] {
        assert_eq!(printed(&text), printed(CLEAN));
    }
    for empty in ["", "\u{feff}", "// Nothing."] {
        assert_eq!(printed(empty).unwrap(), "module {\n}\n");
        assert_fails("error: expected", Type::parse(&Context::new(), empty));
    }
}

#[test]
fn text_ends_where_its_slice_does() {
    assert_eq!(printed(&CLEAN.replace("  return", "\0return\0")), printed(CLEAN));
    let longer = format!("{CLEAN}nonsense");
    assert_eq!(printed(&longer[..CLEAN.len()]), printed(CLEAN));
    assert_fails("expected operation name", printed(&CLEAN[..CLEAN.len() - 2]));
    let context = Context::new();
    assert_eq!(Type::parse(&context, &"i320"[..3]), Ok(Type::i32(&context)));
    assert_eq!(Attribute::parse(&context, &"123"[..2]), Ok(Attribute::new(&context, 12i64)));
}

#[test]
fn deep_text_is_refused_however_it_is_written() {
    on_a_usual_stack(|| {
        for shape in SHAPES {
            println!("{}", shape.text(2));
            assert_fails(TOO_DEEP, printed(&shape.text(100_000)));
        }
        let context = Context::new();
        assert_fails(TOO_DEEP, Type::parse(&context, &"tuple<".repeat(100_000)));
        assert_fails("<attribute>:1:301: ", Attribute::parse(&context, &"[".repeat(100_000)));
    });
}

#[test]
fn text_near_the_limit_works() {
    on_a_usual_stack(|| {
        for shape in SHAPES {
            println!("{}", shape.text(2));
            match printed(&shape.text((NESTING_LIMIT - 8) / shape.levels)) {
                Ok(text) => assert_eq!(printed(&text).unwrap(), text),
                Err(error) => assert!(!shape.is_valid, "{error}"),
            }
        }
    });
}

#[test]
fn a_deep_location_can_be_named_from_deep_regions() {
    let aliases: String = (0..145).map(|at| format!("#l{} = loc(callsite(#l{at} at #l0))\n", at + 1)).collect();
    let (open, close) = ("module {".repeat(290), "}".repeat(290));
    let text = format!("{open} \"a.b\"() : () -> () loc(#l145) {close}\n#l0 = loc(\"f\":1:1)\n{aliases}");
    on_a_usual_stack(|| assert!(printed(&text).unwrap().contains("a.b")));
}

#[test]
fn what_only_looks_deep_is_accepted() {
    let (brackets, many) = ("([{<".repeat(500), |text: &str| text.repeat(1000));
    let texts = [
        format!("// {brackets}\r\"a.b\"() {{s = \"{brackets}\\\"{brackets}\\\\\", t = @\"{brackets}\"}} : () -> ()"),
        format!("\"a.b\"() {{s = affine_set<(d0) : ({} d0 >= 0)>}} : () -> ()", many("d0 <= 1, d0 < = -1, d0 >= 0, ")),
        format!("\"a.b\"() {{m = affine_map<(d0) -> ({} d0)>}} : () -> ()", many("d0 floordiv 2 - 1, ")),
        format!("\"a.b\"() {{d = dense<[{} 0.0]> : tensor<1001xf32>}} : () -> ()", many("-1.0e+00, ")),
        format!("func.func @f() {{ {} return }}", many("arith.constant -1 : i32\n")),
        format!("!a- = i1 {}", many("\"a.b\"() : () -> tuple<() -> (), !a->\n")),
        format!("\"a.b\"() {{link = #a<file://x>}} : () -> () {}", many("\"a.b\"() : () -> ()\n")),
        format!(
            "#m = affine_map<() -> (1)> module {{ {} \"a.b\"() {{m = #m}} : () -> () {} }}",
            "module {".repeat(280),
            "}".repeat(280)
        ),
    ];
    // A dialect may write its comparisons so, though this one does not.
    assert_fails("expected ','", printed(&many("%c = arith.addi %a < %b : i1\n")));
    on_a_usual_stack(|| texts.iter().for_each(|text| _ = printed(text).unwrap()));
}

#[test]
fn no_change_to_deep_text_overflows_the_stack() {
    on_a_usual_stack(|| {
        let mut random = fastrand::Rng::with_seed(4);
        let mut refused = 0;
        for _ in 0..200 {
            let choices: Vec<_> = (0..random.usize(5..12)).map(|_| random.u8(..)).collect();
            refused +=
                usize::from(printed(&mutated(&choices)).is_err_and(|error| error.to_string().contains(TOO_DEEP)));
        }
        assert!(refused > 20, "only {refused} texts reached the limit");
    });
}
