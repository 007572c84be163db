//! Contractions, on integers so that every order of summing gives the same result.

use crate::support::{Array, both_pipelines, call, compile, compile_for, lowered, name, targets, tensor};
use fastrand::Rng;
use mlirite::{
    cpu::Pipeline,
    execution::{ElementType, Engine},
};

/// A contraction in Einstein's notation: the axes of both inputs and of the output.
#[derive(Clone, Copy)]
struct Einsum([&'static str; 3], [ElementType; 2]);

const AXES: &str = "bmnk";
const PLAIN: [&str; 3] = ["mk", "kn", "mn"];

impl Einsum {
    fn pick<T: Copy>(self, operand: usize, for_each_axis: &[T]) -> Vec<T> {
        self.0[operand].chars().map(|axis| for_each_axis[AXES.find(axis).unwrap()]).collect()
    }

    fn text(self, sizes: [Option<usize>; 4]) -> String {
        let [a, b, c] = [0, 1, 2].map(|operand| tensor(self.pick(operand, &sizes), &name(self.1[operand / 2])));
        let spell = |axes: &str| Vec::from_iter(axes.chars().map(String::from)).join(", ");
        let loops = spell(&AXES.replace(|axis| !self.0.concat().contains(axis), ""));
        let maps = self.0.map(|axes| format!("affine_map<({loops}) -> ({})>", spell(axes))).join(", ");
        format!(
            "func.func @f(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
               %r = linalg.contract indexing_maps = [{maps}] ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
               return %r : {c}
             }}"
        )
    }

    fn check(self, engine: &Engine, sizes: [usize; 4]) {
        let mut rng = Rng::with_seed(3);
        let [a, b, c] = [0, 1, 2].map(|it| Array::integers(&mut rng, self.1[it / 2], &self.pick(it, &sizes)));
        let stride = |array: &Array, operand| array.offset(&self.pick(operand, &[0, 0, 0, 1]));
        let (a_stride, b_stride) = (stride(&a, 0), stride(&b, 1));
        let expected = Array::from_fn(c.element, &c.shape, |at| {
            let point: Vec<_> = AXES.chars().map(|axis| self.0[2].find(axis).map_or(0, |place| at[place])).collect();
            let (left, right) = (a.offset(&self.pick(0, &point)), b.offset(&self.pick(1, &point)));
            (0..sizes[3]).fold(c.at(at), |sum, k| sum + a.values[left + k * a_stride] * b.values[right + k * b_stride])
        });
        assert!(call(engine, "f", &[&a, &b, &c]).unwrap() == [expected], "{:?} {:?} {sizes:?}", self.0, self.1);
    }
}

#[test]
fn dynamic_sizes_leave_any_remainder() {
    let sizes = [[0, 4, 4], [4, 0, 4], [4, 4, 0], [1, 1, 1], [6, 64, 16], [13, 97, 33], [7, 35, 1100], [5, 1300, 9]];
    for (target, element) in
        targets().into_iter().flat_map(|it| [(it.clone(), ElementType::F32), (it, ElementType::F64)])
    {
        let einsum = Einsum(PLAIN, [element; 2]);
        let engine = compile_for(&einsum.text([None; 4]), Pipeline::new(), target);
        sizes.into_iter().for_each(|[m, n, k]| einsum.check(&engine, [1, m, n, k]));
    }
}

#[test]
fn threads_divide_columns_rows_and_batches() {
    let einsum = Einsum(["bmk", "bkn", "bmn"], [ElementType::F64; 2]);
    let engine = compile(&einsum.text([None; 4]));
    [[1, 23, 401, 520], [1, 421, 21, 520], [5, 31, 45, 520]].into_iter().for_each(|sizes| einsum.check(&engine, sizes));
}

#[test]
fn any_layout_and_conversion_is_packed() {
    let cases = [
        Einsum(["km", "kn", "mn"], [ElementType::F32; 2]),
        Einsum(["mk", "nk", "mn"], [ElementType::F32, ElementType::F64]),
        Einsum(["mk", "kn", "nm"], [ElementType::I8, ElementType::I32]),
        Einsum(["mbk", "kn", "bmn"], [ElementType::I64; 2]),
        Einsum(["mk", "k", "m"], [ElementType::F32; 2]),
        Einsum(["k", "kn", "n"], [ElementType::F64; 2]),
    ];
    cases.into_iter().for_each(|einsum| einsum.check(&compile(&einsum.text([None; 4])), [2, 19, 83, 70]));
}

