//! A declared dialect has the builders, accessors and enumerations that MLIR's have.

use crate::{
    assert_contains,
    calc::calc::{self, *},
};
use mlirite::{
    Context,
    dialect::arith,
    ir::{Attribute, Module, Type},
};

#[test]
fn building_registers_the_dialect() -> mlirite::Result<()> {
    let context = Context::new();
    assert!(!context.is_registered("calc.add"));
    let module = Module::new(&context);
    let b = module.builder();
    let one = calc::constant(b, NumberAttribute::new(&context, 256, FixedType::new(&context, 16, 8)?)?);
    let two = AddOperation::at(b).rhs(one).rounding(Rounding::NearestEven).lhs(one).saturating(true).insert(b);
    let three = calc::add(b, two, one);
    module.verify()?;
    assert!(context.is_registered("calc.add"));

    let [two, three] = [two, three].map(|value| value.defined_by::<AddOperationRef>().unwrap());
    assert_eq!((two.lhs(), two.rounding(), two.saturating()), (one, Rounding::NearestEven, true));
    assert_eq!((three.rounding(), three.saturating()), (Rounding::Down, false));
    assert!(two.is_commutative() && one.defining_operation().unwrap().is_constant());
    assert_contains(&module, "%1 = calc.add %0, %0 round nearest_even saturating : !calc.fixed<16, 8>");
    assert_contains(&module, "%2 = calc.add %1, %0 : !calc.fixed<16, 8>");
    Ok(())
}

#[test]
fn results_are_inferred_and_segments_are_written() -> mlirite::Result<()> {
    let context = Context::new();
    let module = Module::new(&context);
    let b = module.builder();
    let x = calc::constant(b, NumberAttribute::new(&context, 1, FixedType::new(&context, 16, 8)?)?);
    assert_eq!(calc::multiply(b, x, x).r#type().to_string(), "!calc.fixed<32, 16>");
    let integer = arith::constant(b, 1);
    assert_eq!(calc::shift(b, integer, 3).r#type(), Type::f64(&context));

    let first = calc::print(b, [x, integer], [1i64, 2]);
    assert_eq!(first.r#type(), *TokenType::new(&context));
    let second = PrintOperation::at(b).after(first).values(x).steps([0i64; 0]).insert(b);
    let second = second.defined_by::<PrintOperationRef>().unwrap();
    assert_eq!((second.after(), second.values().to_vec()), (Some(first), vec![x]));
    module.verify()?;

    let error = MultiplyOperation::at(b).lhs(x).rhs(integer).try_build().unwrap_err();
    assert_contains(&error, "operand 'rhs' must be calc.fixed, but got 'i32'");
    assert_contains(&error, file!());
    Ok(())
}

#[test]
fn parameters_read_back() -> mlirite::Result<()> {
    let context = Context::new();
    let fixed = FixedType::new(&context, u32::MAX, 8)?;
    assert_eq!((fixed.width(), fixed.scale()), (u32::MAX, 8));
    let pack = PackType::new(&context, [2, -3], fixed)?;
    assert_eq!((pack.shape(), pack.element()), (vec![2, -3], *fixed));
    assert_eq!(Type::memref([2], pack).to_string(), "memref<2x!calc.pack<[2, -3], !calc.fixed<4294967295, 8>>>");

    let record = RecordType::new(&context, "é\"", Some(*pack), Access::READ | Access::WRITE, 0.25, &["a", "b"])?;
    assert_eq!((record.name(), record.parent(), record.weight()), ("é\"", Some(*pack), 0.25));
    assert_eq!((record.access(), record.tags()), (Access::READ | Access::WRITE, vec!["a", "b"]));
    assert_eq!(Type::parse(&context, &record.to_string())?.cast(), Some(record));

    let plain = Type::parse(&context, "!calc.record<name = \"x\">")?.cast::<RecordType>().unwrap();
    assert_eq!((plain.parent(), plain.access(), plain.weight(), plain.tags()), (None, Access::READ, 1.5, vec![]));
    assert!(!plain.is::<FixedType>() && !Type::f32(&context).is::<FixedType>());

    assert_eq!(LockType::new(&context, Access::READ | Access::WRITE)?.to_string(), "!calc.lock<>");
    assert_eq!(LockType::new(&context, Access::NONE)?.to_string(), "!calc.lock<access = none>");

    let unit = UnitAttribute::new(&context, "m", -2)?;
    assert_eq!(Attribute::parse(&context, "#calc.unit<\"m\", -2>")?.cast(), Some(unit));
    assert!(!Attribute::from(*fixed).is::<UnitAttribute>());
    Ok(())
}

#[test]
fn wrong_parameters_and_attributes_are_errors() {
    let context = Context::new();
    assert_contains(FixedType::new(&context, 8, 9).unwrap_err(), "the scale exceeds the width");
    assert_contains(PackType::new(&context, [1], Type::i32(&context)).unwrap_err(), "parameter 'element' must be");

    let module = Module::new(&context);
    let b = module.builder();
    let shift = ShiftOperation::at(b).input(arith::constant(b, 1)).amount(Attribute::new(&context, "two"));
    assert_contains(shift.try_build().unwrap_err(), "attribute 'amount' failed to satisfy constraint: 8-bit unsigned");
}

#[test]
fn a_name_belongs_to_one_dialect() {
    mlirite::define::dialect! { mod calc { type Fixed(only: bool); } }
    mlirite::define::dialect! { mod arith {} }
    let context = crate::context();
    assert_contains(context.register(&calc::DIALECT).unwrap_err(), "has a dialect of that name");
    assert_contains(context.register(&arith::DIALECT).unwrap_err(), "has a dialect of that name");
    assert!(!FixedType::new(&context, 8, 4).unwrap().is::<calc::FixedType>());
}

#[test]
fn a_dialect_cannot_be_registered_under_operations_of_its_name() {
    let context = Context::new();
    context.allow_unregistered_dialects(true);
    let module = Module::parse(&context, "\"calc.add\"() : () -> ()").unwrap();
    assert_contains(context.register(&calc::DIALECT).unwrap_err(), "before making IR");
    drop(module);
    context.register(&calc::DIALECT).unwrap();
}
