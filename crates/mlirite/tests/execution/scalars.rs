use crate::{ADD, assert_error, jit, jit_with};
use mlirite::{
    Context, Result,
    execution::{AnyBuffer, Compiler, ElementType, Optimization},
    ir::Module,
};
use std::thread;

#[test]
fn each_level_gives_the_same_result_and_leaves_the_module_alone() -> Result<()> {
    let context = Context::new();
    let module = Module::parse(&context, ADD)?;
    let (before, handle) = (module.to_string(), module.body().first_operation().unwrap());
    for level in [Optimization::O0, Optimization::O1, Optimization::O2, Optimization::O3] {
        let engine = Compiler::new().optimization(level).line_tables(level < Optimization::O2).jit(&module)?;
        assert_eq!(unsafe { engine.function::<(i32, i32), i32>("add")?.call((-2, 44)) }?, 42);
    }
    assert_eq!((module.to_string(), handle.name()), (before, "func.func"));
    Ok(())
}

#[test]
fn every_scalar_crosses_both_ways() -> Result<()> {
    const TYPES: &str = "i1, i8, i128, i16, f32, i32, index, f64, ui8, i64, f32, f64, i8, i1, si16, i128";
    let parameters: Vec<_> = TYPES.split(", ").enumerate().map(|(at, name)| format!("%a{at}: {name}")).collect();
    let values: Vec<_> = (0..16).map(|at| format!("%a{at}")).collect();
    let engine = jit(&format!(
        "func.func @same({}) -> ({TYPES}) {{ return {} : {TYPES} }}",
        parameters.join(", "),
        values.join(", ")
    ))?;
    type All = (bool, i8, i128, u16, f32, i32, usize, f64, u8, i64, f32, f64, i8, bool, i16, u128);
    let given = (true, -3, i128::MIN + 5, 65_000, 1.5, -7, 9, -2.5, 200, i64::MIN, 3.0, 4.0, 1, false, -300, u128::MAX);
    let (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) = unsafe { engine.function::<All, All>("same")?.call(given) }?;
    assert_eq!((a, b, c, d, e, f, g, h), (true, -3, i128::MIN + 5, 65_000, 1.5, -7, 9, -2.5));
    assert_eq!((i, j, k, l, m, n, o, p), (200, i64::MIN, 3.0, 4.0, 1, false, -300, u128::MAX));
    Ok(())
}

#[test]
fn a_boolean_has_no_stray_bits() -> Result<()> {
    let engine = jit("func.func @odd(%x: i32) -> i1 {
        %low = arith.trunci %x : i32 to i1
        return %low : i1
    }
    func.func @odd_twice(%x: i32) -> (i1, i1) {
        %low = arith.trunci %x : i32 to i1
        return %low, %low : i1, i1
    }")?;
    for number in [254, 255] {
        let direct = unsafe { engine.function::<i32, bool>("odd")?.call(number) }?;
        let (framed, _) = unsafe { engine.function::<i32, (bool, bool)>("odd_twice")?.call(number) }?;
        assert_eq!([direct as i32, framed as i32], [number % 2; 2]);
    }
    Ok(())
}

#[test]
fn threads_share_a_function() -> Result<()> {
    let engine = jit(ADD)?;
    let add = &engine.function::<(i32, i32), i32>("add")?;
    thread::scope(|scope| {
        for base in 0..4 {
            scope.spawn(move || {
                (0..1000).for_each(|step| assert_eq!(unsafe { add.call((base, step)) }, Ok(base + step)))
            });
        }
    });
    Ok(())
}

#[test]
fn a_module_in_the_llvm_dialect_is_called_by_its_own_types() -> Result<()> {
    let engine = jit("llvm.func @load(%address: !llvm.ptr) -> f64 {
        %value = llvm.load %address : !llvm.ptr -> f64
        llvm.return %value : f64
    }")?;
    assert_eq!(unsafe { engine.function::<*const f64, f64>("load")?.call(&2.5) }?, 2.5);
    assert_error(engine.function::<i64, f64>("load"), &["`i64` does not fit argument #0, `!llvm.ptr`"]);
    Ok(())
}