#[test]
fn static_sizes_get_tiles_that_fit() {
    let mut rng = Rng::with_seed(5);
    let random = (0..12).map(|_| [2, rng.usize(1..40), rng.usize(1..80), rng.usize(1..40)]);
    let all = random.chain([[1, 8, 8, 8], [1, 32, 32, 32], [1, 12, 128, 600], [1, 50, 70, 300]]);
    for ((number, sizes), target) in all.enumerate().zip(targets().into_iter().cycle()) {
        let axes = if number % 4 == 0 { ["bmk", "bkn", "bmn"] } else { PLAIN };
        let einsum = Einsum(axes, [[ElementType::F32, ElementType::F64][number % 2]; 2]);
        einsum.check(&compile_for(&einsum.text(sizes.map(Some)), Pipeline::new(), target), sizes);
    }
}

#[test]
fn sizes_that_disagree_fail_the_call() {
    let mut rng = Rng::with_seed(1);
    let [a, b, c] = [[4, 9], [8, 4], [4, 4]].map(|shape| Array::integers(&mut rng, ElementType::F32, &shape));
    let dynamic = Einsum(PLAIN, [ElementType::F32; 2]).text([None; 4]);
    let half_static = dynamic
        .replace("%b: tensor<?x?", "%b: tensor<8x4")
        .replace("xf32>, tensor<?x?xf32>)", "xf32>, tensor<8x4xf32>)");
    for engine in [dynamic, half_static].iter().flat_map(|text| both_pipelines(text)) {
        assert!(call(&engine, "f", &[&a, &b, &c]).unwrap_err().to_string().contains("sizes of the operands"));
    }
}

const CONVOLUTION: &str = "
    func.func @f(%x: tensor<?x?x?x?xf32>, %w: tensor<3x2x?x?xf32>, %y: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
      %positive = math.absf %x : tensor<?x?x?x?xf32>
      %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
          ins(%positive, %w : tensor<?x?x?x?xf32>, tensor<3x2x?x?xf32>) outs(%y : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
      return %r : tensor<?x?x?x?xf32>
    }";

#[test]
fn a_convolution_is_a_contraction() {
    let mut rng = Rng::with_seed(2);
    let shapes = [[2, 9, 18, 5], [3, 2, 5, 21], [2, 4, 9, 21], [2, 8, 18, 5]];
    let [x, w, y, short] = shapes.map(|shape| Array::integers(&mut rng, ElementType::F32, &shape));
    let engines = both_pipelines(CONVOLUTION);
    let [tuned, untuned] = engines.each_ref().map(|engine| call(engine, "f", &[&x, &w, &y]).unwrap());
    assert_eq!(tuned, untuned);
    assert!(engines.iter().all(|engine| call(engine, "f", &[&short, &w, &y]).is_err()));
    assert!(lowered(CONVOLUTION).contains("fastmath<contract>"), "the producer was fused into the contraction");
}

#[test]
fn a_small_product_starts_from_its_fill() {
    let text = "
        func.func @f(%a: tensor<5x7xf64>, %b: tensor<7x27xf64>) -> tensor<5x27xf64> {
          %three = arith.constant 3.0 : f64
          %positive = math.absf %a : tensor<5x7xf64>
          %e = tensor.empty() : tensor<5x27xf64>
          %c = linalg.fill ins(%three : f64) outs(%e : tensor<5x27xf64>) -> tensor<5x27xf64>
          %r = linalg.matmul ins(%positive, %b : tensor<5x7xf64>, tensor<7x27xf64>)
              outs(%c : tensor<5x27xf64>) -> tensor<5x27xf64>
          return %r : tensor<5x27xf64>
        }";
    let mut rng = Rng::with_seed(4);
    let [a, b] = [[5, 7], [7, 27]].map(|shape| Array::integers(&mut rng, ElementType::F64, &shape));
    let [tuned, untuned] = both_pipelines(text).map(|engine| call(&engine, "f", &[&a, &b]).unwrap());
    assert_eq!(tuned, untuned);
}
