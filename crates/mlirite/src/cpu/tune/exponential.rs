//! `math.exp` on vectors, which LLVM would compute with one call to the C library for each lane.
//!
//! It is written as 2ᵏ eʳ, with an integer k and an r of at most ln 2 / 2, and eʳ is its Taylor series.

use crate::{
    Builder, Result,
    cpu::{
        edit::before,
        number::{multiply_add, number},
    },
    dialect::{
        arith::{self, CmpFPredicate, CmpIPredicate, FastMathFlags},
        llvm,
        math::{self, ExpOperationRef},
        scf, vector,
    },
    execution::Target,
    ir::{Type, Value},
};
use std::f64::consts::{LN_2, LOG2_E};

/// A floating-point format.
struct Format {
    bits: u32,
    fraction_bits: u32,
    /// Beyond these, the exponential is zero or infinite.
    range: [f64; 2],
    /// Up to this magnitude, the exponential is a normal number.
    normal_range: f64,
    /// ln 2 in two parts, of which the first has few enough bits for its multiples to be exact.
    logarithm: [f64; 2],
    /// The degree from which the series errs by less than a rounding does.
    degree: u32,
    /// The degree from which it errs by much less than the C library does before it rounds.
    exact_degree: u32,
    /// A bound on the sum of those two relative errors.
    doubt: f64,
}

const SINGLE: Format = Format {
    bits: 32,
    fraction_bits: 23,
    range: [-110.0, 90.0],
    normal_range: 87.0,
    logarithm: [45_426.0 / 65_536.0, LN_2 - 45_426.0 / 65_536.0],
    degree: 7,
    exact_degree: 9,
    doubt: f32::EPSILON as f64 * 0.0012,
};

const DOUBLE: Format = Format {
    bits: 64,
    fraction_bits: 52,
    range: [-750.0, 710.0],
    normal_range: 708.0,
    logarithm: [2_977_044_471.0 / 4_294_967_296.0, 1.908_214_929_270_587_7e-10],
    degree: 13,
    exact_degree: 14,
    doubt: f64::EPSILON * 0.0125,
};

