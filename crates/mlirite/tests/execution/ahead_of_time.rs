use crate::{ADD, assert_error, hosts::COUNT, jit_with};
use mlirite::{
    Context, Result,
    execution::{Compiler, Format, Optimization, Target},
    ir::Module,
};
use std::{fs, path::Path, process::Command};

fn write(compiler: Compiler, text: &str, format: Format, path: &Path) -> Result<()> {
    compiler.write(&Module::parse_named(&Context::new(), text, "program.toy")?, format, path)
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_lines(path: &Path, expected: &[[&str; 2]]) {
    let table = output_of(Command::new("readelf").arg("--debug-dump=decodedline").arg(path));
    let is_listed = |place: &[&str; 2]| table.lines().any(|line| line.split_whitespace().take(2).eq(*place));
    assert!(expected.iter().all(is_listed), "{table}");
}

#[test]
fn an_object_links_into_a_c_program_with_its_runtime() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    let pair = "func.func @pair(%x: f64) -> memref<1xf64> {
        %m = memref.alloc() : memref<1xf64>
        %zero = arith.constant 0 : index
        memref.store %x, %m[%zero] : memref<1xf64>
        return %m : memref<1xf64>
    }";
    write(Compiler::new(), &[ADD, COUNT, pair].join("\n"), Format::Object, &path("kernel.o"))?;
    let source = r#"
        #include <stdio.h>
        #include <stdlib.h>
        struct vector { double *allocated, *aligned; long offset, size, stride; };
        int add(int, int);
        long count(long *, long);
        void _mlir_ciface_pair(struct vector *, double);
        int main(int arguments, char **unused) {
            long counters[1001] = {0}, total = 0;
            struct vector result;
            counters[500] = 1 - arguments;
            count(counters, 1001);
            for (int index = 0; index < 1001; index++) total += counters[index] == 1;
            _mlir_ciface_pair(&result, 2.5);
            printf("%d %ld %g\n", add(40, 2), total, result.aligned[0]);
            free(result.allocated);
        }"#;
    fs::write(path("main.c"), source).unwrap();
    output_of(Command::new("cc").current_dir(&directory).args(["main.c", "kernel.o", "-pthread", "-o", "program"]));
    assert_eq!(output_of(&mut Command::new(path("program"))), "42 1001 2.5\n");
    let failed = Command::new(path("program")).arg("fail").output().unwrap();
    assert_eq!((failed.status.code(), &*failed.stderr), (Some(1), &b"error: a counter is negative\n"[..]));
    Ok(())
}

#[test]
fn an_executable_prints_as_the_runner_does_and_has_line_tables() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("program");
    let text = "memref.global \"private\" constant @cube : memref<2x2x2xf32> = dense<[[[1.0, 2.5], [3.0, 4.0]], [[5.0, 6.0], [7.0, 1.0e10]]]>
    func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
    func.func private @printI64(i64)
    func.func private @printNewline()
    func.func @main() {
        %cube = memref.get_global @cube : memref<2x2x2xf32>
        %any = memref.cast %cube : memref<2x2x2xf32> to memref<*xf32>
        call @printMemrefF32(%any) : (memref<*xf32>) -> ()
        %number = arith.constant -7 : i64
        call @printI64(%number) : (i64) -> () loc(\"program.toy\":123:1)
        call @printNewline() : () -> ()
        return
    }";
    write(Compiler::new().line_tables(true), text, Format::Executable, &program)?;
    let output = output_of(&mut Command::new(&program));
    let expected = " rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data = \n\
        [[[1,    2.5], \n  [3,    4]], \n [[5,    6], \n  [7,    1e+10]]]\n-7\n";
    assert!(output.starts_with("Unranked Memref base@ = 0x") && output.ends_with(expected), "{output}");
    assert_lines(&program, &[["program.toy", "123"]]);
    Ok(())
}

