//! Modules that are large enough to be compiled in parts.

use crate::jit_with;
use mlirite::{
    Context, Result,
    execution::{Compiler, Format, Optimization},
    ir::Module,
};
use std::{fmt::Write, fs, process::Command};

pub const FUNCTIONS: usize = 60;

/// Functions that share a counter, a table, a small helper and each other. Every third is private.
pub fn large_program() -> String {
    let mut text = String::from(
        "memref.global \"private\" @calls : memref<i64> = dense<0>
        memref.global \"private\" constant @table : memref<2xi64> = dense<[3, 5]>
        func.func private @small_helper(%x: i64) -> i64 {
            %one = arith.constant 1 : index
            %table = memref.get_global @table : memref<2xi64>
            %five = memref.load %table[%one] : memref<2xi64>
            %calls = memref.get_global @calls : memref<i64>
            %old = memref.load %calls[] : memref<i64>
            %new = arith.addi %old, %five : i64
            memref.store %new, %calls[] : memref<i64>
            %result = arith.xori %x, %new : i64
            return %result : i64
        }\n",
    );
    for index in 0..FUNCTIONS {
        let visibility = if index % 3 == 0 { "private" } else { "" };
        let callee = if index == 0 { "small_helper".into() } else { format!("f{}", index / 2) };
        writeln!(text, "func.func {visibility} @f{index}(%x: i64) -> i64 {{ %y = call @{callee}(%x) : (i64) -> i64")
            .unwrap();
        writeln!(text, "%v0 = call @small_helper(%y) : (i64) -> i64").unwrap();
        for step in 0..130 {
            let (operation, other) = (["addi", "muli", "xori"][(index + step) % 3], step / 2);
            writeln!(text, "%v{} = arith.{operation} %v{step}, %v{other} : i64", step + 1).unwrap();
        }
        writeln!(text, "%sum = arith.addi %v130, %y : i64 return %sum : i64 }}").unwrap();
    }
    text
}

fn results(compiler: Compiler) -> Result<Vec<i64>> {
    let engine = jit_with(compiler, &large_program())?;
    let call = |index| unsafe { engine.function::<i64, i64>(&format!("f{index}"))?.call(index as i64) };
    (0..FUNCTIONS).filter(|index| index % 3 != 0).map(call).collect()
}

#[test]
fn parts_compute_what_the_whole_does() -> Result<()> {
    let whole = results(Compiler::new().threads(1).optimization(Optimization::O0))?;
    assert_eq!(results(Compiler::new().threads(2))?, whole);
    assert_eq!(results(Compiler::new().threads(7).optimization(Optimization::O0).line_tables(true))?, whole);
    Ok(())
}

#[test]
fn parts_join_into_one_object_in_which_the_helper_is_still_inlined() -> Result<()> {
    let (context, directory) = (Context::new(), tempfile::tempdir().unwrap());
    let (module, object) = (Module::parse(&context, &large_program())?, directory.path().join("large.o"));
    Compiler::new().threads(4).write(&module, Format::Object, &object)?;
    let read = |option| {
        String::from_utf8(Command::new("readelf").args(["-W", option]).arg(&object).output().unwrap().stdout).unwrap()
    };
    let (symbols, relocations) = (read("--symbols"), read("--relocs"));
    assert!(
        symbols.lines().any(|line| line.contains("HIDDEN") && line.contains(" calls.")),
        "it was not split: {symbols}"
    );
    assert!(relocations.contains(" f1") && !relocations.contains("small_helper") && !relocations.contains("table"));
    assert_eq!(fs::read(&object).unwrap(), Compiler::new().threads(4).emit(&module, Format::Object)?);
    Ok(())
}
