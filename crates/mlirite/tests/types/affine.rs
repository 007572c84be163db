//! Affine expressions, maps and sets.

use crate::{is_attribute, panics, refused};
use mlirite::{Context, Result, ir::*};

/// Returns a random expression over two dimensions, and its value at a point as plain arithmetic gives it.
fn sample<'c>(
    context: &'c Context,
    random: &mut fastrand::Rng,
    point: [i64; 2],
    depth: u32,
) -> (AffineExpression<'c>, i64) {
    if depth == 0 {
        let position = random.usize(..2);
        return (AffineExpression::dimension(context, position), point[position]);
    }
    let ((left, a), (right, b)) =
        (sample(context, random, point, depth - 1), sample(context, random, point, depth - 1));
    let number = random.i64(1..7);
    match random.u8(..7) {
        0 => (left + right, a + b),
        1 => (left - right, a - b),
        2 => (number - left, number - a),
        3 => (-number * left, -number * a),
        4 => (left % number, a.rem_euclid(number)),
        5 => (left.floor_div(number), (a as f64 / number as f64).floor() as i64),
        _ => (left.ceil_div(number), (a as f64 / number as f64).ceil() as i64),
    }
}

#[test]
fn expressions_compute_what_was_written() -> Result<()> {
    let (context, mut random) = (&Context::new(), fastrand::Rng::with_seed(5));
    for _ in 0..500 {
        let point = [random.i64(-50..50), random.i64(-50..50)];
        let (expression, value) = sample(context, &mut random, point, 4);
        let map = AffineMap::new(context, 2, 0, expression)?;
        for equal in [map, map.simplified()?, AffineMap::parse(context, &map.to_string())?] {
            assert_eq!(equal.evaluate(&point, &[]), Some(vec![value]), "{map} as {equal} at {point:?}");
        }
    }
    Ok(())
}

#[test]
fn extreme_constants_do_not_trap() -> Result<()> {
    let context = &Context::new();
    let [i, j] = AffineExpression::dimensions(context);
    let operators = [
        AffineOperator::Add,
        AffineOperator::Mul,
        AffineOperator::Mod,
        AffineOperator::FloorDiv,
        AffineOperator::CeilDiv,
    ];
    let steps: Vec<_> = operators
        .iter()
        .flat_map(|&it| [i64::MIN, -1, 0, 1, 2, 1 << 62, i64::MAX].map(|number| (it, number)))
        .collect();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..5000 {
        let mut expression = [i, i + j, AffineExpression::constant(context, 0)][random.usize(..3)];
        for (operator, number) in (0..4).map(|_| steps[random.usize(..steps.len())]) {
            match expression.binary(operator, number) {
                Ok(next) => expression = next,
                Err(_) => assert!(number < 1),
            }
        }
        let map = AffineMap::new(context, 2, 0, expression)?;
        let (before, after) = (map.evaluate(&[1, 0], &[]), map.simplified()?.evaluate(&[1, 0], &[]));
        assert!(before.is_none() || after.is_none() || before == after, "{map}");
        _ = MemRefType::new([2, 2], Type::i8(context))?.with_layout(map)?.strides_and_offset();
    }
    Ok(())
}

#[test]
fn what_is_not_affine_is_refused() {
    let context = &Context::new();
    let ([i, j], [n]) = (AffineExpression::dimensions(context), AffineExpression::symbols(context));
    panics(|| i * j, "not affine");
    panics(|| i.floor_div(j), "divisor");
    panics(|| i % 0, "divisor");
    assert_eq!((n * i).to_string(), "d0 * s0");
    assert!(!(i % n).is_pure() && (i % n).evaluate(&[1], &[0]).is_none());
    refused(AffineMap::new(context, 1, 0, j), "needs more than 1 dimensions");
    refused(AffineMap::new(context, 2, 0, i + n), "0 symbols");
    refused(AffineMap::new(context, usize::MAX, 0, ()), "at most");
    refused(IntegerSet::new(context, 1, 0, j.equals(0)), "needs more");
    panics(|| AffineExpression::dimension(context, 1 << 32), "at most");
    panics(|| AffineMap::projection(context, 2, [2]), "only 2 dimensions");
}

#[test]
fn maps_compose_and_invert() -> Result<()> {
    let context = &Context::new();
    let outer = AffineMap::from_fn(context, |[i, j], [n]| i * 10 + j + n);
    let inner = AffineMap::from_fn(context, |[i], [m]| [i + m, i]);
    assert_eq!(outer.compose(inner)?.evaluate(&[1], &[100, 2]), Some(vec![131]));
    refused(outer.compose(outer), "a result for each dimension");

    let rotation = AffineMap::projection(context, 3, [1, 2, 0]);
    assert!(rotation.compose(rotation.inverse().unwrap())?.is_identity());
    assert_eq!((outer.inverse(), AffineMap::projection(context, 2, [0, 0]).inverse()), (None, None));

    let [i] = AffineExpression::dimensions(context);
    assert_eq!((i + 3).kind(), AffineKind::Binary(AffineOperator::Add, i, AffineExpression::constant(context, 3)));
    Ok(())
}

#[test]
fn sets_hold_constraints() -> Result<()> {
    let context = &Context::new();
    let set = IntegerSet::from_fn(context, |[i], [n]| [i.at_least(1), i.equals(n)]);
    is_attribute(set, "affine_set<(i)[n] : (i >= 1, i == n)>");
    assert_eq!(IntegerSet::new(context, 1, 1, set.constraints())?, IntegerSet::parse(context, &set.to_string())?);
    is_attribute(IntegerSet::new(context, 1, 0, ())?, "affine_set<(i) : ()>");
    Ok(())
}
