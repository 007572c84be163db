//! Builders over a C++ dialect, and each wrapper's way to and from its C handle.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use cpp_dialect::tiny::{self, AddOperation, AddOperationRef, Order, Side};
use mlirite::{Context, Result, dialect::arith, ir::*, sys::*};
use std::ptr;

#[test]
fn builders_register_and_build_the_cpp_dialect() -> Result<()> {
    let context = Context::new();
    let module = Module::new(&context);
    let one = arith::constant(module.builder(), 1);
    assert_eq!(tiny::compare(module.builder(), Order::More, one, one).r#type(), Type::i1(&context));
    module.verify()?;
    assert!(module.to_string().contains("tiny.compare gt, %c1_i32, %c1_i32 : i32"), "{module}");

    let r#box = cpp_dialect::box_type(Type::f32(&context).cast().unwrap(), 4)?;
    assert_eq!(r#box, Type::parse(&context, "!tiny.box<f32, 4>")?);
    let block = module.builder().new_block(r#box);
    let sum = AddOperation::at(block.builder())
        .lhs(block.argument(0))
        .rhs(block.argument(0))
        .side(Side::Right)
        .insert(block.builder());
    assert_eq!((sum.r#type(), sum.defined_by::<AddOperationRef>().unwrap().side()), (r#box, Side::Right));
    Ok(())
}

#[test]
fn a_handle_cannot_take_a_name_that_is_taken() {
    let context = Context::new();
    context.register(&tablegen_dialect::tiny::DIALECT).unwrap();
    assert!(cpp_dialect::register(&context).unwrap_err().to_string().contains("has a dialect of that name"));
}

#[test]
fn handles_convert_both_ways() -> Result<()> {
    let context = Context::new();
    let module = Module::parse(&context, "%0 = arith.constant {map = affine_map<(i) -> (i)>} 1 : i32")?;
    let operation = module.body().first_operation().unwrap();
    let (value, attribute) = (operation.result(0), operation.attribute("map").unwrap());
    unsafe {
        assert_eq!(
            OperationRef::from_raw(&context, mlirBlockGetFirstOperation(module.body().to_raw())),
            Some(operation)
        );
        assert_eq!(
            BlockRef::from_raw(&context, mlirRegionGetFirstBlock(module.region(0).to_raw())),
            Some(module.body())
        );
        assert_eq!(RegionRef::from_raw(*module, mlirOperationGetRegion(module.to_raw(), 0)), Some(module.region(0)));
        assert_eq!(Value::from_raw(&context, mlirOperationGetResult(operation.to_raw(), 0)), Some(value));
        assert_eq!(Type::from_raw(&context, mlirValueGetType(value.to_raw())), Some(value.r#type()));
        assert_eq!(Location::from_raw(&context, operation.location().to_raw()), Some(operation.location()));
        let map = AffineMap::from_raw(&context, mlirAffineMapAttrGetValue(attribute.to_raw())).unwrap();
        assert_eq!(Attribute::from_raw(&context, mlirAffineMapAttrGet(map.to_raw())), Some(attribute));
        assert_eq!(OperationRef::from_raw(&context, mlirOperationGetNextInBlock(operation.to_raw())), None);
        assert_eq!(Type::from_raw(&context, MlirType { ptr: ptr::null_mut() }), None);
    }
    Ok(())
}

#[test]
fn owners_convert_both_ways_and_their_handles_die() -> Result<()> {
    let context = unsafe { Context::from_raw(mlirContextCreate()) }.unwrap();
    let module = Module::parse(&context, "func.func @f(%x: i1) { return }")?;
    let (text, body) = (module.to_string(), module.body());
    let module = unsafe { Module::from_raw(&context, module.into_raw()?) }.unwrap();
    assert!(!body.is_alive());

    let function = module.body().first_operation().unwrap().detach()?;
    let function = unsafe { Operation::from_raw(&context, function.into_raw()?) }.unwrap();
    let region = unsafe { Region::from_raw(&context, function.region(0).take().into_raw()?) }.unwrap();
    function.region(0).extend(region);
    let block = function.region(0).entry().unwrap().detach()?;
    function.region(0).append(unsafe { Block::from_raw(&context, block.into_raw()?) }.unwrap());
    module.body().append(function);
    assert_eq!(module.to_string(), text);
    unsafe { mlirModuleDestroy(module.into_raw()?) };
    Ok(())
}

#[test]
fn what_other_ir_is_tied_to_cannot_be_given_up() {
    let context = Context::new();
    let [first, second] = [(); 2].map(|()| Module::new(&context));
    let one = arith::constant(first.builder(), 1);
    arith::addi(second.builder(), one, one);
    assert!(second.into_raw().unwrap_err().to_string().contains("not part of the same IR"));
}

#[test]
fn c_code_may_free_ir_within_with_raw() -> Result<()> {
    let context = Context::new();
    let mut module = Module::parse(&context, "%0 = arith.constant 1 : i32")?;
    let constant = module.body().first_operation().unwrap();
    module.with_raw(|module| unsafe {
        mlirOperationDestroy(mlirBlockGetFirstOperation(mlirModuleGetBody(module)));
        true
    })?;
    assert!(!constant.is_alive() && module.body().first_operation().is_none());
    assert!(module.with_raw(|_| false).is_err());
    Ok(())
}
