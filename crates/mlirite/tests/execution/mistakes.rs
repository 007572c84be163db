//! What goes wrong before any code runs, and so needs no `unsafe`.
#![forbid(unsafe_code)]

use crate::{ADD, assert_error, jit, jit_with};
use mlirite::{
    Context, Result,
    execution::{Compiler, Csc, Csr, Format, SparseVector, Target},
    ir::Module,
    pass::{ConvertFuncToLlvm, ConvertToLlvm, PassManager},
};

#[test]
fn invalid_ir_is_not_compiled() -> Result<()> {
    let context = Context::new();
    let module = Module::parse(&context, ADD)?;
    module.body().first_operation().unwrap().region(0).entry().unwrap().last_operation().unwrap().erase()?;
    assert_error(Compiler::new().jit(&module), &["terminator"]);
    assert_error(Compiler::new().emit(&module, Format::Object), &["terminator"]);
    Ok(())
}

#[test]
fn a_forgotten_pass_is_named_with_the_operation_and_its_place() {
    let text = "func.func @f(%n: index) {
        scf.for %i = %n to %n step %n {}
        return
    }";
    let result = jit_with(Compiler::new().lowering(PassManager::new().add(ConvertToLlvm::new())), text);
    assert_error(result, &["test.mlir:2:9", "'scf.for' op was not lowered", "`convert-scf-to-cf`"]);
    assert_error(jit_with(Compiler::new().lowering(PassManager::new()), ADD), &["'func.func'", "convert-func-to-llvm"]);
    let tensors = jit("func.func @f(%t: tensor<2xf32>) { return }");
    assert_error(tensors, &["one-shot-bufferize", "cpu::Pipeline"]);
}

#[test]
fn a_wrong_name_or_signature_is_named() -> Result<()> {
    let engine = jit(&format!(
        "{ADD} func.func private @hidden() {{ return }} func.func private @absent()
        func.func @lanes(%v: vector<4xf32>) {{ return }} func.func @unranked(%m: memref<*xf32>) {{ return }}
        func.func @unsigned(%x: ui8) {{ return }}"
    ))?;
    assert_error(engine.function::<(), ()>("ad"), &["no function `ad`", "has `add`"]);
    assert_error(engine.function::<(), ()>("add\0"), &["no function"]);
    assert_error(engine.function::<(), ()>("hidden"), &["`hidden` is private"]);
    assert_error(engine.function::<(), ()>("absent"), &["`absent` is only declared"]);
    assert_error(engine.function::<i32, i32>("add"), &["`add` has the type `(i32, i32) -> i32`", "2 arguments, not 1"]);
    assert_error(engine.function::<(i32, f32), i32>("add"), &["`f32` does not fit argument #1, `i32`"]);
    assert_error(engine.function::<(i32, &[i32]), i32>("add"), &["`&[i32]` does not fit argument #1"]);
    assert_error(engine.function::<(i32, i32), i64>("add"), &["`i64` does not fit result #0, `i32`"]);
    assert_error(engine.function::<i8, ()>("unsigned"), &["`i8` does not fit argument #0, `ui8`"]);
    assert_error(engine.function::<f32, ()>("lanes"), &["no Rust type stands for `vector<4xf32>`"]);
    assert_error(engine.function::<(i64, *mut u8), ()>("unranked"), &["`memref<*xf32>`"]);
    Ok(())
}

#[test]
fn a_lowering_with_another_convention_is_caught() -> Result<()> {
    let bare = PassManager::new().add(ConvertFuncToLlvm::new().use_bare_ptr_memref_call_conv(true));
    let engine = jit_with(Compiler::new().lowering(bare), "func.func @f(%m: memref<4xf32>) { return }")?;
    assert_error(engine.function::<&[f32], ()>("f"), &["the LLVM type `void (ptr)`"]);
    Ok(())
}

#[test]
fn an_unbound_symbol_is_named() {
    let text = "func.func private @no_such_symbol()
    func.func @f() { call @no_such_symbol() : () -> () return }";
    assert_error(jit(text), &["test.mlir:1:1", "`no_such_symbol` is not bound"]);
}

#[test]
fn bad_assembly_is_an_error() {
    let text =
        "llvm.func @f() { llvm.inline_asm has_side_effects \"no_such_instruction\", \"\" : () -> () llvm.return }";
    assert_error(jit(text), &["no_such_instruction"]);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn an_instruction_that_the_target_lacks_is_an_error() -> Result<()> {
    let text = "llvm.func @f(%x: i32) -> i32 {
        %sum = llvm.call_intrinsic \"llvm.x86.sse42.crc32.32.32\"(%x, %x) : (i32, i32) -> i32
        llvm.return %sum : i32
    }";
    assert_error(jit_with(Compiler::new().target(Target::new("", "", "")?), text), &["LLVM cannot compile", "crc32"]);
    jit_with(Compiler::new().target(Target::new("", "", "+crc32")?), text)?;
    assert_error(jit_with(Compiler::new().target(Target::new("", "", "+xop")?), ADD), &["cannot run in this process"]);
    Ok(())
}

#[test]
fn a_wrong_target_is_named() {
    assert_error(Target::new("nonsense", "", ""), &["no back end", "nonsense"]);
    assert_error(Target::new("", "pentium", ""), &["`pentium` is not a processor"]);
    assert_error(Target::new("", "a\0", ""), &["is not a processor"]);
    assert_error(Target::new("", "", "+nonsense"), &["`+nonsense`"]);
    assert_error(Target::new("", "", "help"), &["`help`"]);
}

#[test]
fn a_malformed_sparse_structure_is_refused() {
    let csr = |positions: &[i32], coordinates: &[i32]| Csr::new([2, 3], positions, coordinates, &[1.0; 3]).map(drop);
    assert_eq!(csr(&[0, 2, 3], &[0, 2, 1]), Ok(()));
    assert_error(csr(&[0, 2, 3], &[0, 2, 3]), &["in row 1, column 3 is out of range"]);
    assert_error(csr(&[0, 2, 3], &[-1, 2, 1]), &["in row 0, column -1 is out of range"]);
    assert_error(csr(&[0, 2, 3], &[2, 2, 1]), &["column 2 is repeated or out of order"]);
    assert_error(csr(&[0, 4, 3], &[0, 1, 2]), &["in row 0, its positions are out of order"]);
    assert_error(csr(&[0, -1, 3], &[0, 1, 2]), &["positions are out of order"]);
    assert_error(csr(&[1, 2, 3], &[0, 1, 2]), &["from 0 to 3"]);
    assert_error(csr(&[0, 3], &[0, 1, 2]), &["one more position than the 2 rows"]);
    assert_error(csr(&[], &[]), &["one more position"]);
    assert_error(csr(&[0, 2, 3], &[0, 1]), &["2 coordinates for 3 values"]);
    assert_error(Csc::<f32>::new([2, 1], &[0, 1], &[2], &[1.0]), &["in column 0, row 2 is out of range"]);
    assert_error(Csr::<f32, u8>::new([1, 257], &[0, 0], &[], &[]), &["too large for 8-bit coordinates"]);
    assert_error(SparseVector::<f32>::new(4, &[4], &[1.0]), &["coordinate 4 is out of range"]);
}
