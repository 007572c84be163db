use crate::{
    Sandbox,
    programs::{PRINTED, PRINTS},
};
use std::process::Command;

#[test]
fn each_format_is_written_and_the_native_ones_run() {
    let sandbox = Sandbox::new(PRINTS);
    assert!(sandbox.succeed("compile in.mlir -O0 --emit llvm").contains("define i32 @main()"));
    assert!(sandbox.succeed("compile in.mlir --emit asm").contains("main:"));
    for output in ["--emit obj -o out.o", "--emit shared -o libout.so", "-o out.s", "--emit exe -o direct"] {
        sandbox.succeed(&format!("compile in.mlir -O2 {output}"));
    }
    for script in ["./direct", "cc out.o && ./a.out", "cc out.s && ./a.out", "cc ./libout.so && ./a.out"] {
        let ended = Command::new("sh").args(["-c", script]).current_dir(&sandbox.0).output().unwrap();
        assert!(ended.status.success() && ended.stdout == PRINTED.as_bytes(), "{script}: {ended:?}");
    }
}

#[test]
fn a_failure_leaves_files_alone() {
    let sandbox = Sandbox::new(PRINTS);
    sandbox.write("out.o", "old");
    sandbox.fail("compile in.mlir --cpu nonsense -o out.o", &["`nonsense` is not a processor"]);
    sandbox.fail("compile in.mlir --target nonsense -o out.o", &["no back end"]);
    sandbox.fail("compile in.mlir -o ./in.mlir", &["it is the input"]);
    assert_eq!((sandbox.read("out.o"), sandbox.read("in.mlir")), (b"old".into(), PRINTS.into()));
}

#[cfg(feature = "all-targets")]
#[test]
fn another_target_gets_its_own_assembly() {
    let assembly =
        Sandbox::new(PRINTS).succeed("compile in.mlir --emit asm --target aarch64-linux-gnu --cpu neoverse-n1");
    assert!(assembly.contains("\tbl\t"), "{assembly}");
}

#[cfg(all(feature = "all-dialects", feature = "all-targets"))]
#[test]
fn a_target_s_own_dialect_is_translated() {
    let sandbox =
        Sandbox::new("llvm.func @lane() -> i32 { %id = nvvm.read.ptx.sreg.tid.x : i32 llvm.return %id : i32 }");
    assert!(sandbox.succeed("compile in.mlir --emit asm --target nvptx64-nvidia-cuda --cpu sm_80").contains("%tid.x"));
    sandbox.fail("compile in.mlir --emit asm", &["LLVM cannot compile", "tid.x"]);
}
