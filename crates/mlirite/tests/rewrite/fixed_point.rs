//! A dialect of fixed-point numbers, converted to integers and run.
#![cfg(all(feature = "define", feature = "jit"))]

use crate::{assert_contains, named, parse};
use mlirite::{
    Builder, Context,
    define::dialect,
    dialect::arith::{self, CmpIPredicate},
    execution::Compiler,
    ir::{Module, Type, Value},
    pass::PassManager,
    rewrite::Conversion,
};

dialect! {
    /// Numbers with a fixed point.
    pub mod fixed {
        /// A number with `scale` bits after the point.
        type Number(scale: u8);

        #[traits(Pure)]
        #[format = "$input attr-dict `:` qualified(type($result))"]
        fn from_float(input: Value<f64>) -> Value<Number>;

        #[traits(Pure)]
        #[format = "$input attr-dict `:` qualified(type($input))"]
        fn to_float(input: Value<Number>) -> Value<f64>;

        #[traits(Pure, SameOperandsAndResultType)]
        #[format = "$lhs `,` $rhs attr-dict `:` qualified(type($result))"]
        fn add(lhs: Value<Number>, rhs: Value<Number>) -> Value<Number>;

        #[traits(Pure, SameOperandsAndResultType)]
        #[format = "$lhs `,` $rhs attr-dict `:` qualified(type($result))"]
        fn multiply(lhs: Value<Number>, rhs: Value<Number>) -> Value<Number>;

        #[traits(Pure, SameTypeOperands)]
        #[format = "$lhs `,` $rhs attr-dict `:` qualified(type($lhs))"]
        fn less(lhs: Value<Number>, rhs: Value<Number>) -> Value<i1>;
    }
}

/// What a deposit of 100 a year grows to, up to a cap.
const SAVINGS: &str = "!q = !fixed.number<16>
func.func private @year(%balance: !q, %factor: !q) -> !q {
    %hundred = arith.constant 100.0 : f64
    %deposit = fixed.from_float %hundred : !q
    %grown = fixed.multiply %balance, %factor : !q
    %next = fixed.add %grown, %deposit : !q
    return %next : !q
}
func.func @savings(%start: !q, %factor: !q, %cap: !q, %years: index) -> !q {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %total = scf.for %year = %zero to %years step %one iter_args(%balance = %start) -> !q {
        %next = func.call @year(%balance, %factor) : (!q, !q) -> !q
        scf.yield %next : !q
    }
    %fits = fixed.less %total, %cap : !q
    cf.cond_br %fits, ^end(%total : !q), ^end(%cap : !q)
^end(%result: !q):
    return %result : !q
}
func.func @to_float(%number: !q) -> f64 {
    %float = fixed.to_float %number : !q
    return %float : f64
}";

fn scale(number: Value) -> u8 {
    number.r#type().cast::<fixed::NumberType>().unwrap().scale()
}

/// Returns the integer that stands for one in a number's type, as a float.
fn one<'c>(b: Builder<'c>, number: Value) -> Value<'c> {
    arith::constant(b, 2f64.powi(scale(number).into()))
}

fn to_integers(context: &Context) -> Conversion<'_> {
    Conversion::new()
        .convert_type(|_: fixed::NumberType| Type::i64(context))
        .illegal_dialect("fixed")
        .legal_dialect("arith")
        .with(|old: fixed::FromFloatOperationRef, adaptor, b| {
            arith::fptosi(b, arith::mulf(b, old.input(), one(b, old.result())), adaptor.result_type())
        })
        .with(|old: fixed::ToFloatOperationRef, adaptor, b| {
            arith::divf(b, arith::sitofp(b, adaptor[old.input()], adaptor.result_type()), one(b, old.input()))
        })
        .with(|_: fixed::AddOperationRef, adaptor, b| arith::addi(b, adaptor[0], adaptor[1]))
        .with(|_: fixed::LessOperationRef, adaptor, b| arith::cmpi(b, CmpIPredicate::Slt, adaptor[0], adaptor[1]))
        .with(|old: fixed::MultiplyOperationRef, adaptor, b| {
            arith::shrsi(b, arith::muli(b, adaptor[0], adaptor[1]), arith::constant(b, i64::from(scale(old.lhs()))))
        })
}

fn savings(context: &Context) -> Module<'_> {
    context.register(&fixed::DIALECT).unwrap();
    parse(context, SAVINGS)
}

#[allow(unsafe_code)]
fn assert_right_numbers(module: &Module) {
    const ONE: i64 = 1 << 16;
    let engine = Compiler::new().jit(module).unwrap();
    let savings = engine.function::<(i64, i64, i64, usize), i64>("savings").unwrap();
    let to_float = engine.function::<i64, f64>("to_float").unwrap();
    // SAFETY: the program above only does arithmetic.
    let run = |start, cap, years| unsafe { to_float.call(savings.call((start, ONE * 5 / 4, cap, years)).unwrap()) };
    // 10, 112.5, 240.625, 400.78125
    assert_eq!(run(10 * ONE, 1000 * ONE, 0), Ok(10.0));
    assert_eq!(run(10 * ONE, 1000 * ONE, 3), Ok(400.78125));
    assert_eq!(run(10 * ONE, 1000 * ONE + ONE / 2, 9), Ok(1000.5));
    assert_eq!(run(-1000 * ONE, 0, 2), Ok(-1337.5));
}

#[test]
fn numbers_become_integers_through_signatures_calls_branches_and_loops() {
    let context = Context::new();
    let module = savings(&context);
    to_integers(&context).retype_control_flow().apply_full(&module).unwrap();
    let text = module.to_string();
    assert!(!text.contains("fixed") && !text.contains("unrealized"), "{text}");
    assert_contains(text, "@savings(%arg0: i64, %arg1: i64, %arg2: i64, %arg3: index) -> i64");
    assert_right_numbers(&module);
}

/// In between, one of MLIR's lowerings works on IR that is half converted.
#[test]
fn a_conversion_in_two_steps_composes_with_mlirs_own() {
    let context = Context::new();
    let mut module = savings(&context);
    to_integers(&context).apply_partial(&module).unwrap();
    assert!(!named(&module, "builtin.unrealized_conversion_cast").is_empty());
    PassManager::parse("convert-scf-to-cf,convert-arith-to-llvm").unwrap().run(&mut module).unwrap();
    to_integers(&context).retype_control_flow().apply_partial(&module).unwrap();
    assert_right_numbers(&module);
}
