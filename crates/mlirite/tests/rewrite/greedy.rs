//! The greedy driver, with patterns that are right.
#![forbid(unsafe_code)]

use crate::{assert_contains, assert_ir, named, parse};
use mlirite::{
    Builder, Context, Result,
    dialect::{
        arith::{self, AddIOperationRef, MulIOperationRef, SubIOperationRef},
        cf::{self, CondBranchOperationRef},
        func,
        scf::IfOperationRef,
    },
    ir::{Module, OperationRef, Type, Value},
    pass::{self, PassManager},
    rewrite::{Pattern, Patterns},
};
use std::cell::{Cell, RefCell};

pub const TWICE: &str = "func.func @f(%x: i32) -> i32 {
    %two = arith.constant 2 : i32
    %y = arith.muli %x, %two : i32
    return %y : i32
}";

pub fn doubling<'c>() -> Patterns<'c> {
    Patterns::new().with(|product: MulIOperationRef, b| {
        (product.rhs().constant() == Some(2)).then(|| arith::addi(b, product.lhs(), product.lhs()))
    })
}

fn inlining<'c>() -> Patterns<'c> {
    Patterns::new().with(|choice: IfOperationRef, b| {
        let taken = if choice.condition().constant()? { choice.then_region() } else { choice.else_region() };
        Some(taken.entry()?.inline_yielding(b, ()))
    })
}

#[test]
fn a_product_with_two_becomes_a_sum_at_its_location() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let location = named(&module, "arith.muli")[0].location();
    assert_eq!(doubling().apply_counting(&module).unwrap(), 2, "one rewrite, and one dead constant");
    assert_ir(&module, "func.func @f(%x: i32) -> i32 { %y = arith.addi %x, %x : i32  return %y : i32 }");
    assert_eq!(named(&module, "arith.addi")[0].location(), location);
    assert_eq!(doubling().apply_counting(&module).unwrap(), 0);
}

#[test]
fn folding_brings_constants_to_the_right_and_splats_match() {
    let context = Context::new();
    let module = parse(
        &context,
        "func.func @f(%x: vector<4xi8>) -> vector<4xi8> {
            %one = arith.constant dense<1> : vector<4xi8>
            %two = arith.addi %one, %one : vector<4xi8>
            %y = arith.muli %two, %x : vector<4xi8>
            return %y : vector<4xi8>
        }",
    );
    doubling().apply(&module).unwrap();
    let sum = "%y = arith.addi %x, %x : vector<4xi8>  return %y : vector<4xi8>";
    assert_ir(&module, &format!("func.func @f(%x: vector<4xi8>) -> vector<4xi8> {{ {sum} }}"));
}

#[test]
fn patterns_are_tried_by_benefit_and_then_in_order() {
    let context = Context::new();
    let (module, log) = (parse(&context, TWICE), &RefCell::new(String::new()));
    let typed = |name| Pattern::new(move |_: MulIOperationRef, _| log.borrow_mut().push(name));
    let any = |name| {
        Pattern::new(move |any: OperationRef, _| any.is::<MulIOperationRef>().then(|| log.borrow_mut().push(name)))
    };
    let mut patterns = Patterns::new();
    patterns.extend([
        typed('c'),
        any('d'),
        typed('e'),
        any('f').benefit(0),
        typed('b').benefit(2),
        any('a').benefit(3),
    ]);
    patterns.apply(&module).unwrap();
    assert_eq!(*log.borrow(), "abcdef");
}

const UNTIDY: &str = "func.func @f(%m: memref<i32>, %c: i1) -> i32 {
    %unused = memref.load %m[] : memref<i32>
    scf.if %c {
        %a = arith.constant 3 : i32
        memref.store %a, %m[] : memref<i32>
    }
    %b = arith.constant 3 : i32
    %sum = arith.addi %b, %b : i32
    memref.store %b, %m[] : memref<i32>
    return %sum : i32
^first:
    %early = arith.subi %late, %late : i32
    cf.br ^second
^second:
    %late = arith.subi %early, %b : i32
    cf.br ^first
}";

#[test]
fn constants_are_merged_and_dead_code_goes() {
    let context = Context::new();
    let module = parse(&context, UNTIDY);
    Patterns::new().apply(&module).unwrap();
    assert_ir(
        &module,
        "func.func @f(%m: memref<i32>, %c: i1) -> i32 {
            %three = arith.constant 3 : i32
            %six = arith.constant 6 : i32
            scf.if %c { memref.store %three, %m[] : memref<i32> }
            memref.store %three, %m[] : memref<i32>
            return %six : i32
        }",
    );
}

#[test]
fn folding_and_dead_code_removal_can_be_turned_off() {
    let context = Context::new();
    let module = parse(&context, UNTIDY);
    Patterns::new().folding(false).dead_code_removal(false).apply(&module).unwrap();
    assert_ir(&module, UNTIDY);
    Patterns::new().folding(false).apply(&module).unwrap();
    assert_eq!(["memref.load", "cf.br", "arith.addi"].map(|name| named(&module, name).len()), [0, 0, 1]);
}

#[test]
fn a_pattern_may_edit_in_place_or_only_take_over_the_uses() {
    let context = Context::new();
    let module = parse(&context, "func.func @f(%x: i8, %y: i8) -> i8 { %z = arith.subi %x, %y : i8  return %z : i8 }");
    let flags = arith::IntegerOverflowFlags::NSW;
    Patterns::new()
        .with(|old: SubIOperationRef, b| old.result().replace_uses(arith::addi(b, old.lhs(), old.rhs())))
        .with(|sum: AddIOperationRef, _| (sum.overflow_flags() != flags).then(|| sum.set_overflow_flags(flags)))
        .apply(&module)
        .unwrap();
    assert_ir(
        &module,
        "func.func @f(%x: i8, %y: i8) -> i8 { %z = arith.addi %x, %y overflow<nsw> : i8 return %z : i8 }",
    );
}

