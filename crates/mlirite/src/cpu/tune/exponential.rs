//! `math.exp` on vectors, which LLVM would compute with one call to the C library for each lane.

use crate::{
    Builder,
    cpu::number::number,
    dialect::{
        arith::{self, AddFOperation, CmpFPredicate, CmpIPredicate, FastMathFlags, MulFOperation},
        llvm, math, scf,
        vector::{self, CombiningKind},
    },
    ir::{Type, Value, VectorType},
};
use std::f64::consts::{LN_2, LOG2_E};

/// A floating-point format.
struct Format {
    bits: u32,
    fraction_bits: i32,
    /// Beyond these, the exponential is zero or infinite.
    range: [f64; 2],
    /// The degree from which the series errs by less than a rounding does.
    degree: u32,
    /// ln 2 in two parts, of which the first has few enough bits for its multiples to be exact.
    logarithm: [f64; 2],
}

const SINGLE: Format = Format {
    bits: 32,
    fraction_bits: 23,
    range: [-110.0, 90.0],
    degree: 7,
    logarithm: [355.0 / 512.0, LN_2 - 355.0 / 512.0],
};

const DOUBLE: Format = Format {
    bits: 64,
    fraction_bits: 52,
    range: [-750.0, 710.0],
    degree: 13,
    logarithm: [2_977_044_471.0 / 4_294_967_296.0, 1.908_214_929_270_587_7e-10],
};

