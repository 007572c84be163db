//! Walking a module, dispatching on ten kinds of operation and reading their fields.

use crate::{
    Sizes,
    measure::{self, time},
};
use std::{fmt::Write, hint::black_box};

/// Returns a module of about that many operations, of ten kinds in an irregular order, in functions of a hundred.
pub fn source(count: usize) -> String {
    let (mut text, mut random) = (String::new(), 1u32);
    for function in 0..count / 100 {
        writeln!(text, "func.func @f{function}(%v0: i32, %flag: i1, %buffer: memref<4xi32>, %index: index) -> i32 {{")
            .unwrap();
        let mut last = 0;
        for step in 1..99 {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let kind = (random >> 16) as usize % 10;
            let operation = match kind {
                0..6 => format!("arith.{} %v{last}, %v0 : i32", ["addi", "subi", "muli", "andi", "ori", "xori"][kind]),
                6 => format!("arith.select %flag, %v{last}, %v0 : i32"),
                7 => format!("arith.constant {step} : i32"),
                8 => "memref.load %buffer[%index] : memref<4xi32>".into(),
                _ => format!("arith.cmpi slt, %v{last}, %v0 : i32"),
            };
            writeln!(text, "  %v{step} = {operation}").unwrap();
            last = if kind == 9 { last } else { step };
        }
        writeln!(text, "  return %v{last} : i32\n}}").unwrap();
    }
    text
}

/// Both sides count the operands that they read, and add the constants and predicates.
fn read<const N: usize, T>(values: [T; N]) -> i64 {
    values.into_iter().map(black_box).count() as i64
}

fn ours(module: &mlirite::ir::Module) -> i64 {
    use mlirite::{
        dialect::{arith::*, memref::LoadOperationRef},
        dispatch,
        ir::{Enumeration, IntegerAttribute},
    };
    let mut total = 0;
    module.walk(|operation| {
        total += dispatch!(operation {
            it: AddIOperationRef => read([it.lhs(), it.rhs()]),
            it: SubIOperationRef => read([it.lhs(), it.rhs()]) * 2,
            it: MulIOperationRef => read([it.lhs(), it.rhs()]) * 3,
            it: AndIOperationRef => read([it.lhs(), it.rhs()]) * 4,
            it: OrIOperationRef => read([it.lhs(), it.rhs()]) * 5,
            it: XOrIOperationRef => read([it.lhs(), it.rhs()]) * 6,
            it: SelectOperationRef => read([it.condition(), it.true_value(), it.false_value()]),
            it: ConstantOperationRef => it.value().cast::<IntegerAttribute>().unwrap().value::<i64>().unwrap(),
            it: LoadOperationRef => read([it.memref(), it.indices().at(0)]),
            it: CmpIOperationRef => read([it.lhs(), it.rhs()]) + it.predicate().number() as i64,
            _ => 0,
        })
    });
    total
}

fn theirs(module: &melior::ir::Module) -> i64 {
    use melior::ir::{
        attribute::IntegerAttribute,
        operation::{OperationLike, WalkOrder, WalkResult},
    };
    let mut total = 0;
    module.as_operation().walk(WalkOrder::PreOrder, |it| {
        let operand = |index| it.operand(index).unwrap();
        let integer = |name| IntegerAttribute::try_from(it.attribute(name).unwrap()).unwrap().value();
        total += match it.name().as_string_ref().as_str().unwrap() {
            "arith.addi" => read([operand(0), operand(1)]),
            "arith.subi" => read([operand(0), operand(1)]) * 2,
            "arith.muli" => read([operand(0), operand(1)]) * 3,
            "arith.andi" => read([operand(0), operand(1)]) * 4,
            "arith.ori" => read([operand(0), operand(1)]) * 5,
            "arith.xori" => read([operand(0), operand(1)]) * 6,
            "arith.select" => read([operand(0), operand(1), operand(2)]),
            "arith.constant" => integer("value"),
            "memref.load" => read([operand(0), operand(1)]),
            "arith.cmpi" => read([operand(0), operand(1)]) + integer("predicate"),
            _ => 0,
        };
        WalkResult::Advance
    });
    total
}

pub fn run(sizes: Sizes) {
    let (context, peer) = (mlirite::Context::new(), crate::melior_context());
    let measure = |&size: &usize| {
        let text = source(size);
        let module = mlirite::ir::Module::parse(&context, &text).unwrap();
        let other = melior::ir::Module::parse(&peer, &text).unwrap();
        assert_eq!(ours(&module), theirs(&other));
        let [ours, theirs] =
            measure::best(size / 4, [&mut || time(|| ours(&module)).0, &mut || time(|| theirs(&other)).0]);
        (size, ours, theirs)
    };
    measure::row(
        "walk, dispatch on ten kinds, read fields",
        "Melior",
        Some(2.0),
        &sizes.iter().map(measure).collect::<Vec<_>>(),
    );
}
