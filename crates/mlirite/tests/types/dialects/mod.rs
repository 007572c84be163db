//! The types and attributes of dialects, both generated and written by hand.

#[cfg(feature = "llvm")]
mod llvm;
#[cfg(feature = "quant")]
mod quant;
#[cfg(feature = "sparse_tensor")]
mod sparse_tensor;

#[cfg(feature = "gpu")]
#[test]
fn a_case_becomes_an_attribute() -> mlirite::Result<()> {
    use mlirite::{
        dialect::gpu::{AddressSpace, AddressSpaceAttribute},
        ir::{MemRefType, Type},
    };
    let context = &mlirite::Context::new();
    let space = AddressSpaceAttribute::new(context, AddressSpace::Workgroup)?;
    let memref = MemRefType::new([4], Type::f32(context))?.with_memory_space(space)?;
    crate::is_type(memref, "memref<4xf32, #gpu.address_space<workgroup>>");
    assert_eq!(memref.memory_space().unwrap().cast().map(AddressSpaceAttribute::value), Some(AddressSpace::Workgroup));
    Ok(())
}

#[cfg(feature = "emitc")]
#[test]
fn generated_types_check_and_give_back_their_parameters() -> mlirite::Result<()> {
    use mlirite::{dialect::emitc, ir::Type};
    let context = &mlirite::Context::new();
    let opaque = emitc::OpaqueType::new(context, "std::map<\"a>, \\\n")?;
    assert_eq!(opaque.value(), "std::map<\"a>, \\\n");
    crate::refused(emitc::OpaqueType::new(context, ""), "expected non empty string");

    let array = emitc::ArrayType::new(context, [0, 4], emitc::PointerType::new(context, Type::i8(context))?)?;
    crate::is_type(array, "!emitc.array<0x4x!emitc.ptr<i8>>");
    assert_eq!(array.shape(), [0, 4]);
    assert_eq!(array.element_type().cast().map(emitc::PointerType::pointee), Some(Type::i8(context)));
    assert!(!array.is::<emitc::PointerType>() && !opaque.is::<emitc::SizeTType>());
    crate::is_type(emitc::SizeTType::new(context), "!emitc.size_t");
    Ok(())
}

#[cfg(feature = "nvvm")]
#[test]
fn a_negative_case_reads_back() -> mlirite::Result<()> {
    use mlirite::dialect::nvvm::{WGMMAScaleIn, WGMMAScaleInAttribute};
    assert_eq!(WGMMAScaleInAttribute::new(&mlirite::Context::new(), WGMMAScaleIn::Neg)?.value(), WGMMAScaleIn::Neg);
    Ok(())
}
