//! Whole programs, built as executables so that Valgrind sees their memory alone.

use mlirite::{
    Context,
    cpu::Pipeline,
    execution::{Compiler, Format, Target},
    ir::Module,
};
use std::{fs, path::Path, process::Command};

fn check(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cpu/programs").join(name);
    let [text, expected] = ["mlir", "expected"].map(|kind| fs::read_to_string(path.with_extension(kind)).unwrap());
    let (context, directory) = (Context::new(), tempfile::tempdir().unwrap());
    let (module, program) = (Module::parse(&context, &text).unwrap(), directory.path().join(name));
    // Valgrind does not know AVX-512.
    let target =
        || if Target::host().has_feature("avx2") { Target::new("", "haswell", "").unwrap() } else { Target::host() };
    let mut valgrind = Command::new("valgrind");
    valgrind.args([
        "-q",
        "--leak-check=full",
        "--errors-for-leak-kinds=all",
        "--show-leak-kinds=all",
        "--error-exitcode=9",
    ]);
    valgrind.arg(&program);
    for (pipeline, mut command) in [(Pipeline::new(), valgrind), (Pipeline::untuned(), Command::new(&program))] {
        Compiler::new().lowering(pipeline).target(target()).write(&module, Format::Executable, &program).unwrap();
        let output = command.output().expect("Valgrind is installed");
        assert!(output.status.success(), "{pipeline:?}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{pipeline:?}");
    }
}

macro_rules! programs {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

programs! {
    csr_spmv, return_tensor, sparse_binary, sparse_push_back, tensor_gather, tensor_scatter,
    vector_insert_strided_slice, vector_multi_reduction, control_flow, mixed_ownership, remainders, sparse_ownership
}
