//! Long chains of element-wise arithmetic.

use crate::support::{Array, both_pipelines, call, lowered};
use fastrand::Rng;
use mlirite::execution::ElementType;

fn chain(length: usize, r#type: &str) -> String {
    let step = |at: usize| format!("%v{} = arith.{} %v{at}, %y : !t\n", at + 1, ["addi", "muli", "xori"][at % 3]);
    let steps: String = (0..length).map(step).collect();
    format!("!t = {type}  func.func @f(%v0: !t, %y: !t) -> !t {{ {steps} return %v{length} : !t }}")
}

#[test]
fn a_chain_is_fused_in_pieces_of_a_bounded_size() {
    for r#type in ["tensor<64xi32>", "tensor<?xi32>"] {
        let allocations = |length| lowered(&chain(length, r#type)).matches("llvm.call @malloc").count();
        assert_eq!(allocations(40), allocations(1), "{type}");
        assert!((allocations(1) + 1..30).contains(&allocations(400)), "{type}");
    }
}

#[test]
fn a_chain_gives_the_same_in_pieces_and_checks_its_sizes() {
    const LENGTH: usize = 150;
    let mut rng = Rng::with_seed(1);
    let [x, y, short] = [[5, 7], [5, 7], [5, 6]].map(|shape| Array::integers(&mut rng, ElementType::I32, &shape));
    let expected = [Array::from_fn(x.element, &x.shape, |at| {
        let steps = [i32::wrapping_add, i32::wrapping_mul, |left, right| left ^ right];
        (0..LENGTH).fold(x.at(at) as i32, |value, step| steps[step % 3](value, y.at(at) as i32)).into()
    })];
    for engine in both_pipelines(&chain(LENGTH, "tensor<?x?xi32>")) {
        assert_eq!(call(&engine, "f", &[&x, &y]).unwrap(), expected);
        assert!(call(&engine, "f", &[&x, &short]).unwrap_err().to_string().contains("disagree"));
    }
}
