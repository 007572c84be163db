//! Honest mistakes with passes, none of which may crash.

use crate::{assert_fails, count, sample};
use mlirite::{
    Context, Result,
    dialect::arith,
    ir::{Location, Module, OperationRef},
    pass::{self, Cse, PassManager},
};
use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

fn cse(module: &mut Module<'_>) -> Result<()> {
    PassManager::from(Cse::new()).run(module)
}

fn first_product<'c>(module: &Module<'c>) -> OperationRef<'c> {
    *module.find_all::<arith::MulIOperationRef>()[0]
}

#[track_caller]
fn assert_panics<R>(action: impl FnOnce() -> R, expected: &str) {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("it should panic");
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    assert!(message.is_some_and(|message| message.contains(expected)), "{message:?}");
}

#[test]
fn handles_are_refused_after_a_pass_even_when_addresses_are_reused() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let operation = first_product(&module).next().unwrap();
    let (value, block) = (operation.result(0), operation.block().unwrap());
    cse(&mut module)?;
    let _others: Vec<_> = (0..300).map(|_| sample(&context)).collect();
    assert_panics(|| operation.name(), "no longer exists");
    assert_panics(|| value.r#type(), "no longer exists");
    assert_panics(|| block.first_operation(), "no longer exists");
    assert_eq!(first_product(&module).name(), "arith.muli");
    Ok(())
}

#[test]
fn a_builder_held_across_a_pass_is_refused() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let value = first_product(&module).result(0);
    let builder = arith::AddIOperation::builder(&context, Location::unknown(&context)).lhs(value).rhs(value);
    cse(&mut module)?;
    assert_panics(|| builder.build(), "no longer exists");
    Ok(())
}

#[test]
fn handles_into_another_module_survive() -> Result<()> {
    let context = Context::new();
    let (mut module, other) = (sample(&context), sample(&context));
    let operation = first_product(&other);
    cse(&mut module)?;
    assert_eq!((operation.name(), count(&other, "arith.muli")), ("arith.muli", 4));
    Ok(())
}

#[test]
fn modules_that_share_a_value_are_refused() {
    let context = Context::new();
    let (mut user, mut definer) = (sample(&context), sample(&context));
    first_product(&user).set_operand(0, first_product(&definer).result(0));
    assert_fails(cse(&mut user), "not part of the same IR");
    assert_fails(cse(&mut definer), "is outside this IR");
}

#[test]
fn one_pipeline_serves_two_contexts() -> Result<()> {
    let passes = PassManager::parse("func.func(cse)")?;
    for context in [Context::new(), Context::new()] {
        let mut module = sample(&context);
        passes.run(&mut module)?;
        assert_eq!(count(&module, "arith.muli"), 2);
    }
    Ok(())
}

#[test]
fn invalid_ir_is_not_optimised() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    first_product(&module).block().unwrap().terminator().unwrap().erase()?;
    assert_fails(cse(&mut module), "terminator");
    let mut module = sample(&context);
    first_product(&module).set_operands(());
    assert_fails(cse(&mut module), "expected 2 operands");
    let source = "func.func @f(%i: index) { scf.for %j = %i to %i step %i {} return }";
    let mut module = Module::parse(&context, source)?;
    drop(module.find_all::<mlirite::dialect::scf::ForOperationRef>()[0].region().take());
    assert_fails(cse(&mut module), "'scf.for' op");
    Ok(())
}

#[test]
fn a_panic_in_a_pass_unwinds_and_all_still_works() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let is_first = Cell::new(true);
    let once = pass::from_fn(|_| if is_first.take() { panic!("in a pass") } else { Ok(()) });
    let passes = PassManager::from(Cse::new()).nest("func.func", once).add_text("symbol-dce")?;
    assert_panics(|| passes.run(&mut module), "in a pass");
    passes.run(&mut module)?;
    assert_eq!(count(&module, "func.func"), 2);
    Ok(())
}

#[test]
fn a_count_without_locks_is_exact() -> Result<()> {
    let context = Context::new();
    let source: String = (0..500).map(|index| format!("func.func @f{index}() {{ return }}")).collect();
    let total = Rc::new(Cell::new(0));
    let shared = total.clone();
    let count = pass::from_fn(move |_| {
        shared.set(shared.get() + 1);
        Ok(())
    });
    let inner = PassManager::from(Cse::new()).add(count).add(Cse::new());
    PassManager::new().nest("func.func", inner).run(&mut Module::parse(&context, &source)?)?;
    assert_eq!(total.get(), 500);
    Ok(())
}
