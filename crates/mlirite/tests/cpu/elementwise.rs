//! What the random programs do not reach: exponentials, softmax, strides and the program's own parallel loops.

use crate::support::{Array, both_pipelines, call, compile, lowered, name};
use fastrand::Rng;
use mlirite::{
    Context, cpu,
    dialect::{
        func,
        linalg::{self, ElementwiseKind},
    },
    execution::{Buffer, ElementType, ViewMut},
    ir::{Module, Type},
};

fn exponential(element: &str, flags: &str) -> String {
    format!(
        "func.func @f(%x: tensor<?x{element}>) -> tensor<?x{element}> {{
           %r = math.exp %x fastmath<{flags}> : tensor<?x{element}>
           return %r : tensor<?x{element}>
         }}"
    )
}

const SPECIAL: [f32; 10] = [0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, 88.72, 88.73, -87.4, -103.9, -104.0];

/// Set `MLIRITE_STRIDE` to 1 to try every `f32`, and as many `f64`s.
#[test]
#[cfg(target_env = "gnu")]
fn an_exponential_without_flags_has_the_bits_of_the_c_library() {
    let stride = std::env::var("MLIRITE_STRIDE").map_or(4001, |stride| stride.parse().unwrap());
    let [singles, doubles] = ["f32", "f64"].map(|element| compile(&exponential(element, "none")));
    let mut rng = Rng::with_seed(1);
    for high in 0..256 {
        let x: Vec<_> =
            (0..1 << 24).step_by(stride).map(|low| f32::from_bits(high << 24 | low)).chain(SPECIAL).collect();
        let powers = unsafe { singles.function::<&[f32], Buffer<f32>>("f").unwrap().call(&x) }.unwrap();
        for (x, power) in x.iter().zip(powers.iter()) {
            assert!(power.to_bits() == x.exp().to_bits() || (x.is_nan() && power.is_nan()), "exp({x}) gave {power}");
        }
        let range = [0.5, 8.0, 760.0][high as usize % 3];
        let x: Vec<_> = x.iter().map(|_| (rng.f64() * 2.0 - 1.0) * range).chain(SPECIAL.map(f64::from)).collect();
        let powers = unsafe { doubles.function::<&[f64], Buffer<f64>>("f").unwrap().call(&x) }.unwrap();
        for (x, power) in x.iter().zip(powers.iter()) {
            assert!(power.to_bits() == x.exp().to_bits() || (x.is_nan() && power.is_nan()), "exp({x}) gave {power}");
        }
    }
}

#[test]
fn an_approximate_exponential_is_within_two_units() {
    let single = (ElementType::F32, 120.0, f64::from(f32::EPSILON), f64::from(f32::from_bits(1)));
    for (element, range, epsilon, smallest) in [single, (ElementType::F64, 760.0, f64::EPSILON, f64::from_bits(1))] {
        let mut rng = Rng::with_seed(4);
        let random = (0..100_000).map(|_| (rng.f32() * 2.0 - 1.0) * range);
        let x = Array { element, shape: vec![100_010], values: random.chain(SPECIAL).map(f64::from).collect() };
        let powers = call(&compile(&exponential(&name(element), "afn")), "f", &[&x]).unwrap().remove(0);
        for (x, power) in x.values.into_iter().zip(powers.values) {
            let exact = if element == ElementType::F32 { (x.exp() as f32).into() } else { x.exp() };
            let is_close = exact.is_finite() && (power - exact).abs() <= 2.0 * (exact * epsilon).max(smallest);
            assert!(is_close || power == exact || (x.is_nan() && power.is_nan()), "exp({x}) gave {power}");
        }
    }
}

#[test]
fn softmax_works_along_any_dimension() {
    let t = "tensor<?x37x?xf32>";
    let function = |axis| {
        format!(
            "func.func @f{axis}(%x: {t}) -> {t} {{
               %r = linalg.softmax dimension({axis}) ins(%x : {t}) outs(%x : {t}) -> {t}
               return %r : {t}
             }}"
        )
    };
    let mut rng = Rng::with_seed(6);
    let x = Array::from_fn(ElementType::F32, &[9, 37, 70], |_| f64::from(rng.f32() * 8.0 + 200.0));
    for engine in both_pipelines(&String::from_iter((0..3).map(function))) {
        for axis in 0..3 {
            let result = call(&engine, &format!("f{axis}"), &[&x]).unwrap().remove(0);
            let errors = Array::from_fn(ElementType::F32, &x.shape, |at| {
                let stride: usize = x.shape[axis + 1..].iter().product();
                let line = x.values[x.offset(at) - at[axis] * stride..].iter().step_by(stride).take(x.shape[axis]);
                result.at(at) * line.map(|other| (other - x.at(at)).exp()).sum::<f64>() - 1.0
            });
            assert!(errors.values.iter().all(|error| error.abs() < 1e-5), "axis {axis}");
        }
    }
}