#[test]
fn a_branch_that_is_decided_loses_its_other_block() {
    let context = Context::new();
    let module = parse(
        &context,
        "func.func @f(%x: i32, %y: i32) -> i32 {
            %same = arith.cmpi eq, %x, %x : i32
            cf.cond_br %same, ^yes, ^no
        ^no: return %y : i32
        ^yes: return %x : i32
        }",
    );
    let patterns = Patterns::new().with(|branch: CondBranchOperationRef, b| {
        let is_taken: bool = branch.condition().constant()?;
        Some(cf::br(b, (), if is_taken { branch.true_dest() } else { branch.false_dest() }))
    });
    patterns.apply(&module).unwrap();
    assert_ir(&module, "func.func @f(%x: i32, %y: i32) -> i32 { cf.br ^yes  ^yes: return %x : i32 }");
}

/// Each condition becomes constant only once the choice before it is inlined and its comparison folded.
#[test]
fn patterns_and_folds_that_take_turns_need_one_sweep() {
    let context = Context::new();
    let module = Module::new(&context);
    func::func(module.builder(), "f", (), |b, ()| {
        let one = arith::constant(b, 1);
        (0..300).fold(one, |x, _| {
            let is_positive = arith::cmpi(b, arith::CmpIPredicate::Sge, x, one);
            mlirite::dialect::scf::if_(b, is_positive, |b| arith::addi(b, x, one), |_| x)
        })
    });
    inlining().iteration_limit(1).apply(&module).unwrap();
    assert_ir(&module, "func.func @f() -> i32 { %c = arith.constant 301 : i32  return %c : i32 }");
}

#[test]
fn visits_grow_linearly() {
    let visits = |length: usize| {
        let (context, visits) = (Context::new(), Cell::new(0));
        let module = Module::new(&context);
        func::func(module.builder(), "f", Type::i32(&context), |b, x| {
            let two = arith::constant(b, 2);
            (0..length).scan(x, |x, _| Some(std::mem::replace(x, arith::muli(b, *x, two)))).collect::<Vec<_>>()
        });
        doubling().with(|_: OperationRef, _| visits.update(|count| count + 1)).apply(&module).unwrap();
        assert_eq!(named(&module, "arith.addi").len(), length - 1);
        visits.get()
    };
    let (small, large) = (visits(100), visits(1000));
    assert!(small < 400 && large <= 11 * small, "{small} and {large} visits");
}

#[test]
fn only_what_the_target_holds_is_rewritten_but_a_pattern_may_reach_outside() {
    let context = Context::new();
    let module = parse(&context, &format!("{TWICE} {}", TWICE.replace("@f", "@g")));
    let first = module.body().first_operation().unwrap();
    let patterns = Patterns::new().with(|product: MulIOperationRef, b| {
        let r#type = product.result().r#type();
        func::declare(module.builder(), "multiply", [r#type; 2], r#type).call(b, product.operands())
    });
    patterns.apply(&first).unwrap();
    module.verify().unwrap();
    assert_eq!((named(&first, "func.call").len(), named(&module, "arith.muli").len()), (1, 1));
}

#[test]
fn patterns_run_as_a_pass() {
    let context = Context::new();
    let mut module = parse(&context, &format!("{TWICE} {}", TWICE.replace("@f", "@g")));
    let double = pass::from_fn(|function| doubling().apply(&function));
    PassManager::new().nest("func.func", double).run(&mut module).unwrap();
    assert_eq!(named(&module, "arith.addi").len(), 2);
}

#[test]
fn a_pattern_may_run_a_driver_of_its_own() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let outer = Patterns::new().with(|function: func::FuncOperationRef, _| doubling().apply(&function));
    outer.apply(&module).unwrap();
    assert_eq!(named(&module, "arith.muli").len(), 0);
}

#[test]
fn the_limit_names_the_patterns_that_keep_firing() {
    fn to_difference<'c>(sum: AddIOperationRef<'c>, b: Builder<'c>) -> Value<'c> {
        arith::subi(b, sum.lhs(), sum.rhs())
    }
    let context = Context::new();
    let module = parse(&context, TWICE);
    let to_sum = Pattern::new(|old: SubIOperationRef, b| arith::addi(b, old.lhs(), old.rhs())).named("to sum");
    let patterns = doubling().with(to_difference).with_pattern(to_sum).folding(false).iteration_limit(1);
    let error = patterns.apply(&module).unwrap_err();
    let mut culprits: Vec<_> = error.diagnostics().iter().map(|diagnostic| diagnostic.message.as_str()).collect();
    culprits.sort();
    assert_eq!(culprits, ["the pattern `to sum` keeps firing", "the pattern `to_difference` keeps firing"]);
    module.verify().unwrap();
}

#[test]
fn the_limit_stops_a_pattern_that_fires_once_a_sweep() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let (patterns, line) = (Patterns::new().with(|_: MulIOperationRef, _| module.set_attribute("my.mark", 1)), line!());
    let error = patterns.apply(&module).unwrap_err();
    assert_contains(&error, "after 21 rewrites");
    assert_contains(error, &format!("greedy.rs:{line} keeps firing"));
}

#[test]
fn a_patterns_error_ends_the_rewriting() {
    let context = Context::new();
    let module = parse(&context, TWICE);
    let patterns =
        Patterns::new().with(|product: MulIOperationRef, _| -> Result<()> { Err(product.error("is banned")) });
    assert_eq!(patterns.apply(&module).unwrap_err().to_string(), "<text>:3:10: error: 'arith.muli' op is banned");
}
