//! The loops of [`Schedule::Transposed`](super::schedule::Schedule::Transposed).
//!
//! They work in two phases on a run of the inner loop. The first goes along each row, as the inputs lie in memory, and
//! computes all that needs only those inputs. The second transposes its results, and does the rest with a row in each lane.

use super::{
    body,
    loops::Loops,
    schedule,
    strip::{Access, Strip, advanced, moved},
};
use crate::{
    Builder,
    cpu::{index, nest::Nest},
    dialect::{Mixed, memref, vector},
    ir::{Mapping, Type, Value},
    mixed,
};

/// How many vectors of a row the first phase does at once. Reading all rows abreast would thrash the cache's sets.
const RUN: usize = 16;

/// The values of a body, by phase. Those that are in neither list are cheap, and both phases compute them.
struct Phases<'c> {
    early: Vec<Value<'c>>,
    late: Vec<Value<'c>>,
    /// The early values that the second phase needs.
    handed_on: Vec<Value<'c>>,
}

fn divide<'c>(nest: &Nest<'c>, along: usize, inner: usize) -> Phases<'c> {
    let (mut early, mut late) = (Vec::new(), Vec::from_iter(nest.body().arguments().skip(nest.inputs().len())));
    for (input, element) in nest.inputs().iter().zip(nest.body().arguments()) {
        if schedule::is_transposed(input, along, inner) {
            early.push(element);
        } else if Access::of(input, inner) == Access::Scattered {
            late.push(element);
        }
    }
    for operation in body::operations(nest) {
        if operation.operands().any(|operand| late.contains(&operand)) {
            late.extend(operation.results());
        } else if operation.operands().any(|operand| early.contains(&operand)) {
            early.extend(operation.results());
        }
    }
    let is_handed_on = |value: &Value<'c>| value.users().any(|user| !user.results().any(|it| early.contains(&it)));
    let handed_on = early.iter().copied().filter(is_handed_on).collect();
    Phases { early, late, handed_on }
}

impl<'c> Loops<'_, 'c> {
    /// Runs the inner loop for a strip of rows.
    pub(super) fn transpose(&self, b: Builder<'c>, point: &[Mixed<'c>], rows: Strip<'c>, inner: usize) {
        let ([begin, end], lanes) = (self.ranges[inner], self.lanes);
        let Phases { early, late, handed_on } = divide(self.nest, rows.dimension, inner);
        let buffers = |shape: &[usize]| {
            let types = handed_on.iter().map(|value| Type::memref(shape.to_vec(), rows.vector(value.r#type())));
            self.stack.buffers(self.frame, types)
        };
        // Each value has its vectors by rows, padded against conflicts, and one square of them by columns.
        let stages = handed_on.iter().zip(buffers(&[lanes, RUN + 1])).zip(buffers(&[lanes]));
        let stages: Vec<_> = stages.map(|((&value, by_rows), square)| (value, by_rows, square)).collect();

        let first_phase = |b, start, stop| {
            index::repeat(b, mixed![0, rows.length(), 1], |b, row| {
                let point = advanced(b, point, rows.dimension, row);
                Strip::full(inner, lanes).for_each(b, &point, [start, stop], &|b, point, strip| {
                    let mut mapping = self.elements(b, point, strip, &late);
                    body::run(b, self.nest, point, Some(strip), &mut mapping, &late);
                    let place =
                        index::values(b, &[row, index::divide(b, index::subtract(b, point[inner], start), lanes)]);
                    stages
                        .iter()
                        .for_each(|&(value, by_rows, _)| _ = memref::store(b, mapping.value(value), by_rows, &place));
                });
            });
        };
        let step = |b, point: &[Mixed<'c>], position, outputs: Vec<Value<'c>>| {
            let mut mapping = self.elements(b, point, rows, &early);
            mapping.extend(
                stages.iter().map(|&(value, _, square)| (value, memref::load(b, square, index::value(b, position)))),
            );
            mapping.extend(self.nest.body().arguments().skip(self.nest.inputs().len()).zip(outputs));
            body::run(b, self.nest, point, Some(rows), &mut mapping, &early);
            body::results(b, self.nest, Some(rows), &mapping)
        };
        let second_phase = |b, start, stop, carried| {
            index::fold(b, mixed![start, stop, lanes], carried, |b, corner, carried| {
                let column = index::divide(b, index::subtract(b, corner, start), lanes);
                for &(_, by_rows, square) in &stages {
                    let row = |lane| memref::load(b, by_rows, index::values(b, &[rows.clamp(b, lane), column]));
                    for (position, vector) in transposed(b, (0..lanes).map(row).collect()).into_iter().enumerate() {
                        memref::store(b, vector, square, index::value(b, position));
                    }
                }
                let count = index::minimum(b, index::subtract(b, stop, corner), lanes);
                index::fold(b, mixed![0, count, 1], carried, |b, position, carried| {
                    let point = moved(point, inner, index::add(b, corner, position));
                    if self.nest.reduces[inner] {
                        return step(b, &point, position, carried);
                    }
                    self.update(b, &point, Some(rows), &|b, outputs| step(b, &point, position, outputs));
                    carried
                })
            })
        };
        let run = |b, carried| {
            index::fold(b, mixed![begin, end, RUN * lanes], carried, |b, start, carried| {
                let stop = index::minimum(b, index::add(b, start, RUN * lanes), end);
                first_phase(b, start, stop);
                second_phase(b, start, stop, carried)
            })
        };
        if self.nest.reduces[inner] { self.update(b, point, Some(rows), &run) } else { _ = run(b, Vec::new()) }
    }

    /// Loads a strip of each input whose element is not to be skipped.
    fn elements(&self, b: Builder<'c>, point: &[Mixed<'c>], strip: Strip<'c>, skipped: &[Value<'c>]) -> Mapping<'c> {
        let (mut mapping, inputs) = (Mapping::new(), self.nest.body().arguments().zip(self.inputs()));
        mapping.extend(
            inputs
                .filter(|(element, _)| !skipped.contains(element))
                .map(|(it, input)| (it, input.load(b, point, Some(strip)))),
        );
        mapping
    }
}

/// Transposes a square whose side is a power of two. Each round interleaves its upper rows with its lower ones.
fn transposed<'c>(b: Builder<'c>, rows: Vec<Value<'c>>) -> Vec<Value<'c>> {
    let (side, half) = (rows.len(), rows.len() / 2);
    (0..side.ilog2()).fold(rows, |rows, _| {
        let interleave = |row: usize| {
            let lanes = (0..side).map(|lane| (row % 2 * half + lane / 2 + lane % 2 * side) as i64);
            vector::shuffle(b, rows[row / 2], rows[row / 2 + half], Vec::from_iter(lanes))
        };
        (0..side).map(interleave).collect()
    })
}
