//! Quantized types.

use crate::{is_type, refused};
use mlirite::{Context, Result, dialect::quant::*, ir::Type};

#[test]
fn each_kind_reads_back() -> Result<()> {
    let context = &Context::new();
    let (f32, narrow) = (Type::f32(context), || Storage::signed(8).with_range(-127..=127));
    let uniform = UniformType::new(narrow(), f32, 0.1 + 0.2, -3)?;
    is_type(uniform, "!quant.uniform<i8<-127:127>:f32, 0.30000000000000004:-3>");
    assert_eq!(
        (uniform.storage(), uniform.expressed(), uniform.scale(), uniform.zero_point()),
        (narrow(), f32, 0.1 + 0.2, -3)
    );

    let pairs = [(0.5, 1), (2.0, 0), (4.0, 2), (8.0, 3)];
    let per_axis = PerAxisType::new(Storage::unsigned(4), f32, 1, &pairs[..2])?;
    is_type(per_axis, "!quant.uniform<u4:f32:1, {0.5:1, 2.0}>");
    assert_eq!((per_axis.dimension(), &per_axis.pairs()[..]), (1, &pairs[..2]));

    let blocked = SubChannelType::new(Storage::signed(8), f32, &[(0, 1), (1, 2)], &[2, 2], &pairs)?;
    is_type(blocked, "!quant.uniform<i8:f32:{0:1, 1:2}, {{0.5:1, 2.0}, {4.0:2, 8.0:3}}>");
    assert_eq!(
        (blocked.blocks(), &*blocked.scales().values::<f32>()?),
        (vec![(0, 1), (1, 2)], &[0.5, 2.0, 4.0, 8.0][..])
    );

    is_type(AnyQuantizedType::new(context, Storage::unsigned(32), None)?, "!quant.any<u32>");
    is_type(AnyQuantizedType::new(context, Storage::signed(8), Some(f32))?, "!quant.any<i8:f32>");
    let calibrated = CalibratedType::new(f32, -1.0..=2.5)?;
    assert_eq!((calibrated.range(), calibrated.cast::<QuantizedType>().unwrap().storage()), (-1.0..=2.5, None));
    assert!(!uniform.is::<PerAxisType>() && !f32.is::<QuantizedType>());
    Ok(())
}

#[test]
fn bad_parameters_are_errors() {
    let context = &Context::new();
    let (f32, byte) = (Type::f32(context), || Storage::signed(8));
    refused(UniformType::new(Storage::signed(0), f32, 1.0, 0), "from 1 to 32 bits");
    refused(UniformType::new(byte().with_range(-200..=0), f32, 1.0, 0), "illegal storage type minimum");
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(UniformType::new(byte(), f32, scale, 0).is_err());
    }
    assert!(UniformType::new(byte(), Type::i8(context), 1.0, 0).is_err());
    assert!(PerAxisType::new(byte(), f32, 0, &[]).is_err());
    assert!(PerAxisType::new(byte(), f32, 1 << 32, &[(1.0, 0)]).is_err());
    refused(SubChannelType::new(byte(), f32, &[(0, 1)], &[2], &[(1.0, 0)]), "do not make the shape");
    assert!(SubChannelType::new(byte(), f32, &[], &[1], &[(1.0, 0)]).is_err());
    assert!(SubChannelType::new(byte(), f32, &[(0, 0)], &[1], &[(1.0, 0)]).is_err());
    assert!(CalibratedType::new(f32, 1.0..=1.0).is_err());
}
