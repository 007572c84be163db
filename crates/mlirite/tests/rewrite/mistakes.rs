//! Patterns that leave invalid IR, which must never reach MLIR's folders.
#![forbid(unsafe_code)]

use crate::{
    assert_contains,
    greedy::{TWICE, doubling},
    named, parse,
};
use mlirite::{
    Builder, Context, Result,
    dialect::{
        arith::{self, AddIOperation, MulIOperationRef},
        cf, func,
    },
    ir::{Module, OperationRef, Type},
    rewrite::{Outcome, Pattern, Patterns},
};
use std::{cell::RefCell, panic};

const LOOP: &str = "func.func @f(%x: i32, %n: index, %c: i1) -> i32 {
    %one = arith.constant 1 : index
    %y = arith.muli %x, %x : i32
    %z = scf.for %i = %one to %n step %one iter_args(%a = %y) -> i32 {
        %b = arith.subi %a, %y : i32
        scf.yield %b : i32
    }
    cf.cond_br %c, ^end(%z : i32), ^end(%y : i32)
^end(%r: i32):
    return %r : i32
}
func.func @g(%w: i32) { return }";

/// Returns the error that comes of a pattern that fires on the first operation with a name.
#[track_caller]
fn failure<'c, O: Outcome<'c>>(
    module: &Module<'c>,
    name: &str,
    mistake: impl Fn(OperationRef<'c>, Builder<'c>) -> O + 'c,
) -> String {
    let root = named(module, name)[0];
    let pattern = Pattern::new(move |operation, b| (operation == root).then(|| mistake(operation, b)));
    let error = Patterns::new().with_pattern(pattern.named("mistake")).apply(module).unwrap_err().to_string();
    assert_contains(&error, "the pattern `mistake`");
    error
}

/// Each line makes a mistake on the loop above, and gives a part of the error.
macro_rules! mistakes {
    ($($test:ident: $name:literal, |$operation:pat_param, $b:pat_param| $mistake:expr => $message:literal;)*) => {$(
        #[test]
        fn $test() {
            let context = Context::new();
            assert_contains(failure(&parse(&context, LOOP), $name, |$operation, $b| $mistake), $message);
        }
    )*};
}

fn body(operation: OperationRef) -> mlirite::ir::BlockRef {
    operation.region(0).entry().unwrap()
}

fn function(operation: OperationRef) -> OperationRef {
    *operation.enclosing::<func::FuncOperationRef>().unwrap()
}

mistakes! {
    operands_of_two_types: "arith.muli", |old, b| arith::addi(b, old.operand(0), arith::constant(b, 1i64)) => "same type";
    a_replacement_of_another_type: "arith.muli", |_, b| arith::constant(b, 1.5f32) => "type mismatch";
    too_many_replacements: "arith.muli", |old, _| old.operands() => "has 1 results, not 2";
    a_missing_operand: "arith.muli", |old, _| old.set_operands(old.operand(0)) => "expected 2 operands";
    a_retyped_result: "arith.muli", |old, b| old.result(0).set_type(Type::f32(b.context())) => "f32";
    a_retyped_argument: "scf.for", |old, b| body(old).argument(1).set_type(Type::i8(b.context())) => "type";
    an_extra_argument: "cf.cond_br", |old, b| old.successor(0).add_argument(Type::i8(b.context()), b.location()).set_type(Type::i8(b.context()))
        => "but target block has 2";
    an_erased_terminator: "scf.yield", |old, _| old.erase() => "terminator";
    a_terminator_with_too_few_operands: "scf.yield", |old, _| old.set_operands(()) => "scf.for";
    a_loop_with_no_body: "scf.for", |old, _| drop(old.region(0).take()) => "region";
    an_operation_after_the_terminator: "scf.for", |old, _| _ = arith::constant(body(old).builder(), 1) => "last operation";
    two_terminators: "func.return", |old, _| _ = func::return_(Builder::after(old), old.operands()) => "last operation";
    a_branch_to_the_entry: "cf.cond_br", |old, b| cf::br(b, body(function(old)).arguments(), body(function(old))) => "entry block";
    a_branch_out_of_a_region: "scf.yield", |old, b| cf::br(b, old.operands(), body(function(old)).next().unwrap()) => "another region";
    an_empty_block: "arith.muli", |old, b| _ = function(old).region(0).append(b.new_block(())) => "no terminator";
    a_split_with_no_branch: "arith.muli", |old, _| old.split_block().map(drop) => "no terminator";
    a_value_of_another_function: "arith.muli", |old, _| body(function(old).next().unwrap()).argument(0) => "not defined in a region that it can see";
    a_value_from_inside_a_loop: "cf.cond_br", |old, _| old.set_operand(1, body(old.previous().unwrap()).argument(1)) => "not defined in a region that it can see";
    a_move_into_a_loop: "arith.muli", |old, _| old.move_to(Builder::at_start(body(old.next().unwrap()))) => "not defined in a region that it can see";
    a_value_that_was_never_inserted: "arith.muli", |old, b| {
        let sum = AddIOperation::at(b).lhs(old.operand(0)).rhs(old.operand(0)).build();
        old.replace(sum.result())
    } => "never inserted";
    a_detached_definition: "arith.muli", |old, _| old.detach().map(drop) => "not part of the same IR";
    a_detached_block: "cf.cond_br", |old, _| old.successor(0).detach().map(drop) => "not part of the same IR";
    a_value_that_uses_itself: "arith.muli", |old, _| {
        let (value, after) = (old.result(0), Builder::after(old));
        value.replace_uses(arith::subi(after, arith::addi(after, value, value), old.operand(0)))
    } => "uses its own result";
    building_before_declining: "arith.muli", |_, b| Some(arith::constant(b, 1)).filter(|_| false) => "yet returned `None`";
    erasing_and_replacing: "arith.subi", |old, _| {
        let value = old.operand(0);
        old.replace(value).map(|()| value)
    } => "yet returned a replacement";
}

