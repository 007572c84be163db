use crate::Sandbox;

/// Returns what NumPy's `save` writes.
fn npy(dtype: &str, is_column_major: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if is_column_major { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}");
    b"\x93NUMPY\x01\x00\x76\x00".iter().copied().chain(format!("{header:117}\n").bytes()).chain(data).collect()
}

fn shorts(values: [i16; 6]) -> impl Iterator<Item = u8> {
    values.into_iter().flat_map(i16::to_le_bytes)
}

/// `@add` adds a number to each element in place, and returns the first.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new(
        "func.func @add(%m: memref<?x3xi16>, %x: i16) -> i16 {
            %zero = arith.constant 0 : index
            %rows = memref.dim %m, %zero : memref<?x3xi16>
            affine.for %i = 0 to %rows {
                affine.for %j = 0 to 3 {
                    %old = affine.load %m[%i, %j] : memref<?x3xi16>
                    %new = arith.addi %old, %x : i16
                    affine.store %new, %m[%i, %j] : memref<?x3xi16>
                }
            }
            %first = affine.load %m[0, 0] : memref<?x3xi16>
            return %first : i16
        }",
    );
    sandbox.write("m.npy", npy("<i2", false, "2, 3", shorts([1, 2, 3, 4, 5, 6])));
    sandbox.write("x.npy", npy("<i2", false, "", [10, 0]));
    sandbox
}

#[test]
fn either_memory_order_and_either_byte_order_is_read() {
    let sandbox = sandbox();
    sandbox.write("columns.npy", npy("<i2", true, "2, 3", shorts([1, 4, 2, 5, 3, 6])));
    sandbox.write("big.npy", npy(">i2", false, "2, 3", (1..=6).flat_map(i16::to_be_bytes)));
    for file in ["m.npy", "columns.npy", "big.npy"] {
        let output = sandbox.succeed(&format!("run in.mlir --entry add --input {file} --input x.npy"));
        assert_eq!(output, "11\n[[11, 12, 13],\n [14, 15, 16]]\n");
    }
}

#[test]
fn each_repeat_sees_the_original_inputs_and_outputs_read_back() {
    let sandbox = sandbox();
    let (status, output, errors) =
        sandbox.run("run in.mlir --entry add --input m.npy x.npy --output r.npy w.npy --repeat 5");
    let seconds = errors.strip_prefix("best: ").and_then(|rest| rest.strip_suffix(" s\n")).map(str::parse::<f64>);
    assert!(status == Some(0) && output.is_empty() && matches!(seconds, Some(Ok(_))), "{errors}");
    assert!(sandbox.read("w.npy").ends_with(&shorts([11, 12, 13, 14, 15, 16]).collect::<Vec<_>>()));
    assert_eq!(sandbox.succeed("run in.mlir --entry add --input w.npy r.npy"), "22\n[[22, 23, 24],\n [25, 26, 27]]\n");
}

#[test]
fn a_wrong_array_is_an_error_that_names_both_types_and_writes_nothing() {
    let sandbox = sandbox();
    sandbox.write("r.npy", "old");
    for (contents, parts) in [
        (npy("<f2", false, "2, 3", [0; 12]), &["memref<?x3xi16>", "f16 of shape [2, 3]", "bad.npy"][..]),
        (npy("<i2", false, "3, 2", [0; 12]), &["memref<?x3xi16>", "i16 of shape [3, 2]", "bad.npy"]),
        (npy("<i2", false, "2, 3", [0; 11]), &["bad.npy", "11 bytes"]),
        (npy("<i2", false, "1000000000000000, 3", []), &["bad.npy", "0 bytes"]),
        (npy("<i2", false, "4294967296, 4294967296", []), &["bad.npy", "too many elements"]),
        (npy("<i2", true, "0, 4294967296, 4294967296", []), &["bad.npy", "too many elements"]),
        (npy("<i2", true, "0, 4294967296, 2147483648", []), &["bad.npy", "0 bytes"]),
        (npy("|O", false, "2, 3", []), &["bad.npy", "not a plain number"]),
        (b"1, 2, 3".into(), &["bad.npy", "not a `.npy` file"]),
    ] {
        sandbox.write("bad.npy", contents);
        sandbox.fail("run in.mlir --entry add --input bad.npy x.npy --output r.npy", parts);
    }
    sandbox.fail("run in.mlir --entry add --input m.npy --output r.npy", &["takes 2 arguments, but was given 1"]);
    sandbox.fail(
        "run in.mlir --entry add --input m.npy x.npy --output r.npy s.npy t.npy",
        &["needs 1 of `--output`", "not 3"],
    );
    sandbox.fail("run in.mlir --entry add --input m.npy x.npy --output r.npy nowhere/w.npy", &["nowhere/w.npy"]);
    assert_eq!(sandbox.read("r.npy"), b"old");
}
