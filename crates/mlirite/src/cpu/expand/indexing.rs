//! `tensor.gather` and `tensor.scatter`, as loops that check each index.
//!
//! Both move slices between a *table*, which the indices point into, and a *list* with one slice for each index.

use crate::{
    Builder, Result,
    cpu::{
        edit::before,
        index,
        number::{number, width},
        runtime::Runtime,
    },
    dialect::{
        Mixed,
        arith::{self, CmpIPredicate},
        tensor::{self, GatherOperationRef, ScatterOperationRef},
    },
    ir::{TensorType, Type, Value},
};

pub fn gather<'c>(gather: GatherOperationRef<'c>, runtime: &Runtime<'c>) -> Result<()> {
    let (b, source, list) = (before(*gather), gather.source(), gather.result().r#type());
    let slices = Slices::new(b, source, gather.indices(), gather.gather_dims(), list);
    let empty = tensor::empty(b, index::shape(&slices.list_sizes()).1, list);
    let element = Some(list.element_or_self()).filter(|&element| width(element).is_some());
    let zero = element.map(|element| number(b, element, 0.0));
    let result = slices.for_each(b, empty, &|b, result, position, coordinates, is_inside| {
        let fill = |b, read: &dyn Fn(Builder<'c>, Vec<Value<'c>>) -> Value<'c>| {
            slices.for_each_element(b, result, position, coordinates, &|b, result, in_table, in_list| {
                tensor::insert(b, read(b, in_table), result, in_list)
            })
        };
        let copy = |b| fill(b, &|b, in_table| tensor::extract(b, source, in_table));
        // The failed call goes on, and may use the result as indices.
        let clear = |b| zero.map_or(vec![result], |zero| fill(b, &|_, _| zero));
        runtime.require(b, is_inside, "an index of 'tensor.gather' is out of range", copy, clear)
    });
    gather.replace(result)
}

pub fn scatter<'c>(scatter: ScatterOperationRef<'c>, runtime: &Runtime<'c>) -> Result<()> {
    let (b, source, table) = (before(*scatter), scatter.source(), scatter.dest());
    let slices = Slices::new(b, table, scatter.indices(), scatter.scatter_dims(), source.r#type());
    let write_all = |b| {
        slices.for_each(b, table, &|b, table, position, coordinates, is_inside| {
            let copy = |b| {
                slices.for_each_element(b, table, position, coordinates, &|b, table, in_table, in_list| {
                    tensor::insert(b, tensor::extract(b, source, in_list), table, in_table)
                })
            };
            runtime.require(b, is_inside, "an index of 'tensor.scatter' is out of range", copy, |_| vec![table])
        })
    };
    let sizes = index::sizes(b, source).into_iter().zip(slices.list_sizes());
    let fits = index::all(b, sizes.filter_map(|(actual, expected)| index::equality(b, actual, expected)));
    let complaint = "the source of 'tensor.scatter' does not fit its indices and destination";
    scatter.replace(runtime.require(b, fits, complaint, write_all, |_| vec![table]))
}

/// Gets a tensor, the position of a slice in the list, its coordinates in the table, and whether the table has them.
type SliceBody<'b, 'c> =
    dyn Fn(Builder<'c>, Value<'c>, &[Mixed<'c>], &[Mixed<'c>], Option<Value<'c>>) -> Vec<Value<'c>> + 'b;

/// Gets a tensor, and the indices of an element in the table and in the list.
type ElementBody<'b, 'c> = dyn Fn(Builder<'c>, Value<'c>, Vec<Value<'c>>, Vec<Value<'c>>) -> Value<'c> + 'b;

struct Slices<'c> {
    indices: Value<'c>,
    /// The leading sizes of the indices.
    counts: Vec<Mixed<'c>>,
    table_sizes: Vec<Mixed<'c>>,
    /// The dimensions of the table that an index gives, in rising order.
    indexed: Vec<usize>,
    /// Whether the list leaves those dimensions out, rather than giving them the size 1.
    is_rank_reduced: bool,
}