#[test]
fn line_tables_take_every_kind_of_location() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let object = directory.path().join("program.o");
    let text = r#"func.func @callee() attributes {no_inline} { return loc(unknown) } loc(unknown)
    func.func @caller() {
        call @callee() : () -> () loc(unknown)
        call @callee() : () -> () loc(callsite(unknown at unknown))
        call @callee() : () -> () loc(callsite("inner.toy":11:1 at "outer.toy":99:1))
        call @callee() : () -> () loc(fused["name", "fused.toy":22:1])
        call @callee() : () -> () loc("name"("range.toy":33:1 to 34:5))
        return
    }"#;
    write(Compiler::new().optimization(Optimization::O0).line_tables(true), text, Format::Object, &object)?;
    // MLIR 21 gives every line of a function that function's file.
    let [inner, fused, range] =
        if cfg!(mlir = "21") { ["program.toy"; 3] } else { ["inner.toy", "fused.toy", "range.toy"] };
    assert_lines(&object, &[[inner, "11"], [fused, "22"], [range, "33"], ["program.toy", "8"]]);
    Ok(())
}

#[test]
fn a_shared_library_serves_an_engine() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let library = directory.path().join("libadd.so");
    write(Compiler::new(), ADD, Format::SharedLibrary, &library)?;
    let text = "func.func private @add(i32, i32) -> i32
    func.func @double(%x: i32) -> i32 {
        %sum = call @add(%x, %x) : (i32, i32) -> i32
        return %sum : i32
    }";
    let engine = jit_with(unsafe { Compiler::new().library(&library) }, text)?;
    assert_eq!(unsafe { engine.function::<i32, i32>("double")?.call(21) }?, 42);
    assert_error(jit_with(unsafe { Compiler::new().library("no-such-library.so") }, text), &["no-such-library.so"]);
    Ok(())
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("program");
    fs::write(&path, "old").unwrap();
    assert_error(write(Compiler::new(), ADD, Format::Executable, &path), &["needs a public function `main`"]);
    let unbound = "func.func private @absent() func.func @main() { call @absent() : () -> () return }";
    assert_error(write(Compiler::new(), unbound, Format::Executable, &path), &["linking failed", "absent"]);
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&directory).unwrap().count()), (b"old".into(), 1));
}

#[test]
fn llvm_still_infers_what_a_function_does() -> Result<()> {
    let text = Compiler::new().emit(&Module::parse(&Context::new(), ADD)?, Format::LlvmIr)?;
    assert!(String::from_utf8_lossy(&text).contains("memory(none)"));
    Ok(())
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_named_processor_decides_the_instructions() -> Result<()> {
    let context = Context::new();
    let text = "func.func @f(%v: vector<16xf32>) -> vector<16xf32> {
        %sum = arith.addf %v, %v : vector<16xf32>
        return %sum : vector<16xf32>
    }";
    let module = Module::parse(&context, text)?;
    let avx512 = if cfg!(mlir = "21") { "+avx512f,+evex512" } else { "+avx512f" };
    for (cpu, features, register, bits, count) in
        [("", "", "%xmm", 128, 16), ("haswell", "", "%ymm", 256, 16), ("haswell", avx512, "%zmm", 512, 32)]
    {
        let target = Target::new("", cpu, features)?;
        assert_eq!((target.vector_bits(), target.vector_registers()), (bits, count));
        let assembly = Compiler::new().target(target).emit(&module, Format::Assembly)?;
        assert!(String::from_utf8_lossy(&assembly).contains(register));
    }
    assert_error(
        Compiler::new().target(Target::new("i686-linux-gnu", "", "")?).jit(&module),
        &["cannot run in this process"],
    );
    Ok(())
}

#[cfg(feature = "all-targets")]
#[test]
fn other_architectures_get_their_own_objects() -> Result<()> {
    let context = Context::new();
    let module = Module::parse(&context, ADD)?;
    for (triple, cpu, machine) in [("aarch64-linux-gnu", "neoverse-n1", 183), ("riscv64-linux-gnu", "", 243)] {
        let object = Compiler::new().target(Target::new(triple, cpu, "")?).emit(&module, Format::Object)?;
        assert_eq!((&object[..4], object[18]), (&b"\x7fELF"[..], machine));
    }
    let allocating = Module::parse(
        &context,
        "func.func @f() -> memref<4xi8> { %m = memref.alloc() : memref<4xi8> return %m : memref<4xi8> }",
    )?;
    let narrow = Compiler::new().target(Target::new("wasm32", "", "")?);
    assert!(narrow.emit(&module, Format::Object)?.starts_with(b"\0asm"));
    assert_error(narrow.emit(&allocating, Format::Object), &["`malloc`", "64-bit target"]);
    Ok(())
}