#[test]
fn the_c_library_is_there_but_does_not_replace_a_function_of_the_same_name() -> Result<()> {
    let engine = jit("func.func private @cbrt(f64) -> f64
    func.func @fabs(%x: f64) -> f64 attributes {no_inline} {
        %root = call @cbrt(%x) : (f64) -> f64
        return %root : f64
    }
    func.func @f(%x: f64) -> f64 {
        %result = call @fabs(%x) : (f64) -> f64
        return %result : f64
    }")?;
    assert_eq!(unsafe { engine.function::<f64, f64>("f")?.call(-8.0) }?, -2.0);
    Ok(())
}

#[test]
fn bfloat_is_rounded_once_to_the_nearest_even() -> Result<()> {
    let engine = jit("func.func @round(%single: f32, %double: f64) -> (i16, i16) {
        %a = arith.truncf %single : f32 to bf16
        %b = arith.truncf %double : f64 to bf16
        %x = arith.bitcast %a : bf16 to i16
        %y = arith.bitcast %b : bf16 to i16
        return %x, %y : i16, i16
    }")?;
    let round = engine.function::<(f32, f64), (u16, u16)>("round")?;
    let tie = 1.0 + 2f64.powi(-8);
    assert_eq!(unsafe { round.call((tie as f32, tie + 2f64.powi(-40))) }?, (0x3f80, 0x3f81));
    assert_eq!(unsafe { round.call((1.0 + 3.0 / 256.0, -tie + 2f64.powi(-40))) }?, (0x3f82, 0xbf80));
    Ok(())
}

#[cfg(feature = "half")]
#[test]
fn halves_cross() -> Result<()> {
    use half::{bf16, f16};
    let engine = jit("func.func @double(%a: f16, %b: bf16) -> (f16, bf16) {
        %x = arith.addf %a, %a : f16
        %y = arith.addf %b, %b : bf16
        return %x, %y : f16, bf16
    }")?;
    let double = engine.function::<(f16, bf16), (f16, bf16)>("double")?;
    assert_eq!(unsafe { double.call((f16::from_f32(1.5), bf16::ONE)) }?, (f16::from_f32(3.0), bf16::from_f32(2.0)));
    Ok(())
}

#[test]
fn a_dynamic_call_checks_each_argument() -> Result<()> {
    let engine = jit(ADD)?;
    let add = engine.dynamic_function("add")?;
    let number = |value: i32| AnyBuffer::new(ElementType::I32, &[], &value.to_ne_bytes());
    assert_eq!(unsafe { add.call(&mut [number(40)?, number(2)?]) }?[0].as_bytes(), 42i32.to_ne_bytes());
    assert_error(unsafe { add.call(&mut [number(1)?]) }, &["takes 2 arguments, but was given 1"]);
    let pair = AnyBuffer::new(ElementType::F32, &[2], &[0; 8])?;
    assert_error(unsafe { add.call(&mut [number(1)?, pair]) }, &["argument #1", "`i32`", "f32 of shape [2]"]);
    assert_error(AnyBuffer::new(ElementType::F32, &[3], &[0; 8]), &["8 bytes"]);
    Ok(())
}

#[test]
fn constructors_run_once_by_priority_and_destructors_at_the_end() -> Result<()> {
    let (sender, events) = std::sync::mpsc::channel();
    let noting = |name: &str, number: i32| {
        format!(
            "llvm.func internal @{name}() {{
                %number = llvm.mlir.constant({number} : i32) : i32
                llvm.call @note(%number) : (i32) -> ()
                llvm.return
            }}"
        )
    };
    let text = format!(
        "llvm.func @note(i32) {} {} {} llvm.func @main() {{ llvm.return }}
        llvm.mlir.global_ctors ctors = [@second, @first], priorities = [9 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]
        llvm.mlir.global_dtors dtors = [@last], priorities = [0 : i32], data = [#llvm.zero]",
        noting("first", 1),
        noting("second", 2),
        noting("last", 3),
    );
    let engine = jit_with(Compiler::new().bind("note", move |number: i32| sender.send(number)), &text)?;
    let main = engine.function::<(), ()>("main")?;
    assert_eq!(events.try_iter().count(), 0);
    unsafe { main.call(()).and(main.call(())) }?;
    assert_eq!(events.try_iter().collect::<Vec<_>>(), [1, 2]);
    drop(engine);
    assert_eq!(events.try_iter().collect::<Vec<_>>(), [3]);
    Ok(())
}
