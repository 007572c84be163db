//! Matrix products.

use crate::{
    array::{Array, Number, doubles, label, tensor},
    compile, measure,
    peer::Peer,
};
use mlirite::{
    Result,
    execution::{Buffer, Engine, View},
};
use ndarray::{ArrayView2, LinalgScalar};
use std::hint::black_box;

struct Product<T> {
    a: Array<T, 2>,
    b: Array<T, 2>,
    text: String,
    label: String,
}

impl<T: Number> Product<T> {
    fn new(sizes @ [m, n, k]: [usize; 3], is_static: bool) -> Self {
        let (a, b) = (Array::random([m, k]), Array::random([k, n]));
        let (left, right, result) = (a.tensor(is_static), b.tensor(is_static), tensor::<T>(&[m, n], is_static));
        let (element, dynamic) = (T::NAME, if is_static { "" } else { "%m, %n" });
        let text = format!(
            "func.func @f(%a: {left}, %b: {right}) -> {result} {{
               %c0 = arith.constant 0 : index
               %c1 = arith.constant 1 : index
               %zero = arith.constant 0.0 : {element}
               %m = tensor.dim %a, %c0 : {left}
               %n = tensor.dim %b, %c1 : {right}
               %e = tensor.empty({dynamic}) : {result}
               %c = linalg.fill ins(%zero : {element}) outs(%e : {result}) -> {result}
               %r = linalg.matmul ins(%a, %b : {left}, {right}) outs(%c : {result}) -> {result}
               return %r : {result}
             }}"
        );
        Self { a, b, text, label: label::<T>("matmul", &sizes, is_static) }
    }

    fn call(&self, engine: &Engine) -> impl Fn() -> Result<Buffer<T>> {
        let function = engine.function::<(View<T, 2>, View<T, 2>), Buffer<T>>("f").unwrap();
        let (a, b) = (self.a.view(), self.b.view());
        move || unsafe { function.call(black_box((a, b))) }
    }
}

pub fn large(peer: &mut Peer) {
    fn all<T: Number>(peer: &mut Peer) {
        let fixed = [[256; 3], [512; 3], [1024; 3], [2048; 3], [777, 513, 1001]].map(|sizes| (sizes, true));
        let dynamic = [[257; 3], [1000; 3], [2047, 300, 256], [256, 2000, 1531]].map(|sizes| (sizes, false));
        let ratios = fixed.into_iter().chain(dynamic).map(|(sizes, is_static)| {
            let product = Product::<T>::new(sizes, is_static);
            let (engine, arrays) = (compile(&product.text, 1), [product.a.encode(), product.b.encode()]);
            peer.compare(&product.label, ("matmul", &arrays), 0.6, product.call(&engine)).ln()
        });
        let logarithms: Vec<_> = ratios.collect();
        let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
        crate::table::row(&format!("matmul, {}: geometric mean", T::NAME), "OpenBLAS", Some(0.85), &[mean], "");
    }
    all::<f32>(peer);
    all::<f64>(peer);
}

pub fn threads(_: &mut Peer) {
    fn one<T: Number>(sizes: [usize; 3], is_static: bool) {
        let product = Product::<T>::new(sizes, is_static);
        let engines = [1, 2].map(|threads| compile(&product.text, threads));
        let [alone, together] = engines.each_ref().map(|engine| product.call(engine));
        measure::check(&product.label, &doubles(&together().unwrap()), &doubles(&alone().unwrap()), T::TOLERANCE);
        let [alone, together] = [alone, together].map(measure::best_elapsed);
        measure::report(&format!("{}, two threads", product.label), together, ("one thread", alone), 1.7);
    }
    for (sizes, is_static) in [([1024; 3], true), ([1201, 1100, 1055], false), ([2048; 3], true)] {
        one::<f32>(sizes, is_static);
        one::<f64>(sizes, is_static);
    }
}

pub fn small(_: &mut Peer) {
    fn one<T: Number + LinalgScalar>(side: usize) {
        let product = Product::<T>::new([side; 3], true);
        let engine = compile(&product.text, 1);
        let [a, b] = [&product.a, &product.b].map(|it| ArrayView2::from_shape(it.shape, &it.values).unwrap());
        let (ours, theirs) = (product.call(&engine), || black_box(&a).dot(black_box(&b)));
        measure::check(
            &product.label,
            &doubles(&ours().unwrap()),
            &doubles(theirs().as_slice().unwrap()),
            T::TOLERANCE,
        );
        measure::report(&product.label, measure::best(ours), ("ndarray", measure::best(theirs)), 2.0);
    }
    for side in [8, 13, 16, 24, 31, 32] {
        one::<f32>(side);
        one::<f64>(side);
    }
}
