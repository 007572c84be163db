//! Views of memrefs on which MLIR's lowering crashes, as the `memref.reinterpret_cast` that it should give.

use crate::{
    Builder, Result,
    dialect::{
        Mixed, arith,
        memref::{
            ExpandShapeOperationRef, ExtractStridedMetadataOperation, ReinterpretCastOperation, SubViewOperationRef,
        },
    },
    ir::{MemRefType, Module, OperationRef, Value},
};

pub fn rewrite(module: &Module) -> Result<()> {
    module.find_all().into_iter().try_for_each(expand_shape)?;
    module.find_all().into_iter().try_for_each(subview)
}

/// Rewrites one that splits a dimension into several dynamic ones.
fn expand_shape(expand: ExpandShapeOperationRef) -> Result<()> {
    let (groups, sizes) = (expand.reassociation(), expand.mixed_output_shape());
    let is_dynamic = |dimension: &&i64| matches!(sizes[**dimension as usize], Mixed::Value(_));
    if groups.iter().all(|group| group.iter().filter(is_dynamic).count() <= 1) {
        return Ok(());
    }
    replace(*expand, |b, offset, old| {
        let mut axes = Vec::new();
        for (group, &stride) in groups.iter().zip(old).rev() {
            group.iter().rev().map(|&dimension| sizes[dimension as usize]).fold(stride, |stride, size| {
                axes.insert(0, (size, stride));
                arith::muli(b, stride, value(b, size))
            });
        }
        (offset, axes)
    })
}

/// Rewrites one with steps that drops some dimensions of size one and keeps others. MLIR cannot tell which are which.
fn subview(view: SubViewOperationRef) -> Result<()> {
    const ONE: Mixed = Mixed::Constant(1);
    let (sizes, steps) = (view.mixed_sizes(), view.mixed_strides());
    let shape = view.result().r#type().cast().map(MemRefType::shape).unwrap_or_default();
    if shape.len() == sizes.len() || !shape.contains(&Some(1)) || steps.iter().all(|&step| step == ONE) {
        return Ok(());
    }
    replace(*view, |b, mut offset, old| {
        let mut axes = Vec::new();
        for (((start, size), step), &stride) in view.mixed_offsets().into_iter().zip(sizes).zip(steps).zip(old) {
            offset = arith::addi(b, offset, arith::muli(b, stride, value(b, start)));
            // It makes no difference which are kept, since no index moves along them.
            if size != ONE || shape.get(axes.len()) == Some(&Some(1)) {
                axes.push((size, arith::muli(b, stride, value(b, step))));
            }
        }
        (offset, axes)
    })
}

/// An offset, and the size and the stride of each dimension.
type Layout<'c> = (Value<'c>, Vec<(Mixed<'c>, Value<'c>)>);

/// Replaces a view of its first operand, given a function from that operand's offset and strides to the view's layout.
fn replace<'c>(
    view: OperationRef<'c>,
    layout: impl FnOnce(Builder<'c>, Value<'c>, &[Value<'c>]) -> Layout<'c>,
) -> Result<()> {
    let (b, r#type) = (Builder::before(view).at(view.location()), view.result(0).r#type());
    let Some((known_strides, known_offset)) = r#type.cast().and_then(MemRefType::strides_and_offset) else {
        return Ok(());
    };
    let source = ExtractStridedMetadataOperation::at(b).source(view.operand(0)).insert(b);
    let (offset, axes) = layout(b, source.offset(), &source.strides().to_vec());
    let (sizes, strides): (Vec<_>, Vec<_>) = axes.into_iter().unzip();
    let prefer = |(known, found): (Option<i64>, _)| known.map_or(Mixed::Value(found), Mixed::Constant);
    let strides: Vec<_> = known_strides.into_iter().zip(strides).map(prefer).collect();
    let cast = ReinterpretCastOperation::at(b).source(source.base_buffer()).result(r#type);
    view.replace(
        cast.mixed_offsets([prefer((known_offset, offset))]).mixed_sizes(sizes).mixed_strides(strides).insert(b),
    )
}

fn value<'c>(b: Builder<'c>, index: Mixed<'c>) -> Value<'c> {
    match index {
        Mixed::Constant(constant) => arith::constant(b, constant as isize),
        Mixed::Value(value) => value,
    }
}
