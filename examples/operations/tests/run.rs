//! Each example prints its operation, and checks its own numbers.

use std::process::Command;

#[test]
fn each_example_builds_its_operation_and_runs() {
    for (program, operation) in [
        (env!("CARGO_BIN_EXE_scatter"), "tensor.scatter"),
        (env!("CARGO_BIN_EXE_insert_strided_slice"), "vector.insert_strided_slice"),
        (env!("CARGO_BIN_EXE_multi_reduction"), "vector.multi_reduction"),
        (env!("CARGO_BIN_EXE_push_back"), "sparse_tensor.push_back"),
        (env!("CARGO_BIN_EXE_binary"), "sparse_tensor.binary"),
    ] {
        let output = Command::new(program).output().unwrap();
        assert!(output.status.success(), "{operation}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(String::from_utf8(output.stdout).unwrap().contains(operation));
    }
}
