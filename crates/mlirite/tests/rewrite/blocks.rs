//! Splitting, inlining and moving blocks.
#![forbid(unsafe_code)]

use crate::{assert_contains, assert_ir, named, parse};
use mlirite::{
    Builder, Context,
    dialect::{cf, scf::IfOperationRef},
    rewrite::Patterns,
};

const CHAIN: &str = "func.func @f(%x: i32) -> i32 {
    cf.br ^middle(%x : i32)
^middle(%y: i32):
    %z = arith.muli %y, %y : i32
    cf.br ^end
^end:
    return %z : i32
}";

#[test]
fn a_choice_is_lowered_to_branches() {
    let context = Context::new();
    let module = parse(
        &context,
        "func.func @f(%c: i1, %x: i32) -> i32 {
            %y = scf.if %c -> i32 { scf.yield %x : i32 } else { %z = arith.muli %x, %x : i32  scf.yield %z : i32 }
            return %y : i32
        }",
    );
    let patterns = Patterns::new().with(|choice: IfOperationRef, b| {
        let (head, tail) = (b.block(), choice.split_block()?);
        let [then, otherwise] = [choice.then_region(), choice.else_region()].map(|region| region.entry().unwrap());
        for block in [then, otherwise] {
            let end = block.terminator().unwrap();
            cf::br(Builder::before(end), end.operands(), tail);
            end.erase()?;
            block.region().unwrap().inline_before(tail)?;
        }
        cf::cond_br(head.builder(), choice.condition(), (), (), then, otherwise);
        Ok(choice.results().map(|result| tail.add_argument(result.r#type(), b.location())).collect::<Vec<_>>())
    });
    patterns.apply(&module).unwrap();
    assert_ir(
        &module,
        "func.func @f(%c: i1, %x: i32) -> i32 {
            cf.cond_br %c, ^then, ^else
        ^then: cf.br ^end(%x : i32)
        ^else: %z = arith.muli %x, %x : i32  cf.br ^end(%z : i32)
        ^end(%y: i32): return %y : i32
        }",
    );
}

#[test]
fn a_block_merges_into_its_only_predecessor() {
    let context = Context::new();
    let module = parse(&context, CHAIN);
    let patterns = Patterns::new().with(|branch: cf::BranchOperationRef, b| {
        let (block, next, values) = (b.block(), branch.dest(), branch.dest_operands().to_vec());
        (next.predecessors().len() == 1).then(|| branch.erase().and_then(|()| next.inline(block.builder(), values)))
    });
    patterns.apply(&module).unwrap();
    assert_ir(&module, "func.func @f(%x: i32) -> i32 { %z = arith.muli %x, %x : i32  return %z : i32 }");
}

#[test]
fn a_refused_edit_changes_nothing() {
    let context = Context::new();
    let module = parse(&context, CHAIN);
    let body = named(&module, "func.func")[0].region(0);
    let [entry, middle, end] = <[_; 3]>::try_from(Vec::from_iter(body.blocks())).unwrap();
    let (x, z) = (entry.argument(0), named(&module, "arith.muli")[0].result(0));
    let refusals = [
        (middle.inline(entry.builder(), x), "still branches to the block"),
        (entry.inline(end.builder(), ()), "has 1 arguments, not 0"),
        (entry.inline(end.builder(), x), "a value that the block defines"),
        (entry.inline(entry.builder(), z), "inside itself"),
        (entry.builder().new_block(()).inline(end.builder(), ()), "in no region"),
        (module.body().inline_yielding(end.builder(), ()).map(drop), "inside itself"),
        (module.body().move_before(end), "inside itself"),
        (module.region(0).inline_before(end), "inside itself"),
        (body.inline_before(end), "into itself"),
        (module.split_block().map(drop), "in no region"),
    ];
    refusals.into_iter().for_each(|(result, message)| assert_contains(result.unwrap_err(), message));
    assert_ir(&module, CHAIN);

    end.move_before(middle).unwrap();
    assert_eq!(Vec::from_iter(body.blocks()), [entry, end, middle]);
    module.verify().unwrap();
}
