//! Inserts the loops of a generic for its schedule.

use super::{
    body,
    schedule::{self, Combiner, Schedule},
    stack::Stack,
    strip::{Place, Strip, for_each_point, moved},
};
use crate::{
    Builder,
    cpu::number::number,
    cpu::{index, nest::Nest},
    dialect::{Mixed, arith, math::ExpOperationRef, vector},
    ir::{BlockRef, Value},
    mixed,
};

/// How many vectors a reduction accumulates into, so that no addition waits for the one before.
const ACCUMULATORS: usize = 4;

pub struct Loops<'l, 'c> {
    pub nest: &'l Nest<'c>,
    /// Where each operand is.
    pub places: Vec<Place<'c>>,
    /// The part of each loop to run.
    pub ranges: Vec<[Mixed<'c>; 2]>,
    pub lanes: usize,
    pub frame: BlockRef<'c>,
    pub stack: &'l Stack<'c>,
}

impl<'c> Loops<'_, 'c> {
    pub fn insert(&self, b: Builder<'c>, schedule: Schedule) {
        let strip = |dimension| Strip::full(dimension, self.lanes);
        match (schedule, self.nest.loops().last()) {
            (Schedule::Scalar, None) => self.visit(b, &[], None),
            (Schedule::Scalar, Some(inner)) => self.around(b, &[inner], &|b, point| self.scalar(b, point, inner)),
            (Schedule::Parallel(along), _) => self.around(b, &[along], &|b, point| {
                let visit = |b, point: &[Mixed<'c>], strip| self.visit(b, point, Some(strip));
                let [mut begin, end] = self.ranges[along];
                // An exponential is one long chain of dependent instructions, so several go side by side.
                if body::operations(self.nest).any(|operation| operation.is::<ExpOperationRef>()) {
                    begin = Strip::full(along, 2 * self.lanes).for_each_full(b, point, [begin, end], &visit);
                }
                strip(along).for_each(b, point, [begin, end], &visit);
            }),
            (Schedule::Reduction(along), _) => self.around(b, &[along], &|b, point| self.reduce(b, point, along)),
            (Schedule::Transposed { along, inner }, _) => self.around(b, &[along, inner], &|b, point| {
                strip(along)
                    .for_each(b, point, self.ranges[along], &|b, point, it| self.transpose(b, point, it, inner));
            }),
        }
    }

    /// Inserts all loops but some, in their order.
    fn around(&self, b: Builder<'c>, inner: &[usize], body: &dyn Fn(Builder<'c>, &[Mixed<'c>])) {
        let outer: Vec<_> = self.nest.loops().filter(|dimension| !inner.contains(dimension)).collect();
        for_each_point(b, &vec![Mixed::Constant(0); self.ranges.len()], &outer, &self.ranges, body);
    }

    pub(super) fn inputs(&self) -> &[Place<'c>] {
        &self.places[..self.nest.inputs().len()]
    }

    fn outputs(&self) -> &[Place<'c>] {
        &self.places[self.nest.inputs().len()..]
    }

    /// Runs the body from memory to memory.
    fn visit(&self, b: Builder<'c>, point: &[Mixed<'c>], strip: Option<Strip<'c>>) {
        let inputs = load(b, self.inputs(), point, strip);
        self.update(b, point, strip, &|b, outputs| self.evaluate(b, point, strip, &inputs, outputs));
    }

    fn evaluate(
        &self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        strip: Option<Strip<'c>>,
        inputs: &[Value<'c>],
        outputs: Vec<Value<'c>>,
    ) -> Vec<Value<'c>> {
        body::evaluate(b, self.nest, point, strip, inputs.iter().copied().chain(outputs))
    }

    /// Replaces the outputs' elements with a function of them.
    pub(super) fn update(
        &self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        strip: Option<Strip<'c>>,
        change: &dyn Fn(Builder<'c>, Vec<Value<'c>>) -> Vec<Value<'c>>,
    ) {
        let results = change(b, load(b, self.outputs(), point, strip));
        self.outputs().iter().zip(results).for_each(|(output, result)| output.store(b, point, strip, result));
    }

    /// Runs the innermost loop. A reduction stays in registers.
    fn scalar(&self, b: Builder<'c>, point: &[Mixed<'c>], inner: usize) {
        if !self.nest.reduces[inner] {
            return for_each_point(b, point, &[inner], &self.ranges, &|b, point| self.visit(b, point, None));
        }
        let [begin, end] = self.ranges[inner];
        self.update(b, point, None, &|b, outputs| {
            index::fold(b, mixed![begin, end, 1], outputs, |b, counter, outputs| {
                let point = moved(point, inner, counter);
                self.evaluate(b, &point, None, &load(b, self.inputs(), &point, None), outputs)
            })
        });
    }

    fn reduce(&self, b: Builder<'c>, point: &[Mixed<'c>], along: usize) {
        let combiners = schedule::combiners(self.nest).expect("the schedule was chosen for its combiners");
        let step = |b, point: &[Mixed<'c>], strip, old: Vec<Value<'c>>| {
            let new = self.evaluate(b, point, Some(strip), &load(b, self.inputs(), point, Some(strip)), old.clone());
            let Some(mask) = strip.mask(b) else { return new };
            new.into_iter().zip(old).map(|(new, old)| arith::select(b, mask, new, old)).collect()
        };
        // A long body hides the latency of its combiner by itself.
        let is_short = body::operations(self.nest).all(|operation| operation.name().starts_with("arith."));
        let wide = Strip::full(along, self.lanes * if is_short { ACCUMULATORS } else { 1 });
        self.update(b, point, None, &|b, outputs| {
            let each = |values: Vec<Value<'c>>, change: &dyn Fn(&Combiner<'c>, Value<'c>) -> Value<'c>| {
                Vec::from_iter(combiners.iter().zip(values).map(|(combiner, value)| change(combiner, value)))
            };
            let mut partial = each(outputs.clone(), &|combiner, output| {
                wide.spread(b, combiner.neutral.map_or(output, |neutral| number(b, output.r#type(), neutral)))
            });
            let [mut begin, end] = self.ranges[along];
            if is_short {
                (begin, partial) = wide.cover_full(b, point, [begin, end], partial, &step);
                partial = each(partial, &|combiner, vector| narrow(b, combiner, vector, wide.lanes, self.lanes));
            }
            partial = Strip::full(along, self.lanes).cover(b, point, [begin, end], partial, &step);
            partial = each(partial, &|it, vector| vector::extract(b, narrow(b, it, vector, self.lanes, 1), [0]));
            let totals = combiners.iter().zip(outputs).zip(partial);
            totals
                .map(|((combiner, output), partial)| body::apply(b, combiner.operation, &[output, partial])[0])
                .collect()
        });
    }
}

fn load<'c>(b: Builder<'c>, places: &[Place<'c>], point: &[Mixed<'c>], strip: Option<Strip<'c>>) -> Vec<Value<'c>> {
    places.iter().map(|place| place.load(b, point, strip)).collect()
}

/// Combines the halves of a vector until it has fewer lanes.
fn narrow<'c>(b: Builder<'c>, combiner: &Combiner<'c>, vector: Value<'c>, lanes: usize, wanted: usize) -> Value<'c> {
    if lanes == wanted {
        return vector;
    }
    let half = lanes as i64 / 2;
    let halves = [0, half].map(|start| vector::shuffle(b, vector, vector, Vec::from_iter(start..start + half)));
    narrow(b, combiner, body::apply(b, combiner.operation, &halves)[0], lanes / 2, wanted)
}