impl<'c> Slices<'c> {
    fn new(b: Builder<'c>, table: Value<'c>, indices: Value<'c>, indexed: &[i64], list: Type<'c>) -> Self {
        let (table_sizes, mut counts) = (index::sizes(b, table), index::sizes(b, indices));
        counts.pop();
        let is_rank_reduced = list.cast::<TensorType>().map(TensorType::rank) != Some(counts.len() + table_sizes.len());
        let indexed = indexed.iter().map(|&dimension| dimension as usize).collect();
        Self { indices, counts, table_sizes, indexed, is_rank_reduced }
    }

    /// Puts something for each indexed dimension among something for each other dimension.
    fn interleave(&self, indexed: &[Mixed<'c>], others: &[Mixed<'c>]) -> Vec<Mixed<'c>> {
        let mut all = others.to_vec();
        self.indexed.iter().zip(indexed).for_each(|(&dimension, &item)| all.insert(dimension, item));
        all
    }

    fn slice_sizes(&self) -> Vec<Mixed<'c>> {
        let sizes = self.table_sizes.iter().enumerate();
        sizes.filter(|(dimension, _)| !self.indexed.contains(dimension)).map(|(_, &size)| size).collect()
    }

    /// Returns something for each dimension of the list, with `filler` for those that only keep the rank.
    fn in_list(&self, leading: &[Mixed<'c>], slice: &[Mixed<'c>], filler: i64) -> Vec<Mixed<'c>> {
        let fillers = vec![Mixed::Constant(filler); if self.is_rank_reduced { 0 } else { self.indexed.len() }];
        [leading, &self.interleave(&fillers, slice)].concat()
    }

    fn list_sizes(&self) -> Vec<Mixed<'c>> {
        self.in_list(&self.counts, &self.slice_sizes(), 1)
    }

    fn for_each(&self, b: Builder<'c>, tensor: Value<'c>, body: &SliceBody<'_, 'c>) -> Vec<Value<'c>> {
        let visit = |b, position: &[Mixed<'c>], carried: Vec<Value<'c>>| {
            let read = |(place, &dimension): (usize, &usize)| {
                let place = index::values(b, &[position, &[Mixed::from(place)]].concat());
                check(b, tensor::extract(b, self.indices, place), self.table_sizes[dimension])
            };
            let (coordinates, checks): (Vec<_>, Vec<_>) = self.indexed.iter().enumerate().map(read).unzip();
            body(b, carried[0], position, &coordinates, index::all(b, checks))
        };
        let (outer, inner) = self.counts.split_at(self.counts.len().saturating_sub(1));
        index::fold_all(b, outer, vec![tensor], &|b, outer, carried| {
            let results =
                index::fold_all(b, inner, carried.clone(), &|b, inner, it| visit(b, &[outer, inner].concat(), it));
            // With slices of one element the loop itself is much of the work, and LLVM does not unroll one that may call.
            if results != carried && self.slice_sizes().is_empty() {
                index::annotate(results[0], "unroll = <count = 4 : i32>");
            }
            results
        })
    }

    fn for_each_element(
        &self,
        b: Builder<'c>,
        tensor: Value<'c>,
        position: &[Mixed<'c>],
        coordinates: &[Mixed<'c>],
        body: &ElementBody<'_, 'c>,
    ) -> Vec<Value<'c>> {
        index::fold_all(b, &self.slice_sizes(), vec![tensor], &|b, element, carried| {
            let (in_table, in_list) = (self.interleave(coordinates, element), self.in_list(position, element, 0));
            vec![body(b, carried[0], index::values(b, &in_table), index::values(b, &in_list))]
        })
    }
}

/// Returns an integer as an index, and whether it is below a size.
fn check<'c>(b: Builder<'c>, integer: Value<'c>, size: Mixed<'c>) -> (Mixed<'c>, Value<'c>) {
    let (r#type, index) = (integer.r#type(), Type::index(b.context()));
    let bits = width(r#type).filter(|_| r#type != index);
    let coordinate = match bits {
        None => integer,
        Some(1) => arith::index_castui(b, integer, index),
        Some(_) => arith::index_cast(b, integer, index),
    };
    let is_inside = match bits {
        Some(65..) => arith::cmpi(b, CmpIPredicate::Ult, integer, arith::index_cast(b, index::value(b, size), r#type)),
        _ => index::is_below(b, coordinate, size),
    };
    (Mixed::Value(coordinate), is_inside)
}
