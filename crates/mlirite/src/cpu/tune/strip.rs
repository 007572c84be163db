//! Loading and storing the elements for several iterations of a loop at once.

use crate::{
    Builder,
    cpu::number::number,
    cpu::{
        index::{self, Index},
        nest::Operand,
    },
    dialect::{Mixed, memref, scf, vector},
    ir::{MemRefType, Type, Value, VectorType},
    mixed,
};

/// How an operand's elements lie along a loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Invariant,
    Contiguous,
    Scattered,
}

impl Access {
    pub fn of(operand: &Operand, dimension: usize) -> Self {
        let Some((last, others)) = operand.subscripts.split_last().filter(|_| operand.varies_with(dimension)) else {
            return Self::Invariant;
        };
        // A tensor is laid out in rows until bufferization says otherwise.
        let has_unit_stride =
            |memref: MemRefType| memref.strides_and_offset().is_some_and(|(all, _)| all.last() == Some(&Some(1)));
        let is_contiguous = last.factors[dimension] == 1
            && others.iter().all(|other| other.factors[dimension] == 0)
            && operand.value.r#type().cast().is_none_or(has_unit_stride);
        if is_contiguous { Self::Contiguous } else { Self::Scattered }
    }
}

/// An operand as it lies in memory. A buffer for a block of rows starts at the block's first.
#[derive(Clone)]
pub struct Place<'c> {
    pub operand: Operand<'c>,
    pub first_row: Mixed<'c>,
}

impl<'c> Place<'c> {
    pub fn whole(operand: &Operand<'c>) -> Self {
        Self { operand: operand.clone(), first_row: Mixed::Constant(0) }
    }

    pub fn element(&self) -> Type<'c> {
        self.operand.value.r#type().element_or_self()
    }

    fn indices(&self, b: Builder<'c>, point: &[Mixed<'c>]) -> Vec<Value<'c>> {
        let mut indices: Vec<_> = self.operand.subscripts.iter().map(|subscript| subscript.at(b, point)).collect();
        if let Some(row) = indices.first_mut() {
            *row = index::subtract(b, *row, self.first_row);
        }
        index::values(b, &indices)
    }

    /// Loads the elements of a strip as a vector. If there is no strip, or they are all the same, it loads a scalar.
    pub fn load(&self, b: Builder<'c>, point: &[Mixed<'c>], strip: Option<Strip<'c>>) -> Value<'c> {
        let buffer = self.operand.value;
        match strip.map(|strip| (strip, Access::of(&self.operand, strip.dimension))) {
            _ if !buffer.r#type().is::<MemRefType>() => buffer,
            None | Some((_, Access::Invariant)) => memref::load(b, buffer, self.indices(b, point)),
            Some((strip, Access::Contiguous)) => {
                let (indices, r#type) = (self.indices(b, point), strip.vector(self.element()));
                match strip.mask(b) {
                    Some(mask) => vector::maskedload(b, buffer, indices, mask, number(b, r#type, 0.0), r#type),
                    None => vector::load(b, buffer, indices, r#type),
                }
            }
            Some((strip, Access::Scattered)) => {
                let elements = (0..strip.lanes).map(|lane| self.load(b, &strip.point_of(b, point, lane), None));
                vector::from_elements(b, elements, strip.vector(self.element()))
            }
        }
    }

    /// Stores a scalar, or the elements of a strip.
    pub fn store(&self, b: Builder<'c>, point: &[Mixed<'c>], strip: Option<Strip<'c>>, value: Value<'c>) {
        let buffer = self.operand.value;
        let Some(strip) = strip else {
            memref::store(b, value, buffer, self.indices(b, point));
            return;
        };
        let value = strip.spread(b, value);
        if Access::of(&self.operand, strip.dimension) != Access::Contiguous {
            return index::repeat(b, mixed![0, strip.length(), 1], |b, lane| {
                let point = advanced(b, point, strip.dimension, lane);
                self.store(b, &point, None, vector::extract(b, value, [lane]));
            });
        }
        match strip.mask(b) {
            Some(mask) => _ = vector::maskedstore(b, buffer, self.indices(b, point), mask, value),
            None => _ = vector::store(b, value, buffer, self.indices(b, point)),
        }
    }
}

/// Consecutive iterations of one loop, from some point on, that each take a lane of a vector.
#[derive(Clone, Copy)]
pub struct Strip<'c> {
    pub dimension: usize,
    pub lanes: usize,
    /// How many lanes are in use, unless all are. It is at least one.
    pub partial: Option<Mixed<'c>>,
}

/// Gets the point where a strip starts, the strip, and the carried values.
pub type StripBody<'b, 'c> = dyn Fn(Builder<'c>, &[Mixed<'c>], Strip<'c>, Vec<Value<'c>>) -> Vec<Value<'c>> + 'b;

impl<'c> Strip<'c> {
    pub fn full(dimension: usize, lanes: usize) -> Self {
        Self { dimension, lanes, partial: None }
    }