#[test]
fn a_user_that_is_kept_outside_the_module() {
    let context = Context::new();
    let (module, kept) = (parse(&context, LOOP), RefCell::new(Vec::new()));
    let other = Module::new(&context);
    let error =
        failure(&module, "arith.muli", |old, _| kept.borrow_mut().push(other.builder().insert(old.deep_copy())));
    assert_contains(error, "not part of the same IR");
}

#[test]
fn an_operation_that_is_built_and_dropped_changes_nothing() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let patterns = Patterns::new().with(|old: MulIOperationRef, _| drop(old.deep_copy()));
    assert_eq!(patterns.apply_counting(&module).unwrap(), 0);
}

#[test]
fn a_use_before_its_definition_is_found_at_the_end() {
    let context = Context::new();
    let module = parse(&context, LOOP);
    let (product, repeat) = (named(&module, "arith.muli")[0], named(&module, "scf.for")[0]);
    let patterns = Patterns::new()
        .with(|_: MulIOperationRef, _| product.is_before(repeat).then(|| product.move_to(Builder::after(repeat))));
    assert_contains(patterns.apply(&module).unwrap_err(), "does not dominate");
}

#[test]
fn erasing_the_target() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let target = module.body().first_operation().unwrap();
    let error = Patterns::new().with(|_: MulIOperationRef, _| target.erase()).apply(&target).unwrap_err();
    assert_contains(error, "was erased or taken out");
}

#[test]
fn the_input_must_be_valid_and_in_a_module() {
    let context = Context::new();
    let module = parse(&context, LOOP);
    let target = module.body().first_operation().unwrap();
    assert_contains(doubling().apply(&target.deep_copy()).unwrap_err(), "is not in a module");

    let stray = named(&module, "arith.muli")[0].deep_copy();
    assert_contains(doubling().apply(&target).unwrap_err(), "not part of the same IR");
    drop(stray);

    named(&module, "arith.subi")[0].set_operands(());
    for operation in [*module, target, named(&module, "scf.for")[0]] {
        assert_contains(doubling().apply(&operation).unwrap_err(), "expected 2 operands");
    }
    doubling().apply(&target.next().unwrap()).expect("the other function is valid");
}

#[test]
fn a_panic_unwinds_and_the_context_still_works() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let patterns = Patterns::new().with(|_: MulIOperationRef, _| -> Result<()> { panic::resume_unwind(Box::new(7)) });
    let payload = panic::catch_unwind(panic::AssertUnwindSafe(|| patterns.apply(&module))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&7));
    assert_eq!(doubling().apply_counting(&module).unwrap(), 2);
}
