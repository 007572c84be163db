//! Operations on vectors of several dimensions that MLIR lowers only for one, as an operation for each row.

use crate::{
    Builder, Result,
    cpu::{edit::before, index},
    dialect::{
        Mixed, arith, ub,
        vector::{self, ExtractOperationRef, LoadOperationRef, StoreOperationRef},
    },
    ir::{Type, Value, VectorType},
};

pub fn load(load: LoadOperationRef) -> Result<()> {
    let (b, whole) = (before(*load), load.result().r#type());
    let Some((row, rows)) = rows(whole, load.base()) else { return Ok(()) };
    load.replace(rows.into_iter().fold(ub::poison(b, whole), |whole, position| {
        let elements = vector::load(b, load.base(), moved(b, load.indices().to_vec(), &position), row);
        vector::insert(b, elements, whole, position)
    }))
}

pub fn store(store: StoreOperationRef) -> Result<()> {
    let (b, whole) = (before(*store), store.value_to_store());
    let Some((_, rows)) = rows(whole.r#type(), store.base()) else { return Ok(()) };
    for position in rows {
        let indices = moved(b, store.indices().to_vec(), &position);
        vector::store(b, vector::extract(b, whole, position), store.base(), indices);
    }
    store.erase()
}

/// Chooses among the rows where a position other than the last is dynamic.
pub fn extract(extract: ExtractOperationRef) -> Result<()> {
    let (b, position) = (before(*extract), extract.mixed_position());
    let shape = extract.source().r#type().cast().map(VectorType::shape).unwrap_or_default();
    let outer = position.len().min(shape.len().saturating_sub(1));
    if position[..outer].iter().all(|place| matches!(place, Mixed::Constant(_))) {
        return Ok(());
    }
    let row =
        position[..outer].iter().zip(shape.into_iter().flatten()).fold(extract.source(), |whole, (&place, size)| {
            let part = |at: usize| vector::extract(b, whole, [at]);
            (1..size).fold(part(0), |earlier, at| arith::select(b, index::is_below(b, place, at), earlier, part(at)))
        });
    extract.replace(if outer < position.len() { vector::extract(b, row, &position[outer..]) } else { row })
}

/// Returns the type and the positions of a vector's rows, if it has several dimensions and lies in a memref of scalars.
fn rows<'c>(whole: Type<'c>, memref: Value<'c>) -> Option<(Type<'c>, Vec<Vec<usize>>)> {
    let element = memref.r#type().element_or_self();
    let shape = whole.cast::<VectorType>()?.shape().into_iter().collect::<Option<Vec<_>>>()?;
    let (&length, outer) = shape.split_last()?;
    if outer.is_empty() || element.is::<VectorType>() || whole != Type::vector(shape.clone(), element) {
        return None;
    }
    let extend = |positions: Vec<Vec<usize>>, &size: &usize| {
        positions.iter().flat_map(|position| (0..size).map(|at| [&position[..], &[at]].concat())).collect()
    };
    Some((Type::vector([length], element), outer.iter().fold(vec![Vec::new()], extend)))
}

/// Returns the indices of a row, given those of the first.
fn moved<'c>(b: Builder<'c>, mut indices: Vec<Value<'c>>, position: &[usize]) -> Vec<Value<'c>> {
    for (index, &offset) in indices.iter_mut().rev().skip(1).zip(position.iter().rev()) {
        *index = index::value(b, index::add(b, *index, offset));
    }
    indices
}
