//! Valid IR on which MLIR's folders or its translation crash, and mistakes that its passes explain badly.

use crate::support::both_pipelines;
use mlirite::{
    Context,
    cpu::Pipeline,
    execution::{Compiler, Lowering, Standard},
    ir::Module,
};

#[track_caller]
fn assert_gives(body: &str, expected: i64) {
    for engine in both_pipelines(&format!("func.func @f(%i: index) -> i64 {{ {body} return %r : i64 }}")) {
        assert_eq!(unsafe { engine.function::<usize, i64>("f").unwrap().call(1) }.unwrap(), expected);
    }
}

#[track_caller]
fn assert_refused(lowering: impl Lowering, text: &str, part: &str) {
    let context = Context::new();
    let error = Compiler::new().lowering(lowering).jit(&Module::parse(&context, text).unwrap()).unwrap_err();
    assert!(error.to_string().contains(part), "{error}");
}

#[test]
fn indices_are_bit_cast() {
    assert_gives(
        "%indices = arith.constant dense<[5, 0x700000003]> : vector<2xindex>
         %halves = vector.bitcast %indices : vector<2xindex> to vector<4xi32>
         %half = vector.extract %halves[3] : i32 from vector<4xi32>
         %r = arith.extsi %half : i32 to i64",
        7,
    );
}

#[test]
fn an_insertion_at_a_negative_position_compiles() {
    for position in ["-1", "%one_before", "%two_before"] {
        let text = format!(
            "func.func @f() -> i64 {{
               %one_before = arith.constant -1 : index
               %two_before = arith.constant -2 : index
               %zeros = arith.constant dense<0> : vector<2xi64>
               %one = arith.constant 1 : i64
               %poison = vector.insert %one, %zeros[{position}] : i64 into vector<2xi64>
               %r = vector.extract %poison[0] : i64 from vector<2xi64>
               return %r : i64
             }}"
        );
        both_pipelines(&text).iter().for_each(|engine| _ = engine.function::<(), i64>("f").unwrap());
    }
}

#[test]
fn a_tensor_is_made_of_poison_or_of_vectors() {
    assert_gives(
        "%poison = ub.poison : i64
         %four = arith.constant 4 : i64
         %zero = arith.constant 0 : index
         %tensor = tensor.from_elements %poison, %poison, %poison, %four, %poison, %poison : tensor<2x3xi64>
         %r = tensor.extract %tensor[%i, %zero] : tensor<2x3xi64>",
        4,
    );
    assert_gives(
        "%low = arith.constant dense<[1, 2]> : vector<2xi64>
         %high = arith.constant dense<[3, 4]> : vector<2xi64>
         %tensor = tensor.from_elements %low, %high : tensor<2xvector<2xi64>>
         %pair = tensor.extract %tensor[%i] : tensor<2xvector<2xi64>>
         %r = vector.extract %pair[0] : i64 from vector<2xi64>",
        3,
    );
}

#[test]
fn a_slice_with_steps_keeps_one_unit_dimension_of_two() {
    let numbers = Vec::from_iter((0..64).map(|number| number.to_string())).join(", ");
    let body = format!(
        "%flat = arith.constant dense<[{numbers}]> : tensor<64xi64>
         %all = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [1, 4, 2, 8] : tensor<64xi64> into tensor<1x4x2x8xi64>
         %part = tensor.extract_slice %all[0, %i, %i, %i] [1, 2, 1, 2] [2, 2, 4, 5] : tensor<1x4x2x8xi64> to tensor<1x2x2xi64>
         %zero = arith.constant 0 : index
         %r = tensor.extract %part[%zero, %i, %i] : tensor<1x2x2xi64>"
    );
    assert_gives(&body, 3 * 16 + 8 + 6);
}

#[test]
fn what_has_no_meaning_is_refused() {
    let masked = "func.func @f(%mask: vector<1xi1>, %x: i32, %y: i32) -> i32 {
        %r = vector.mask %mask, %x { vector.yield %y : i32 } : vector<1xi1> -> i32
        return %r : i32
    }";
    let circular = "%zero = arith.constant 0 : i32  %x = arith.addi %x, %zero : i32";
    let elided = "func.func @f(%x: vector<2xi32>) -> vector<2xi32> {
        %gone = arith.constant dense_resource<__elided__> : vector<2xi32>
        %r = vector.shuffle %gone, %x [0, 3] : vector<2xi32>, vector<2xi32>
        return %r : vector<2xi32>
    }";
    for (text, part) in [(masked, "no vector"), (circular, "before its definition"), (elided, "data is missing")] {
        assert_refused(Pipeline::new(), text, part);
        assert_refused(Standard, text, part);
    }
}

#[test]
fn the_standard_lowering_points_to_the_pipeline() {
    let text = "func.func @f(%a: tensor<2x2xf32>, %x: tensor<2xf32>) -> tensor<2xf32> {
        %y = linalg.matvec ins(%a, %x : tensor<2x2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
        return %y : tensor<2xf32>
    }";
    assert_refused(Standard, text, "`cpu::Pipeline`");
}

#[test]
fn a_kernel_that_would_fill_a_sparse_result_is_named() {
    let text = "!sparse = tensor<8xf64, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>
        func.func @f(%x: !sparse) -> !sparse {
          %y = math.exp %x : !sparse
          return %y : !sparse
        }";
    assert_refused(Pipeline::new(), text, "<text>:3:16: error: 'linalg.generic' op cannot be turned into sparse loops");
}
