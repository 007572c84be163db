//! A failed `cf.assert` ends the call, and not the process.

use crate::{assert_error, jit, jit_with};
use mlirite::{
    Result,
    execution::{Buffer, Compiler, Optimization},
};

const PROGRAM: &str = "func.func private @check(%i: index, %n: index) {
        %inside = arith.cmpi ult, %i, %n : index
        cf.assert %inside, \"out of range\"
        return
    }
    func.func private @get(%m: memref<?xi32>, %i: index) -> i32 {
        %zero = arith.constant 0 : index
        %n = memref.dim %m, %zero : memref<?xi32>
        call @check(%i, %n) : (index, index) -> ()
        %x = memref.load %m[%i] : memref<?xi32>
        return %x : i32
    }
    func.func @swap(%m: memref<?xi32>, %i: index, %new: i32) -> (i32, memref<i32>) {
        %old = call @get(%m, %i) : (memref<?xi32>, index) -> i32
        memref.store %new, %m[%i] : memref<?xi32>
        %cell = memref.alloc() : memref<i32>
        memref.store %old, %cell[] : memref<i32>
        return %old, %cell : i32, memref<i32>
    }";

#[test]
fn nothing_after_a_failed_assertion_runs_and_the_next_call_works() -> Result<()> {
    for level in [Optimization::O0, Optimization::O2] {
        let engine = jit_with(Compiler::new().optimization(level).line_tables(true), PROGRAM)?;
        let swap = engine.function::<(&mut [i32], usize, i32), (i32, Buffer<i32>)>("swap")?;
        let mut cells = [1, 2, 3];
        for index in [2, 1 << 50] {
            assert_error(unsafe { swap.call((&mut cells[..2], index, 9)) }, &["`swap`", "test.mlir:3:9: out of range"]);
        }
        let (old, cell) = unsafe { swap.call((&mut cells[..2], 1, 9)) }?;
        assert_eq!((old, cell[0], cells), (2, 2, [1, 9, 3]));
    }
    Ok(())
}

#[test]
fn an_assertion_in_a_parallel_task_stops_its_caller() -> Result<()> {
    let text = "llvm.func @mlirite_parallel_for(!llvm.ptr, !llvm.ptr, i64)
        llvm.func @task(%data: !llvm.ptr, %begin: i64, %end: i64) {
            %limit = arith.constant 50 : i64
            %is_small = arith.cmpi sle, %end, %limit : i64
            cf.assert %is_small, \"too many\"
            llvm.return
        }
        func.func @f(%count: i64, %done: !llvm.ptr) {
            %task = llvm.mlir.addressof @task : !llvm.ptr
            llvm.call @mlirite_parallel_for(%task, %done, %count) : (!llvm.ptr, !llvm.ptr, i64) -> ()
            llvm.store %count, %done : i64, !llvm.ptr
            return
        }";
    let (engine, mut done) = (jit_with(Compiler::new().threads(3), text)?, 0);
    let function = engine.function::<(i64, *mut i64), ()>("f")?;
    unsafe { function.call((50, &raw mut done)) }?;
    assert_error(unsafe { function.call((100, &raw mut done)) }, &["too many"]);
    assert_eq!(done, 50);
    Ok(())
}

#[test]
fn recursion_ends_at_every_level() -> Result<()> {
    let engine = jit("func.func @down(%n: i64) -> i64 {
        %one = arith.constant 1 : i64
        %is_positive = arith.cmpi sge, %n, %one : i64
        cf.assert %is_positive, \"reached zero\"
        %less = arith.subi %n, %one : i64
        %divisor = call @down(%less) : (i64) -> i64
        %quotient = arith.divsi %n, %divisor : i64
        return %quotient : i64
    }")?;
    assert_error(unsafe { engine.function::<i64, i64>("down")?.call(20) }, &["reached zero"]);
    Ok(())
}
