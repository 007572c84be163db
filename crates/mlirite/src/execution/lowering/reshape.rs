//! A `memref.expand_shape` that splits a dimension into several dynamic ones, on which MLIR 22's lowering crashes.

use crate::{
    Builder, Result,
    dialect::{
        Mixed, arith,
        memref::{ExpandShapeOperationRef, ExtractStridedMetadataOperation, ReinterpretCastOperation},
    },
    ir::MemRefType,
};

pub fn expand_shape(expand: ExpandShapeOperationRef) -> Result<()> {
    let (groups, sizes) = (expand.reassociation(), expand.mixed_output_shape());
    let is_dynamic = |dimension: &&i64| matches!(sizes[**dimension as usize], Mixed::Value(_));
    let layout = expand.result().r#type().cast().and_then(MemRefType::strides_and_offset);
    let Some((known, offset)) = layout.filter(|_| groups.iter().any(|it| it.iter().filter(is_dynamic).count() > 1))
    else {
        return Ok(());
    };
    let b = Builder::before(*expand).at(expand.location());
    let source = ExtractStridedMetadataOperation::at(b).source(expand.src()).insert(b);
    let mut strides = sizes.clone();
    for (group, stride) in groups.iter().zip(source.strides()) {
        group.iter().rev().map(|&dimension| dimension as usize).fold(stride, |stride, dimension| {
            strides[dimension] = known[dimension].map_or(Mixed::Value(stride), Mixed::Constant);
            let size = match sizes[dimension] {
                Mixed::Constant(size) => arith::constant(b, size as isize),
                Mixed::Value(size) => size,
            };
            arith::muli(b, stride, size)
        });
    }
    let view = ReinterpretCastOperation::at(b).source(source.base_buffer()).result(expand.result().r#type());
    let view = view.mixed_offsets([offset.map_or(Mixed::Value(source.offset()), Mixed::Constant)]);
    expand.replace(view.mixed_sizes(sizes).mixed_strides(strides).insert(b))
}