/// Inserts the exponential of a vector, if there is a faster way than the C library that the flags allow.
pub fn exp<'c>(b: Builder<'c>, x: Value<'c>, flags: FastMathFlags) -> Option<Value<'c>> {
    let (element, may_approximate) = (x.r#type().element_or_self(), flags.contains(FastMathFlags::AFN));
    if element == Type::f32(b.context()) {
        Some(if may_approximate { approximate(b, x, &SINGLE) } else { as_the_library_rounds(b, x) })
    } else {
        (may_approximate && element == Type::f64(b.context())).then(|| approximate(b, x, &DOUBLE))
    }
}

/// Inserts `left * right + addend`, as one instruction where the target has it.
pub fn multiply_add<'c>(b: Builder<'c>, left: Value<'c>, right: Value<'c>, addend: Value<'c>) -> Value<'c> {
    let product = MulFOperation::at(b).lhs(left).rhs(right).fastmath(FastMathFlags::CONTRACT).insert(b);
    AddFOperation::at(b).lhs(product).rhs(addend).fastmath(FastMathFlags::CONTRACT).insert(b)
}

/// Errs by about one unit in the last place.
fn approximate<'c>(b: Builder<'c>, x: Value<'c>, format: &Format) -> Value<'c> {
    let (series, shifted) = reduce(b, clamp(b, x, format.range), format, &format.logarithm, format.degree);
    let integers = shifted.r#type();
    let bias = number(b, integers, f64::from((1 << (format.bits - format.fraction_bits as u32 - 2)) - 1));
    let exponent = arith::subi(b, shifted, arith::bitcast(b, rounder(b, x.r#type(), format), integers));
    // Two factors reach the subnormal and the largest results, for which 2ᵏ itself is out of range.
    let half = arith::shrsi(b, exponent, number(b, integers, 1.0));
    [half, arith::subi(b, exponent, half)].into_iter().fold(series, |product, exponent| {
        let bits = arith::shli(b, arith::addi(b, exponent, bias), number(b, integers, format.fraction_bits.into()));
        arith::mulf(b, product, arith::bitcast(b, bits, x.r#type()))
    })
}

/// Gives the very bits of an `expf` that rounds a value with a relative error below 2⁻³³, as glibc's and musl's do.
///
/// It brackets the power in double precision. Where both ends round alike, so does the library's value between them.
/// The library decides the rest, about three inputs in a thousand.
fn as_the_library_rounds<'c>(b: Builder<'c>, x: Value<'c>) -> Value<'c> {
    let (context, singles) = (b.context(), x.r#type());
    let doubles = with_element(singles, Type::f64(context));
    let (series, shifted) = reduce(b, arith::extf(b, clamp(b, x, SINGLE.range), doubles), &DOUBLE, &[LN_2], 9);
    let scale = arith::shli(b, shifted, number(b, shifted.r#type(), DOUBLE.fraction_bits.into()));
    let power = arith::bitcast(b, arith::addi(b, arith::bitcast(b, series, scale.r#type()), scale), doubles);
    let [low, high] = [-1.0, 1.0]
        .map(|side| arith::truncf(b, arith::mulf(b, power, number(b, doubles, 1.0 + side * 0.5f64.powi(33))), singles));
    // A NaN's payload would leak into the exponent.
    let agree = arith::cmpf(b, CmpFPredicate::Oeq, low, high);
    let is_settled = arith::andi(b, agree, arith::cmpf(b, CmpFPredicate::Ord, x, x));
    let all_settled = vector::reduction(b, CombiningKind::And, is_settled, Type::i1(context));
    scf::if_(
        b,
        llvm::intr_expect(b, all_settled, arith::constant(b, true)),
        |_| low,
        |b| ask_library(b, x, low, is_settled),
    )
}

/// Replaces each lane of some powers that is not settled with the library's exponential.
fn ask_library<'c>(b: Builder<'c>, x: Value<'c>, powers: Value<'c>, is_settled: Value<'c>) -> Value<'c> {
    let lanes = x.r#type().cast().and_then(|vector: VectorType| vector.shape()[0]).expect("it is a vector");
    let set = Type::integer(b.context(), lanes as u32);
    let settled = vector::extract(b, vector::bitcast(b, is_settled, Type::vector([1], set)), [0]);
    let (none, all) = (number(b, set, 0.0), number(b, set, -1.0));
    let any_left = |b, [open, _]: [Value<'c>; 2]| arith::cmpi(b, CmpIPredicate::Ne, open, none);
    let [_, powers] = scf::while_(b, [arith::xori(b, settled, all), powers], any_left, |b, [open, powers]| {
        let lane = arith::index_castui(b, math::cttz(b, open), Type::index(b.context()));
        let power = math::exp(b, vector::extract(b, x, [lane]));
        [arith::andi(b, open, arith::addi(b, open, all)), vector::insert(b, power, powers, [lane])]
    });
    powers
}

/// Writes eˣ as 2ᵏ eʳ with a small r. Returns eʳ, and integers whose low bits are k.
fn reduce<'c>(b: Builder<'c>, x: Value<'c>, format: &Format, logarithm: &[f64], degree: u32) -> (Value<'c>, Value<'c>) {
    let (constant, rounder) = (|value| number(b, x.r#type(), value), rounder(b, x.r#type(), format));
    let shifted = multiply_add(b, x, constant(LOG2_E), rounder);
    let k = arith::subf(b, shifted, rounder);
    let r = logarithm.iter().fold(x, |r, &part| multiply_add(b, k, constant(-part), r));
    let coefficient = |power| constant(1.0 / (1..=power).map(f64::from).product::<f64>());
    let series = (0..degree).rev().fold(coefficient(degree), |sum, power| multiply_add(b, sum, r, coefficient(power)));
    (series, arith::bitcast(b, shifted, with_element(x.r#type(), Type::integer(b.context(), format.bits))))
}

/// Returns a number so large that adding it rounds to an integer.
fn rounder<'c>(b: Builder<'c>, r#type: Type<'c>, format: &Format) -> Value<'c> {
    number(b, r#type, 1.5 * 2f64.powi(format.fraction_bits))
}

/// Leaves a NaN as it is.
fn clamp<'c>(b: Builder<'c>, x: Value<'c>, range: [f64; 2]) -> Value<'c> {
    [CmpFPredicate::Olt, CmpFPredicate::Ogt].into_iter().zip(range).fold(x, |x, (is_beyond, limit)| {
        let limit = number(b, x.r#type(), limit);
        arith::select(b, arith::cmpf(b, is_beyond, x, limit), limit, x)
    })
}

fn with_element<'c>(vector: Type<'c>, element: Type<'c>) -> Type<'c> {
    Type::vector(vector.cast().map(VectorType::shape).unwrap_or_default(), element)
}