#[test]
fn a_reduction_with_two_results_keeps_the_first_of_equals() {
    let text = r#"
        func.func @f(%x: tensor<?x?xf32>, %best: tensor<?x1xf32>, %where: tensor<?x1xi32>) -> tensor<?x1xi32> {
          %r:2 = linalg.generic {iterator_types = ["parallel", "reduction"], indexing_maps =
              [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>, affine_map<(i, j) -> (i, 0)>]}
              ins(%x : tensor<?x?xf32>) outs(%best, %where : tensor<?x1xf32>, tensor<?x1xi32>) {
          ^bb0(%new: f32, %old: f32, %place: i32):
            %j = linalg.index 1 : index
            %here = arith.index_cast %j : index to i32
            %is_better = arith.cmpf ogt, %new, %old : f32
            %value = arith.select %is_better, %new, %old : f32
            %index = arith.select %is_better, %here, %place : i32
            linalg.yield %value, %index : f32, i32
          } -> (tensor<?x1xf32>, tensor<?x1xi32>)
          return %r#1 : tensor<?x1xi32>
        }"#;
    let x = Array::integers(&mut Rng::with_seed(8), ElementType::F32, &[35, 21]);
    let [best, place] = [ElementType::F32, ElementType::I32].map(|element| Array::from_fn(element, &[35, 1], |_| -9.0));
    let first = |at: &[usize]| (0..21).min_by_key(|&j| -x.at(&[at[0], j]) as i32).unwrap() as f64;
    assert_eq!(
        call(&compile(text), "f", &[&x, &best, &place]).unwrap(),
        [Array::from_fn(ElementType::I32, &[35, 1], first)]
    );
    assert!(lowered(text).contains("llvm.shufflevector"));
}

#[test]
fn slices_and_padding_copy_between_strides() {
    let text = "
        func.func @f(%x: tensor<?x?xi16>) -> tensor<9x40xi16> {
          %s = tensor.extract_slice %x[1, 2] [6, 35] [2, 3] : tensor<?x?xi16> to tensor<6x35xi16>
          %nine = arith.constant 9 : i16
          %r = tensor.pad %s low[1, 0] high[2, 5] {
          ^bb0(%i: index, %j: index):
            tensor.yield %nine : i16
          } : tensor<6x35xi16> to tensor<9x40xi16>
          return %r : tensor<9x40xi16>
        }";
    let x = Array::integers(&mut Rng::with_seed(9), ElementType::I16, &[12, 105]);
    let expected = Array::from_fn(ElementType::I16, &[9, 40], |at| match *at {
        [i @ 1..7, j @ 0..35] => x.at(&[2 * i - 1, 2 + 3 * j]),
        _ => 9.0,
    });
    both_pipelines(text)
        .iter()
        .for_each(|it| assert_eq!(call(it, "f", &[&x]).unwrap(), std::slice::from_ref(&expected)));
}

#[test]
fn the_programs_parallel_loops_run_each_iteration_once() {
    let text = "
        func.func @f(%m: memref<?x?xi64>) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c3 = arith.constant 3 : index
          %rows = memref.dim %m, %c0 : memref<?x?xi64>
          %columns = memref.dim %m, %c1 : memref<?x?xi64>
          scf.parallel (%i, %j) = (%c1, %c0) to (%rows, %columns) step (%c3, %c1) {
            %old = memref.load %m[%i, %j] : memref<?x?xi64>
            %row = arith.index_cast %i : index to i64
            %new = arith.addi %old, %row : i64
            memref.store %new, %m[%i, %j] : memref<?x?xi64>
          }
          return
        }";
    assert!(lowered(text).contains("mlirite_parallel_for"));
    let engine = compile(text);
    for rows in [0, 1, 2, 3001] {
        let mut cells = vec![0; rows * 200];
        let view = ViewMut::new(&mut cells, [rows, 200]).unwrap();
        unsafe { engine.function::<ViewMut<i64, 2>, ()>("f").unwrap().call(view) }.unwrap();
        assert!((0..).zip(cells).all(|(at, cell)| cell == if at / 200 % 3 == 1 { at / 200 } else { 0 }));
    }
}

