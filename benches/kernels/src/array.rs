//! The arrays that both sides work on.

use mlirite::execution::{Scalar, View};

pub trait Number: Scalar + Copy {
    /// Its name in MLIR.
    const NAME: &str;
    /// Its name in NumPy.
    const DTYPE: &str;
    /// How far results may differ when sums are taken in another order.
    const TOLERANCE: f64;

    fn from_f64(value: f64) -> Self;
    fn to_f64(self) -> f64;
    fn bytes(self) -> impl IntoIterator<Item = u8>;
}

macro_rules! numbers {
    ($($rust:ty: $dtype:literal, $tolerance:literal;)*) => {$(
        impl Number for $rust {
            const NAME: &str = stringify!($rust);
            const DTYPE: &str = $dtype;
            const TOLERANCE: f64 = $tolerance;

            fn from_f64(value: f64) -> Self {
                value as Self
            }

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_ne_bytes()
            }
        }
    )*};
}

numbers! {
    f32: "float32", 1e-5;
    f64: "float64", 1e-13;
    i32: "int32", 0.0;
    i64: "int64", 0.0;
}

pub struct Array<T, const RANK: usize> {
    pub shape: [usize; RANK],
    pub values: Vec<T>,
}

impl<T: Number, const RANK: usize> Array<T, RANK> {
    pub fn random(shape: [usize; RANK]) -> Self {
        Self { shape, values: (0..shape.iter().product()).map(|_| T::from_f64(fastrand::f64() * 4.0 - 2.0)).collect() }
    }

    pub fn view(&self) -> View<'_, T, RANK> {
        View::new(&self.values, self.shape).unwrap()
    }

    /// Spells its tensor type.
    pub fn tensor(&self, is_static: bool) -> String {
        tensor::<T>(&self.shape, is_static)
    }

    /// Returns it as the Python peer reads it.
    pub fn encode(&self) -> Vec<u8> {
        encode(&self.shape, &self.values)
    }
}

pub fn tensor<T: Number>(shape: &[usize], is_static: bool) -> String {
    let sizes: String = shape.iter().map(|size| if is_static { format!("{size}x") } else { "?x".into() }).collect();
    format!("tensor<{sizes}{}>", T::NAME)
}

pub fn encode<T: Number>(shape: &[usize], values: &[T]) -> Vec<u8> {
    let sizes: String = shape.iter().map(|size| format!(" {size}")).collect();
    format!("{}{sizes}\n", T::DTYPE).bytes().chain(values.iter().flat_map(|value| value.bytes())).collect()
}

pub fn doubles<T: Number>(values: &[T]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64()).collect()
}

/// Describes a case for the table.
pub fn label<T: Number>(work: &str, shape: &[usize], is_static: bool) -> String {
    let sizes = Vec::from_iter(shape.iter().map(usize::to_string)).join("x");
    format!("{work}, {} {sizes}{}", T::NAME, if is_static { "" } else { " dynamic" })
}
