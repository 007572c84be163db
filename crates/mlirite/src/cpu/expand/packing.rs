//! `linalg.pack` and `linalg.unpack`, as a `linalg.generic` that fetches each element of the result.

use crate::{
    Builder, Result,
    cpu::{edit::before, index},
    dialect::{
        Mixed,
        linalg::{self, PackOperationRef, UnPackOperationRef},
        scf, tensor,
    },
    ir::{AffineMap, OperationRef, Value},
};

pub fn pack(pack: PackOperationRef) -> Result<()> {
    let (source, sizes) = (pack.source(), index::sizes(before(*pack), pack.source()));
    generate(*pack, pack.dest(), |b, packed| {
        let (outer, inner) = packed.split_at(sizes.len());
        let mut plain = outer.to_vec();
        for (&dimension, &tile) in pack.outer_dims_perm().unwrap_or_default().iter().zip(outer) {
            plain[dimension as usize] = tile;
        }
        for ((&dimension, size), &offset) in pack.inner_dims_pos().iter().zip(pack.mixed_inner_tiles()).zip(inner) {
            plain[dimension as usize] = index::add(b, index::multiply(b, plain[dimension as usize], size), offset);
        }
        let read = |b| tensor::extract(b, source, index::values(b, &plain));
        let checks = plain.iter().zip(&sizes).map(|(&index, &size)| index::is_below(b, index, size));
        match pack.padding_value().and_then(|padding| Some((padding, index::all(b, checks)?))) {
            Some((padding, is_inside)) => scf::if_(b, is_inside, read, |_| padding),
            None => read(b),
        }
    })
}

pub fn unpack(unpack: UnPackOperationRef) -> Result<()> {
    generate(*unpack, unpack.dest(), |b, plain| {
        let (mut tiles, mut inner) = (plain.to_vec(), Vec::new());
        for (&dimension, size) in unpack.inner_dims_pos().iter().zip(unpack.mixed_inner_tiles()) {
            tiles[dimension as usize] = index::divide(b, plain[dimension as usize], size);
            inner.push(index::remainder(b, plain[dimension as usize], size));
        }
        let mut outer = tiles.clone();
        for (tile, &dimension) in outer.iter_mut().zip(unpack.outer_dims_perm().unwrap_or_default()) {
            *tile = tiles[dimension as usize];
        }
        tensor::extract(b, unpack.source(), index::values(b, &[outer, inner].concat()))
    })
}

/// Replaces an operation with a destination whose every element is a function of its indices.
fn generate<'c>(
    operation: OperationRef<'c>,
    destination: Value<'c>,
    element: impl FnOnce(Builder<'c>, &[Mixed<'c>]) -> Value<'c>,
) -> Result<()> {
    let b = before(operation);
    let rank = index::sizes(b, destination).len();
    let generic = linalg::generic(b, (), destination, [AffineMap::identity(b.context(), rank)], |b, (), _| {
        element(b, &Vec::from_iter((0..rank).map(|dimension| Mixed::Value(linalg::index(b, dimension)))))
    });
    operation.replace(generic.results())
}