/// Replaces the exponential of a vector, if there is a faster way that its flags allow.
pub fn replace(exp: ExpOperationRef, target: &Target) -> Result<()> {
    let (b, x, context) = (before(*exp), exp.operand(), exp.context());
    let mut formats = [(Type::f32(context), &SINGLE), (Type::f64(context), &DOUBLE)].into_iter();
    let fitting = |(float, format)| Some((format, (2..=64).find(|&it| Type::vector([it], float) == x.r#type())?));
    let Some((format, lanes)) = formats.find_map(fitting) else { return Ok(()) };
    let integers = Type::vector([lanes], Type::integer(context, format.bits));
    let exponential = Exponential { b, format, lanes, floats: x.r#type(), integers };
    if exp.fastmath().contains(FastMathFlags::AFN) {
        exp.replace(exponential.approximate(x))
    } else if target.has_fused_multiply_add() {
        exp.replace(exponential.as_the_library_rounds(x))
    } else {
        Ok(())
    }
}

struct Exponential<'c> {
    b: Builder<'c>,
    format: &'static Format,
    lanes: usize,
    floats: Type<'c>,
    integers: Type<'c>,
}

impl<'c> Exponential<'c> {
    fn float(&self, value: f64) -> Value<'c> {
        number(self.b, self.floats, value)
    }

    fn integer(&self, value: u32) -> Value<'c> {
        number(self.b, self.integers, value.into())
    }

    /// Returns k as a float and as an integer.
    fn exponent(&self, x: Value<'c>) -> (Value<'c>, Value<'c>) {
        // A number so large that adding it rounds to an integer, which the sum has in its low bits.
        let (b, rounder) = (self.b, self.float(1.5 * 2f64.powi(self.format.fraction_bits as i32)));
        let sum = multiply_add(b, x, self.float(LOG2_E), rounder);
        let [sum_bits, rounder_bits] = [sum, rounder].map(|float| arith::bitcast(b, float, self.integers));
        (arith::subf(b, sum, rounder), arith::subi(b, sum_bits, rounder_bits))
    }

    /// Returns the terms of the series from one power to another, divided by the lowest power of r.
    fn series(&self, r: Value<'c>, lowest: u32, highest: u32) -> Value<'c> {
        let coefficient = |power| self.float(1.0 / factorial(power));
        (lowest..highest)
            .rev()
            .fold(coefficient(highest), |sum, power| multiply_add(self.b, sum, r, coefficient(power)))
    }

    /// Errs by about one unit in the last place.
    fn approximate(&self, x: Value<'c>) -> Value<'c> {
        let Self { b, format, .. } = *self;
        let x =
            [CmpFPredicate::Olt, CmpFPredicate::Ogt].into_iter().zip(format.range).fold(x, |x, (is_beyond, limit)| {
                arith::select(b, arith::cmpf(b, is_beyond, x, self.float(limit)), self.float(limit), x)
            });
        let (k, exponent) = self.exponent(x);
        let r = format.logarithm.into_iter().fold(x, |r, part| multiply_add(b, k, self.float(-part), r));
        // Two factors reach the subnormal and the largest results, for which 2ᵏ itself is out of range.
        let (half, bias) =
            (arith::shrsi(b, exponent, self.integer(1)), (1 << (format.bits - format.fraction_bits - 2)) - 1);
        [half, arith::subi(b, exponent, half)].into_iter().fold(
            self.series(r, 0, format.degree),
            |product, exponent| {
                let bits =
                    arith::shli(b, arith::addi(b, exponent, self.integer(bias)), self.integer(format.fraction_bits));
                arith::mulf(b, product, arith::bitcast(b, bits, self.floats))
            },
        )
    }

    /// Gives the very bits of glibc's `exp` and `expf`, which round a value that is very close to the true one.
    ///
    /// It sums the series with its rounding errors, to bracket that value. Where both ends of the bracket round alike,
    /// so does the library. It asks the library about the rest: one single in 300, and one double in 30.
    fn as_the_library_rounds(&self, x: Value<'c>) -> Value<'c> {
        const COMPENSATED_TERMS: u32 = 4;
        let Self { b, format, .. } = *self;
        // Returns a fused multiply-add and what it rounded off, given an addend that is near the result.
        let with_error = |left, right, addend| {
            let sum = math::fma(b, left, right, addend);
            (sum, math::fma(b, left, right, arith::subf(b, addend, sum)))
        };
        let (k, exponent) = self.exponent(x);
        let [high, low] = format.logarithm.map(|part| self.float(-part));
        let (r, r_error) = with_error(k, low, math::fma(b, k, high, x));
        let (mut sum, mut error) = (self.series(r, COMPENSATED_TERMS, format.exact_degree), None);
        for divisor in (0..COMPENSATED_TERMS).rev().map(factorial) {
            let stored = if format.bits == 32 { ((1.0 / divisor) as f32).into() } else { 1.0 / divisor };
            let (next, mut lost) = with_error(sum, r, self.float(stored));
            let shortfall = stored.mul_add(-divisor, 1.0) / divisor;
            if shortfall != 0.0 {
                lost = arith::addf(b, lost, self.float(shortfall));
            }
            (sum, error) = (next, Some(error.map_or(lost, |error| math::fma(b, error, r, lost))));
        }
        let error = math::fma(b, r_error, sum, error.expect("some terms are compensated"));
        let [below, above] =
            [-format.doubt, format.doubt].map(|it| arith::addf(b, sum, math::fma(b, sum, self.float(it), error)));

        let scale = arith::shli(b, exponent, self.integer(format.fraction_bits));
        let powers = arith::bitcast(b, arith::addi(b, arith::bitcast(b, below, self.integers), scale), self.floats);
        let is_normal = arith::cmpf(b, CmpFPredicate::Olt, math::absf(b, x), self.float(format.normal_range));
        let is_settled = arith::andi(b, is_normal, arith::cmpf(b, CmpFPredicate::Oeq, below, above));
        // Masks make many inputs minus infinity.
        let is_zero = arith::cmpf(b, CmpFPredicate::Olt, x, self.float(format.range[0]));
        self.ask_library(x, arith::select(b, is_zero, self.float(0.0), powers), arith::ori(b, is_zero, is_settled))
    }

    /// Replaces each lane of some powers that is not settled with the library's exponential.
    fn ask_library(&self, x: Value<'c>, powers: Value<'c>, is_settled: Value<'c>) -> Value<'c> {
        let (b, context) = (self.b, self.b.context());
        let set = Type::integer(context, self.lanes as u32);
        let (none, all) = (number(b, set, 0.0), number(b, set, -1.0));
        let open = arith::xori(b, vector::extract(b, vector::bitcast(b, is_settled, Type::vector([1], set)), [0]), all);
        let any_left = |b, [open, _]: [Value<'c>; 2]| arith::cmpi(b, CmpIPredicate::Ne, open, none);
        let settle_one = |b, [open, powers]: [Value<'c>; 2]| {
            let lane = arith::index_castui(b, math::cttz(b, open), Type::index(context));
            let power = math::exp(b, vector::extract(b, x, [lane]));
            [arith::andi(b, open, arith::addi(b, open, all)), vector::insert(b, power, powers, [lane])]
        };
        let is_needed = llvm::intr_expect(b, any_left(b, [open, powers]), arith::constant(b, false));
        scf::if_(b, is_needed, |b| scf::while_(b, [open, powers], any_left, settle_one)[1], |_| powers)
    }
}

fn factorial(number: u32) -> f64 {
    (1..=number).map(f64::from).product()
}