#[test]
fn a_dimension_splits_into_two_dynamic_ones() {
    let text = "
        func.func @f(%x: tensor<?xi32>, %like: tensor<?x?xi32>) -> tensor<?x?xi32> {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %m = tensor.dim %like, %c0 : tensor<?x?xi32>
          %n = tensor.dim %like, %c1 : tensor<?x?xi32>
          %length = arith.muli %m, %n : index
          %odd = tensor.extract_slice %x[1] [%length] [2] : tensor<?xi32> to tensor<?xi32>
          %rows = tensor.expand_shape %odd [[0, 1]] output_shape [%m, %n] : tensor<?xi32> into tensor<?x?xi32>
          %r = arith.addi %rows, %like : tensor<?x?xi32>
          return %r : tensor<?x?xi32>
        }";
    let mut rng = Rng::with_seed(3);
    let [x, like] = [&[120][..], &[3, 20]].map(|shape| Array::integers(&mut rng, ElementType::I32, shape));
    let expected = [Array::from_fn(like.element, &like.shape, |at| x.values[1 + 2 * like.offset(at)] + like.at(at))];
    both_pipelines(text).iter().for_each(|engine| assert_eq!(call(engine, "f", &[&x, &like]).unwrap(), expected));
}

#[test]
fn vectors_of_two_dimensions_load_store_and_index() {
    let text = "
        func.func @f(%m: memref<3x4xi32>, %i: index) -> i32 {
          %c0 = arith.constant 0 : index
          %v = vector.load %m[%i, %i] : memref<3x4xi32>, vector<2x3xi32>
          vector.store %v, %m[%c0, %c0] : memref<3x4xi32>, vector<2x3xi32>
          %r = vector.extract %v[%i, %i] : i32 from vector<2x3xi32>
          return %r : i32
        }";
    let (engine, mut cells) = (compile(text), Vec::from_iter(0..12));
    let function = engine.function::<(ViewMut<i32, 2>, usize), i32>("f").unwrap();
    assert_eq!(unsafe { function.call((ViewMut::new(&mut cells, [3, 4]).unwrap(), 1)) }.unwrap(), 10);
    assert_eq!(cells, [5, 6, 7, 3, 9, 10, 11, 7, 8, 9, 10, 11]);
}

#[test]
fn kernels_in_one_function_share_their_stack_buffers() {
    let transposes = |count: usize| {
        let step = |at: usize| {
            let (t, next) = ("tensor<20x20xf32>", at + 1);
            format!("%x{next} = linalg.transpose ins(%x{at} : {t}) outs(%x0 : {t}) permutation = [1, 0]\n")
        };
        let (steps, results) = (String::from_iter((0..count).map(step)), vec!["tensor<20x20xf32>"; count].join(", "));
        let values = Vec::from_iter((1..=count).map(|at| format!("%x{at}"))).join(", ");
        let text =
            format!("func.func @f(%x0: tensor<20x20xf32>) -> ({results}) {{ {steps} return {values} : {results} }}");
        lowered(&text).matches("llvm.alloca").count()
    };
    assert_eq!([transposes(1), transposes(4)], [2, 2]);
}

#[test]
fn a_built_elementwise_operation_has_identity_maps() -> mlirite::Result<()> {
    let context = Context::new();
    let (module, matrix) = (Module::new(&context), Type::tensor([None, Some(2)], Type::f32(&context)));
    func::func(module.builder(), "f", [matrix; 2], |b, [x, y]| {
        linalg::elementwise(b, [x, y], x, ElementwiseKind::Sub).results()
    });
    let engine = cpu::compile(&module)?;
    let function = engine.function::<(&[f32], &[f32]), Buffer<f32>>("f")?;
    assert_eq!(*unsafe { function.call((&[5.0, 6.0, 7.0, 8.0], &[1.0, 3.0, 5.0, 7.0])) }?, [4.0, 3.0, 2.0, 1.0]);
    Ok(())
}
