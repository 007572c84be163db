//! Sparse kernels on matrices from Rust.

use crate::support::{Array, both_pipelines, compile, lowered};
use fastrand::Rng;
use mlirite::execution::{Buffer, Csr, CsrBuffer, ElementType};

/// A matrix in which zeros are not stored.
struct Matrix {
    dense: Array,
    positions: Vec<u32>,
    coordinates: Vec<u32>,
    values: Vec<f64>,
}

impl Matrix {
    fn random(rng: &mut Rng, shape: [usize; 2], percent: u8) -> Self {
        Self::of(Array::from_fn(ElementType::F64, &shape, |_| {
            if rng.u8(..100) < percent { rng.u8(1..9).into() } else { 0.0 }
        }))
    }

    fn of(dense: Array) -> Self {
        let (mut positions, mut coordinates, mut values) = (vec![0], Vec::new(), Vec::new());
        for row in 0..dense.shape[0] {
            for column in (0..dense.shape[1]).filter(|&column| dense.at(&[row, column]) != 0.0) {
                coordinates.push(column as u32);
                values.push(dense.at(&[row, column]));
            }
            positions.push(values.len() as u32);
        }
        Self { dense, positions, coordinates, values }
    }

    fn view(&self) -> Csr<'_, f64, u32> {
        Csr::new([self.dense.shape[0], self.dense.shape[1]], &self.positions, &self.coordinates, &self.values).unwrap()
    }
}

const PRELUDE: &str = "
    #CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32 }>
    #same = affine_map<(i, j) -> (i, j)>
    !matrix = tensor<?x?xf64, #CSR>";

const SHAPES: [([usize; 2], u8); 5] = [([0, 3], 50), ([4, 4], 0), ([1, 1], 100), ([30, 40], 8), ([3000, 40], 45)];

#[test]
fn a_matrix_times_a_vector() {
    let text = format!(
        "{PRELUDE}
         func.func @f(%a: !matrix, %x: tensor<?xf64>, %y: tensor<?xf64>) -> tensor<?xf64> {{
           %r = linalg.matvec ins(%a, %x : !matrix, tensor<?xf64>) outs(%y : tensor<?xf64>) -> tensor<?xf64>
           return %r : tensor<?xf64>
         }}"
    );
    let (mut rng, engines) = (Rng::with_seed(1), both_pipelines(&text));
    for (shape @ [rows, columns], percent) in SHAPES {
        let a = Matrix::random(&mut rng, shape, percent);
        let [x, y] = [columns, rows].map(|length| Array::integers(&mut rng, ElementType::F64, &[length]).values);
        let expected: Vec<_> =
            (0..rows).map(|i| (0..columns).fold(y[i], |sum, j| sum + a.dense.at(&[i, j]) * x[j])).collect();
        for engine in &engines {
            let multiply = engine.function::<(Csr<f64, u32>, &[f64], &[f64]), Buffer<f64>>("f").unwrap();
            assert_eq!(*unsafe { multiply.call((a.view(), &x, &y)) }.unwrap(), expected);
            assert!(unsafe { multiply.call((a.view(), &x[1..], &y)) }.is_err());
        }
    }
}

#[test]
fn only_rows_with_results_of_their_own_go_to_threads() {
    let reduce = |dimensions: &str, result: &str| {
        format!(
            "{PRELUDE}
             func.func @f(%a: !matrix, %y: {result}) -> {result} {{
               %r = linalg.reduce {{ arith.addf }} ins(%a : !matrix) outs(%y : {result}) dimensions = [{dimensions}]
               return %r : {result}
             }}"
        )
    };
    let texts = [reduce("1", "tensor<?xf64>"), reduce("0", "tensor<?xf64>"), reduce("0, 1", "tensor<f64>")];
    assert_eq!(texts.each_ref().map(|text| lowered(text).contains("mlirite_parallel_for")), [true, false, false]);

    let a = Matrix::random(&mut Rng::with_seed(3), [5000, 3], 70);
    let sums = [(&texts[0], 5000), (&texts[1], 3), (&texts[2], 1)].map(|(text, length)| {
        let engine = compile(text);
        let sum = engine.function::<(Csr<f64, u32>, &[f64]), Buffer<f64>>("f").unwrap();
        unsafe { sum.call((a.view(), &vec![0.0; length])) }.unwrap().iter().sum::<f64>()
    });
    assert_eq!(sums, [a.values.iter().sum::<f64>(); 3]);
}

