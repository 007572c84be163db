//! A dialect from a `.td` file, with the parts that its author supplies in Rust.

use mlirite::{
    Context, Result,
    ir::{Block, Location, Module, Type},
};
use tablegen_dialect::poly::{self, *};

fn verdict(body: &str) -> String {
    let context = Context::new();
    context.register(&poly::DIALECT).unwrap();
    let arguments = "%even: tensor<4xi8>, %odd: tensor<4xi7>, %real: tensor<4xf32>, %flat: tensor<i8>, %n: i32, \
                     %small: !poly.poly<8 of i8>, %large: !poly.poly<16 of i8>";
    let result = Module::parse(&context, &format!("func.func @f({arguments}) {{\n{body}\nreturn }}"));
    result.map_or_else(|error| error.to_string(), |_| "valid".into())
}

#[test]
fn builders_accessors_and_supplied_defaults_work() -> Result<()> {
    let context = Context::new();
    let polynomial = PolynomialType::new(&context, 4, Type::i8(&context))?;
    assert_eq!((polynomial.degree(), polynomial.to_string().as_str()), (4, "!poly.poly<4 of i8>"));
    let location = Location::unknown(&context);
    let block = Block::new(&context, &[(Type::tensor([4], Type::i8(&context)), location)]);
    let operation =
        FromTensorOperation::builder(&context, location).input(block.argument(0)).result(polynomial).build();
    assert_eq!(operation.name().to_str(), Some("origin"));
    Ok(())
}

#[test]
fn supplied_predicates_and_verifiers_run() {
    for (body, expected) in [
        ("poly.from_tensor %even : tensor<4xi8> -> <4 of i8>", "valid"),
        ("poly.from_tensor %real : tensor<4xf32> -> !poly.poly<4 of i8>", "valid"),
        (
            "poly.from_tensor %odd : tensor<4xi7> -> <4 of i8>",
            "<text>:2:1: error: 'poly.from_tensor' op operand 'input' must be 1D",
        ),
        ("poly.from_tensor %flat : tensor<i8> -> <4 of i8>", "operand 'input' must be 1D"),
        ("poly.from_tensor %even : tensor<4xi8> -> <4 of i7>", "parameter 'coefficient' must be integer of even width"),
        ("poly.from_tensor %even : tensor<4xi8> -> <3 of i8>", "the degree must be a power of two"),
        ("poly.from_tensor %even {name = \"\"} : tensor<4xi8> -> <4 of i8>", "has an empty name"),
        (
            "\"poly.export\"(%small, %n) <{sizes = array<i32: 0, 1>}> {documentation} : (!poly.poly<8 of i8>, i32) -> ()",
            "valid",
        ),
        (
            "\"poly.export\"(%small, %n) <{sizes = array<i32: 2>}> {documentation} : (!poly.poly<8 of i8>, i32) -> ()",
            "add up to 1",
        ),
        (
            "\"poly.export\"(%small) <{sizes = array<i32>}> : (!poly.poly<8 of i8>) -> ()",
            "failed to verify that it is documented",
        ),
        (
            "\"poly.export\"(%large) <{sizes = array<i32>}> {documentation} : (!poly.poly<16 of i8>) -> ()",
            "must be small polynomial",
        ),
    ] {
        let found = verdict(body);
        assert!(if expected == "valid" { found == expected } else { found.contains(expected) }, "{body}\n{found}");
    }
}
