use crate::{ADD, assert_error, jit_with};
use mlirite::{
    Result,
    execution::{Compiler, View},
};
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

const TWICE: &str = "func.func private @exp(f64) -> f64
func.func @twice(%x: f64) -> f64 {
    %once = call @exp(%x) : (f64) -> f64
    %twice = call @exp(%once) : (f64) -> f64
    return %twice : f64
}";

#[test]
fn a_closure_keeps_state_and_goes_before_the_c_library() -> Result<()> {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let count = move |x: f64| x + counter.fetch_add(1, Ordering::Relaxed) as f64;
    let engine = jit_with(Compiler::new().bind("exp", count).bind("unused", || ()), TWICE)?;
    assert_eq!(unsafe { engine.function::<f64, f64>("twice")?.call(10.0) }?, 11.0);
    drop(engine);
    assert_eq!((calls.load(Ordering::Relaxed), Arc::strong_count(&calls)), (2, 1));
    Ok(())
}

#[test]
fn a_host_takes_buffers_and_gives_several_results_under_any_name() -> Result<()> {
    const TYPE: &str = "(memref<2x2xi16, strided<[1, 2]>>, i8, memref<?xi16>) -> (i1, f32)";
    let text = format!(
        "func.func private @\"a \\\" name\"{TYPE} attributes {{llvm.emit_c_interface}}
        func.func @f(%matrix: memref<2x2xi16>, %out: memref<?xi16>) -> (i1, f32) {{
            %flipped = memref.transpose %matrix (i, j) -> (j, i) : memref<2x2xi16> to memref<2x2xi16, strided<[1, 2]>>
            %scale = arith.constant -2 : i8
            %results:2 = call @\"a \\\" name\"(%flipped, %scale, %out) : {TYPE}
            return %results#0, %results#1 : i1, f32
        }}"
    );
    let host = |matrix: View<i16, 2>, scale: i8, out: &mut [i16]| {
        out.copy_from_slice(&[matrix[[0, 0]], matrix[[0, 1]]].map(|value| value * i16::from(scale)));
        (true, 0.25f32)
    };
    let engine = jit_with(Compiler::new().bind("a \" name", host), &text)?;
    let mut out = [0; 2];
    let results =
        unsafe { engine.function::<(&[i16], &mut [i16]), (bool, f32)>("f")?.call((&[1, 2, 3, 4], &mut out)) }?;
    assert_eq!((results, out), ((true, 0.25), [-2, -6]));
    assert_error(engine.function::<(&[i16], &[i16]), (bool, f32)>("f"), &["argument #1", "`func.call`"]);
    Ok(())
}

#[test]
fn a_host_of_the_wrong_signature_is_refused() {
    let wrong = jit_with(Compiler::new().bind("exp", |x: f32| x), TWICE);
    assert_error(wrong, &["test.mlir:1:1", "`exp`", "`f32` does not fit argument #0, `f64`"]);
    assert_error(jit_with(Compiler::new().bind("exp", |_: f64| ()), TWICE), &["it has 1 result, not 0"]);
    assert_error(jit_with(Compiler::new().bind("add", || ()), ADD), &["`add` has a body"]);
}

#[test]
fn an_error_or_a_panic_ends_that_call_alone() -> Result<()> {
    let host = |x: f64| {
        assert!(x != 0.0, "zero");
        if x < 0.0 { Err(format!("{x} is negative")) } else { Ok(x + 1.0) }
    };
    let engine = jit_with(Compiler::new().bind("exp", host), TWICE)?;
    let twice = engine.function::<f64, f64>("twice")?;
    assert_error(unsafe { twice.call(-1.0) }, &["`twice` failed: -1 is negative"]);
    let payload = catch_unwind(AssertUnwindSafe(|| unsafe { twice.call(0.0) })).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"zero"));
    assert_eq!(unsafe { twice.call(1.0) }?, 3.0);
    Ok(())
}

/// `@count` adds one to each counter on the runtime's threads, and fails at a negative one.
pub const COUNT: &str = "
llvm.func @mlirite_parallel_for(!llvm.ptr, !llvm.ptr, i64)
llvm.func @mlirite_parallel_threads() -> i64
llvm.func @mlirite_fail(!llvm.ptr)
llvm.mlir.global private constant @message(\"a counter is negative\\00\")
llvm.func internal @task(%counters: !llvm.ptr, %begin: i64, %end: i64) {
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : i64
    scf.for %index = %begin to %end step %one : i64 {
        %counter = llvm.getelementptr %counters[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i64
        %old = llvm.atomicrmw add %counter, %one monotonic : !llvm.ptr, i64
        %is_negative = arith.cmpi slt, %old, %zero : i64
        scf.if %is_negative {
            %message = llvm.mlir.addressof @message : !llvm.ptr
            llvm.call @mlirite_fail(%message) : (!llvm.ptr) -> ()
        }
    }
    llvm.return
}
llvm.func @count(%counters: !llvm.ptr, %length: i64) -> i64 {
    %task = llvm.mlir.addressof @task : !llvm.ptr
    llvm.call @mlirite_parallel_for(%task, %counters, %length) : (!llvm.ptr, !llvm.ptr, i64) -> ()
    %threads = llvm.call @mlirite_parallel_threads() : () -> i64
    llvm.return %threads : i64
}";

#[test]
fn parallel_loops_cover_each_item_once_and_report_any_thread_s_failure() -> Result<()> {
    let engine = jit_with(Compiler::new().threads(3), COUNT)?;
    let count = &engine.function::<(*mut i64, usize), usize>("count")?;
    let exercise = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        for length in [0, 1, 2, 13, 30_000].repeat(10) {
            let mut counters = vec![0; length];
            assert_eq!(unsafe { count.call((counters.as_mut_ptr(), length)) }, Ok(3));
            assert!(counters.iter().all(|counter| *counter == 1));
            if length > 0 {
                counters[random.usize(..length)] = -5;
                assert_error(unsafe { count.call((counters.as_mut_ptr(), length)) }, &["a counter is negative"]);
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| exercise(1));
        exercise(2);
    });
    Ok(())
}