#[test]
fn a_dynamic_matrix_times_a_static_vector() {
    let text = format!(
        "{PRELUDE}
         func.func @f(%a: !matrix, %x: tensor<2xf64>) -> tensor<2xf64> {{
           %r = linalg.matvec ins(%a, %x : !matrix, tensor<2xf64>) outs(%x : tensor<2xf64>) -> tensor<2xf64>
           return %r : tensor<2xf64>
         }}"
    );
    let [fitting, wide] = [[2, 2], [2, 3]].map(|shape| Matrix::of(Array::from_fn(ElementType::F64, &shape, |_| 2.0)));
    for engine in both_pipelines(&text) {
        let multiply = engine.function::<(Csr<f64, u32>, &[f64]), Buffer<f64>>("f").unwrap();
        assert_eq!(*unsafe { multiply.call((fitting.view(), &[1.0, 3.0])) }.unwrap(), [9.0, 11.0]);
        assert!(unsafe { multiply.call((wide.view(), &[1.0, 3.0])) }.is_err());
    }
}

/// Checks `sparse_tensor.binary` against a function of two elements, in which zero stands for no entry.
fn check_binary(regions: &str, model: fn(f64, f64) -> f64) {
    let text = format!(
        r#"{PRELUDE}
         func.func @f(%a: !matrix, %b: !matrix, %ten: f64) -> !matrix {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %rows = tensor.dim %a, %c0 : !matrix
           %columns = tensor.dim %a, %c1 : !matrix
           %e = tensor.empty(%rows, %columns) : !matrix
           %r = linalg.generic {{indexing_maps = [#same, #same, #same], iterator_types = ["parallel", "parallel"]}}
               ins(%a, %b : !matrix, !matrix) outs(%e : !matrix) {{
           ^bb0(%x: f64, %y: f64, %unused: f64):
             %z = sparse_tensor.binary %x, %y : f64, f64 to f64 {regions}
             linalg.yield %z : f64
           }} -> !matrix
           return %r : !matrix
         }}"#
    );
    let (mut rng, engines) = (Rng::with_seed(2), both_pipelines(&text));
    for (shape, percent) in SHAPES {
        let [a, b, taller] =
            [shape, shape, [shape[0] + 1, shape[1]]].map(|shape| Matrix::random(&mut rng, shape, percent));
        let expected = Matrix::of(Array::from_fn(ElementType::F64, &shape, |at| model(a.dense.at(at), b.dense.at(at))));
        for engine in &engines {
            let combine = engine.function::<(Csr<f64, u32>, Csr<f64, u32>, f64), CsrBuffer<f64, u32>>("f").unwrap();
            let result = unsafe { combine.call((a.view(), b.view(), 10.0)) }.unwrap();
            let result = result.view();
            assert_eq!((result.shape(), result.positions()), (shape, &expected.positions[..]));
            assert_eq!((result.coordinates(), result.values()), (&expected.coordinates[..], &expected.values[..]));
            assert!(unsafe { combine.call((taller.view(), b.view(), 10.0)) }.is_err());
        }
    }
}

fn region(arguments: &str, operation: &str) -> String {
    format!("{{ ^bb0({arguments}): %s = {operation} : f64 \n sparse_tensor.yield %s : f64 }}")
}

#[test]
fn a_union() {
    let sum = region("%p: f64, %q: f64", "arith.addf %p, %q");
    check_binary(&format!("overlap = {sum} left = identity right = identity"), |x, y| x + y);
}

#[test]
fn three_regions() {
    let overlap = region("%p: f64, %q: f64", "arith.divf %p, %q");
    let [left, right] = ["arith.mulf %p, %ten", "arith.negf %p"].map(|operation| region("%p: f64", operation));
    check_binary(&format!("overlap = {overlap} left = {left} right = {right}"), |x, y| match (x, y) {
        (_, 0.0) => x * 10.0,
        (0.0, _) => -y,
        _ => x / y,
    });
}

#[test]
fn an_intersection_and_a_difference() {
    let product = region("%p: f64, %q: f64", "arith.mulf %p, %q");
    check_binary(&format!("overlap = {product} left = {{}} right = {{}}"), |x, y| x * y);
    check_binary("overlap = {} left = identity right = {}", |x, y| if y == 0.0 { x } else { 0.0 });
}
