//! How `mlirite rustify`'s output reads.

use crate::{assert_contains, mlirite};

fn rustify(text: &str) -> String {
    mlirite(&["rustify", "-"], text).unwrap()
}

#[test]
fn the_manual_shows_what_it_prints() {
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/dialects.md"));
    let block = |language: &str| page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(rustify(block("mlir")), block("rust"));
}

#[test]
fn what_the_builders_supply_is_left_out() {
    let source = rustify(
        "func.func @f(%t: tensor<4x4xf32>, %n: index) {
          %0 = linalg.add ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
          %1 = arith.cmpi slt, %n, %n : index
          %2 = arith.muli %n, %n overflow<nsw> : index
          %3 = tensor.extract_slice %0[%2, 0] [1, 4] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
          return
        }",
    );
    let calls = [
        "linalg::add(b, [arg0, arg0], arg0)",
        "arith::cmpi(b, arith::CmpIPredicate::Slt, arg1, arg1);",
        ".overflow_flags(arith::IntegerOverflowFlags::NSW)",
        "mixed![muli, 0]",
    ];
    assert_contains(&source, &calls);
    assert!(!source.contains("parse") && !source.contains("addf") && !source.contains("Segment"), "{source}");
}

#[test]
fn text_stays_text() {
    let source = rustify(r#"func.func private @"\22); panic!(); // \0A\E2\80\AE"()"#);
    assert_contains(&source, &[r#"func::declare(b, "\"); panic!(); // \n\u{202e}", (), ());"#]);
}

#[test]
fn unknown_operations_need_a_flag() {
    let text = r#"%0 = "my.source"() <{size = 2}> : () -> !my.type"#;
    assert_contains(&mlirite(&["rustify", "-"], text).unwrap_err(), &["<stdin>:1:", "unregistered"]);
    let source = mlirite(&["rustify", "-", "--allow-unregistered-dialect"], text).unwrap();
    assert_contains(&source, &["allow_unregistered_dialects(true)", r#"OperationBuilder::new("my.source""#]);
}

#[test]
fn deep_nesting_is_written() {
    let arrays = format!("{}1{}", "[1, ".repeat(250), "]".repeat(250));
    let source = rustify(&format!("module attributes {{a.b = {arrays}}} {{}}"));
    assert_eq!(source.matches("1i64").count(), 251);
    let source = rustify(&format!("{}{}", "module {".repeat(250), "}".repeat(250)));
    assert_eq!(source.matches("b.region(").count(), 249);
}