    pub fn length(self) -> Mixed<'c> {
        self.partial.unwrap_or(Mixed::from(self.lanes))
    }

    pub fn vector(self, element: Type<'c>) -> Type<'c> {
        Type::vector([self.lanes], element)
    }

    pub fn mask(self, b: Builder<'c>) -> Option<Value<'c>> {
        Some(vector::create_mask(b, index::value(b, self.partial?), self.vector(Type::i1(b.context()))))
    }

    /// Returns a vector as it is, and a scalar in each lane.
    pub fn spread(self, b: Builder<'c>, value: Value<'c>) -> Value<'c> {
        if value.r#type().is::<VectorType>() { value } else { vector::broadcast(b, value, self.vector(value.r#type())) }
    }

    /// Returns a lane if it is in use, and otherwise the last that is.
    pub fn clamp(self, b: Builder<'c>, lane: usize) -> Mixed<'c> {
        self.partial.map_or(Mixed::from(lane), |used| index::minimum(b, index::subtract(b, used, 1), lane))
    }

    /// Returns the point of a lane, which is [clamped](Self::clamp).
    pub fn point_of(self, b: Builder<'c>, start: &[Mixed<'c>], lane: usize) -> Vec<Mixed<'c>> {
        advanced(b, start, self.dimension, self.clamp(b, lane))
    }

    /// Loops over the full strips in a range, and returns where they end.
    pub fn cover_full(
        self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        [begin, end]: [Mixed<'c>; 2],
        carried: Vec<Value<'c>>,
        body: &StripBody<'_, 'c>,
    ) -> (Mixed<'c>, Vec<Value<'c>>) {
        let end = index::subtract(b, end, index::remainder(b, index::subtract(b, end, begin), self.lanes));
        let step = |b, start, carried| body(b, &moved(point, self.dimension, start), self, carried);
        (end, index::fold(b, mixed![begin, end, self.lanes], carried, step))
    }

    /// Covers a range with full strips, and what is left with a partial one.
    pub fn cover(
        self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        range @ [_, end]: [Mixed<'c>; 2],
        carried: Vec<Value<'c>>,
        body: &StripBody<'_, 'c>,
    ) -> Vec<Value<'c>> {
        let (start, carried) = self.cover_full(b, point, range, carried, body);
        let left = index::subtract(b, end, start);
        let last =
            |b| body(b, &moved(point, self.dimension, start), Self { partial: Some(left), ..self }, carried.clone());
        match left {
            Mixed::Constant(0) => carried,
            Mixed::Constant(_) => last(b),
            Mixed::Value(_) => scf::if_(b, index::is_below(b, 0, left), last, |_| carried.clone()),
        }
    }

    /// Like [`cover`](Self::cover), with nothing to carry.
    pub fn for_each(self, b: Builder<'c>, point: &[Mixed<'c>], range: [Mixed<'c>; 2], body: &Visit<'_, 'c>) {
        self.cover(b, point, range, Vec::new(), &carrying_nothing(body));
    }

    /// Like [`cover_full`](Self::cover_full), with nothing to carry.
    pub fn for_each_full(
        self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        range: [Mixed<'c>; 2],
        body: &Visit<'_, 'c>,
    ) -> Mixed<'c> {
        self.cover_full(b, point, range, Vec::new(), &carrying_nothing(body)).0
    }
}

type Visit<'b, 'c> = dyn Fn(Builder<'c>, &[Mixed<'c>], Strip<'c>) + 'b;

fn carrying_nothing<'b, 'c>(body: &'b Visit<'_, 'c>) -> Box<StripBody<'b, 'c>> {
    Box::new(move |b, point, strip, none| {
        body(b, point, strip);
        none
    })
}

/// Returns a point with another counter for one loop.
pub fn moved<'c>(point: &[Mixed<'c>], dimension: usize, counter: Mixed<'c>) -> Vec<Mixed<'c>> {
    let mut point = point.to_vec();
    point[dimension] = counter;
    point
}

/// Returns a point that is farther along one loop.
pub fn advanced<'c>(b: Builder<'c>, point: &[Mixed<'c>], dimension: usize, steps: impl Index<'c>) -> Vec<Mixed<'c>> {
    moved(point, dimension, index::add(b, point[dimension], steps))
}

/// Inserts loops over some dimensions of a point, the first outermost.
pub fn for_each_point<'c>(
    b: Builder<'c>,
    point: &[Mixed<'c>],
    dimensions: &[usize],
    ranges: &[[Mixed<'c>; 2]],
    body: &dyn Fn(Builder<'c>, &[Mixed<'c>]),
) {
    let Some((&dimension, inner)) = dimensions.split_first() else { return body(b, point) };
    let [begin, end] = ranges[dimension];
    index::repeat(b, mixed![begin, end, 1], |b, counter| {
        for_each_point(b, &moved(point, dimension, counter), inner, ranges, body);
    });
}
